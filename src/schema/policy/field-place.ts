import { appendPointer } from "../../base/json-pointer.js";
import type { SchemaNode, SchemaPlace } from "../load/node.js";
import type { Fields } from "./fields.js";
import type { Both } from "./site.js";

export interface FieldPlace {
  /** The new schema that has, or had, the field. */
  holder: SchemaNode;
  place: SchemaPlace;
}

/** Where the field stands in the new schema, or would stand. It had the name `former`. */
export function placeField(
  fields: Both<Fields>,
  former: string,
  name: string,
  anchor: SchemaNode,
): FieldPlace {
  const holder = holderOf(fields, former, name) ?? anchor;
  const declaration = holder.sub.properties?.get(name) ?? fields.new.schemasOf(name)?.[0];
  const pointer = appendPointer(`${holder.pointer}/properties`, name);
  return { holder, place: declaration ?? { file: holder.file, pointer } };
}

/** At the field if the schema that requires it also declares it, and else at `required`. */
export function placeRequirement(
  fields: Both<Fields>,
  name: string,
  anchor: SchemaNode,
): FieldPlace {
  const holder = fields.new.required.get(name) ?? holderOf(fields, name, name) ?? anchor;
  const { file, pointer, sub } = holder;
  return { holder, place: sub.properties?.get(name) ?? { file, pointer: `${pointer}/required` } };
}

function holderOf(fields: Both<Fields>, former: string, name: string): SchemaNode | undefined {
  const { parts } = fields.new;
  const before =
    fields.old.required.get(former) ??
    fields.old.parts.find(({ sub }) => sub.properties?.has(former));
  return (
    parts.find((node) => before && homeOf(node) === homeOf(before)) ??
    parts.find(({ sub }) => sub.properties?.has(name)) ??
    parts.find(({ sub }) => sub.properties) ??
    parts[0]
  );
}

function homeOf({ pointer }: SchemaNode): string {
  return pointer.replace(/^\/definitions\//, "/$defs/");
}
