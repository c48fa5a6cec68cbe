import { posix } from "node:path";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { appendPointer } from "../../base/json-pointer.js";
import { KEYWORDS } from "../../schema/load/keywords.js";
import type { Schema, SchemaFile, SchemaPlace } from "../../schema/load/node.js";
import type { Both } from "../../schema/policy/site.js";
import { labelOf } from "../../schema/values.js";

/** Ways to read a schema as the JSON that was written, with no regard for what it allows. */

export type Values = Both<JsonValue | undefined>;

export interface Subschema extends SchemaPlace {
  raw: JsonValue;
}

/** Whether two values are the same but for the order of their keys. */
export function isSameJson(a: JsonValue | undefined, b: JsonValue | undefined): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  let unmatched = Object.keys(b).length;
  for (const key in a) {
    const before = (a as JsonObject)[key];
    const after = (b as JsonObject)[key];
    if (before !== after && !(Object.hasOwn(b, key) && isSameJson(before, after))) return false;
    unmatched--;
  }
  return unmatched === 0;
}

/** Whether JSON Schema gives the keyword a say in what is valid or what a value means. */
export function isJudged(keyword: string): boolean {
  const role = roleOf(keyword);
  return role ? role !== "annotation" || keyword === "nullable" : keyword === "x-typescript";
}

export function roleOf(keyword: string) {
  return (KEYWORDS["2020-12"].get(keyword) ?? KEYWORDS["draft-07"].get(keyword))?.role;
}

/** By path from the root's folder. The root's own is empty. */
export function filesOf({ root, targets }: Schema): Map<string, SchemaFile> {
  const files = new Set([root.file]);
  for (const { file } of targets) files.add(file);
  const folder = posix.dirname(root.file.source.name);
  return new Map(
    [...files].map((file) => [
      file === root.file ? "" : posix.relative(folder, file.source.name),
      file,
    ]),
  );
}

export function withoutDefinitions({ file, pointer, raw }: Subschema): Subschema {
  if (!isJsonObject(raw)) return { file, pointer, raw };
  const { $defs: _defs, definitions: _definitions, ...keywords } = raw;
  return { file, pointer, raw: keywords };
}

export function wholeOf(file: SchemaFile): Subschema {
  return { file, pointer: "", raw: file.json.value };
}

export function partOf(
  { file, pointer }: SchemaPlace,
  raw: JsonValue,
  ...steps: Array<string | number>
): Subschema {
  return { file, pointer: steps.reduce<string>(appendPointer, pointer), raw };
}

export function member(holder: JsonValue | undefined, key: string): JsonValue | undefined {
  return isJsonObject(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
}

/** The members of two objects that differ. Anything else counts as an empty object. */
export function differingMembers({ old, new: now }: Values): Array<[string, Values]> {
  const before = isJsonObject(old) ? old : {};
  const after = isJsonObject(now) ? now : {};
  const members: Array<[string, Values]> = [];
  for (const key in before) {
    const value = Object.hasOwn(after, key) ? after[key] : undefined;
    if (!isSameJson(before[key], value)) members.push([key, { old: before[key], new: value }]);
  }
  for (const key in after) {
    if (!Object.hasOwn(before, key)) members.push([key, { old: undefined, new: after[key] }]);
  }
  return members;
}

export function below(path: string, label: string): string {
  return path ? path + label : label.replace(/^\./, "");
}

export function labelOfMember(keyword: string, name: string): string {
  if (keyword === "properties") return labelOf(name);
  if (keyword === "patternProperties") return ".*";
  return roleOf(keyword) === "definitions" ? `/${name}` : "";
}

/** What tells a variant from its siblings: its definition, its constant or its tag. */
export function tagOf(variant: JsonValue): string | undefined {
  const reference = member(variant, "$ref");
  if (typeof reference === "string") return reference.replace(/^.*\//, "");
  const tag = [variant, ...Object.values(member(variant, "properties") ?? {})]
    .map((each) => member(each, "const"))
    .find((value) => value !== undefined);
  return tag === undefined ? undefined : JSON.stringify(tag);
}
