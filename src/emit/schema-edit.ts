import { InputError } from "../base/errors.js";
import type { JsonValue } from "../base/json.js";
import { setMember } from "../base/json-edit.js";
import { splitPointer, valueAt } from "../base/json-pointer.js";
import type { Definition } from "../extension/schema.js";
import { dialectOf } from "../schema/load/keywords.js";
import type { Schema, SchemaPlace } from "../schema/load/node.js";
import { keywordsOf } from "../schema/structure.js";

/** The text of a schema's main file with one more definition, under the keyword that it uses. */
export function addDefinition(
  text: string,
  { root }: Schema,
  name: string,
  value: JsonValue,
): string {
  const { $defs, definitions } = keywordsOf(root);
  return setMember(text, [!$defs && definitions ? "definitions" : "$defs", name], value);
}

/** The steps to a place in its file, with numbers for the items of arrays. */
export function pathTo({ file, pointer }: SchemaPlace): (string | number)[] {
  let value: unknown = file.json.value;
  return splitPointer(pointer).map((step) => {
    const isIndex = Array.isArray(value);
    value = (value as Record<string, unknown>)[step];
    return isIndex ? Number(step) : step;
  });
}

export function ignoresKeywordsBesideRef({ file }: SchemaPlace): boolean {
  return dialectOf(String(valueAt(file.json.value, "/$schema"))) === "draft-07";
}

/** Throws for a definition in which a new keyword would have no effect. */
export function refuseIgnoredKeywords({ name, node }: Definition): void {
  if (!ignoresKeywordsBesideRef(node) || !node.sub.$ref) return;
  throw new InputError(
    `${name} is a \`$ref\`, and draft-07 ignores what stands beside one. Write it as { "allOf": [{ "$ref": … }] } first.`,
  );
}
