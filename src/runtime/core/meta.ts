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
  entry: Entry,
  value: unknown,
): Holder {
  if (value === undefined) return holder;
  assertValid(validatorFor(schema)(entry.definition, value));
  const { parent, name } = positionOf(entry);
  return parent
    ? { ...holder, [parent]: { ...Reflect.get(holder, parent), [name]: value } }
    : { ...holder, [name]: value };
}

/** A `_meta` or `annotations` that held nothing else goes too. */
export function withoutEntry<Holder extends MetaHolder>(holder: Holder, entry: Position): Holder {
  if (entryValue(holder, entry) === undefined) return holder;
  const { parent, name } = positionOf(entry);
  if (!parent) return without(holder, name);
  const rest: object = without(Reflect.get(holder, parent) as object, name);
  return Object.keys(rest).length > 0 ? { ...holder, [parent]: rest } : without(holder, parent);
}

export function entryValue(holder: MetaHolder | undefined, entry: Position): unknown {
  const { parent, name } = positionOf(entry);
  const owner = parent && holder ? Reflect.get(holder, parent) : holder;
  return owner && Object.hasOwn(owner, name) ? Reflect.get(owner, name) : undefined;
}

function positionOf({ key, member }: Position): { parent?: string; name: string } {
  if (!member) return { parent: "_meta", name: key };
  const name = key.replace(/^annotations\./, "");
  return name === key ? { name } : { parent: "annotations", name };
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
