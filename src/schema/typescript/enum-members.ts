import type { JsonObject } from "../../base/json.js";
import type { Literal } from "./syntax.js";

/**
 * To the compiler, a member of an enum has nothing in common with an equal literal, or with a
 * member of another enum. A schema cannot show that, so it is kept under a key that JSON leaves out.
 */
const OWNERS = Symbol("enums");

type Owners = ReadonlyMap<Literal, string>;

/** The name of the enum that each value of a list of literals comes from, if any does. */
export function ownersOf(schema: JsonObject): Owners | undefined {
  return Reflect.get(schema, OWNERS);
}

export function withOwners(schema: JsonObject, owners: Owners): JsonObject {
  return owners.size > 0 ? { ...schema, [OWNERS]: owners } : schema;
}

/** Leaves plain JSON. It works in place, because a schema's place in the file goes by its identity. */
export function forgetOwners(schemas: Iterable<object>): void {
  const all = new Set(schemas);
  for (const value of all) {
    Reflect.deleteProperty(value, OWNERS);
    for (const part of Object.values(value)) if (part && typeof part === "object") all.add(part);
  }
}
