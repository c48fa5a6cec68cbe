import type { Entry, MetaEntry, ObjectEntry, Schema } from "./extension.js";
import { assertValid, validatorFor } from "./validation.js";

/** A request's params, a result or a core object. */
export interface MetaHolder {
  _meta?: Record<string, unknown>;
}

/** A request or a notification. */
export interface Message {
  method: string;
  params?: object;
}

export type NamedEntry = [name: string, entry: Entry];

/** The entries of a method or a core object: all, or only those that need no active extension. */
export function entriesOn(
  table: Record<string, MetaEntry | ObjectEntry> = {},
  place: string,
  isActive = true,
): NamedEntry[] {
  return Object.entries(table).filter(([, entry]) => {
    const places: readonly string[] = "methods" in entry ? entry.methods : entry.objects;
    return places.includes(place) && (isActive || entry.undeclared);
  });
}

/** A copy of `holder` with the value beside what else it has. Throws if the value is invalid. */
export function withEntry<Holder extends MetaHolder>(
  schema: Schema,
  holder: Holder,
  { key, definition, member }: Entry,
  value: unknown,
): Holder {
  if (value === undefined) return holder;
  assertValid(validatorFor(schema)(definition, value));
  return member
    ? { ...holder, [key]: value }
    : { ...holder, _meta: { ...holder._meta, [key]: value } };
}

/** A `_meta` that held nothing else goes too. */
export function withoutEntry<Holder extends MetaHolder>(holder: Holder, entry: Position): Holder {
  if (entryValue(holder, entry) === undefined) return holder;
  if (entry.member) return without(holder, entry.key);
  const _meta = without(holder._meta ?? {}, entry.key);
  return Object.keys(_meta).length > 0 ? { ...holder, _meta } : without(holder, "_meta");
}

export function entryValue(holder: MetaHolder | undefined, { key, member }: Position): unknown {
  const owner = member ? holder : holder?._meta;
  return owner && Object.hasOwn(owner, key) ? Reflect.get(owner, key) : undefined;
}

/** Where the value is on the wire, for a message. */
export function describeEntry({ key, member }: Position): string {
  return member ? `member "${key}"` : `_meta["${key}"]`;
}

export function without<Whole extends object>(whole: Whole, ...keys: string[]): Whole {
  const rest = { ...whole };
  for (const key of keys) Reflect.deleteProperty(rest, key);
  return rest;
}

type Position = Pick<Entry, "key" | "member">;
