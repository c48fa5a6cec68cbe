import type { MetaEntry, Schema } from "./extension.js";
import { assertValid, validatorFor } from "./validation.js";

/** A request's params, or a result. */
export interface MetaHolder {
  _meta?: Record<string, unknown>;
}

/** A request or a notification. */
export interface Message {
  method: string;
  params?: object;
}

/** The entries of a method: all of them, or only those that need no active extension. */
export function entriesOn(
  table: Record<string, MetaEntry> = {},
  method: string,
  isActive: boolean,
): [name: string, entry: MetaEntry][] {
  return Object.entries(table).filter(
    ([, { methods, undeclared }]) => methods.includes(method) && (isActive || undeclared),
  );
}

/** A copy of `holder` with the entry beside its other `_meta`. Throws if the value is invalid. */
export function withEntry<Holder extends MetaHolder>(
  schema: Schema,
  holder: Holder,
  { key, definition }: Omit<MetaEntry, "methods">,
  value: unknown,
): Holder {
  if (value === undefined) return holder;
  assertValid(validatorFor(schema)(definition, value));
  return { ...holder, _meta: { ...holder._meta, [key]: value } };
}

export function entryValue(holder: MetaHolder | undefined, key: string): unknown {
  const meta = holder?._meta;
  return meta && Object.hasOwn(meta, key) ? meta[key] : undefined;
}
