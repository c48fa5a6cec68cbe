import { InputError } from "../../../base/errors.js";
import { isJsonObject, type JsonObject, printJson } from "../../../base/json.js";
import { appendPointer } from "../../../base/json-pointer.js";
import { parseJson } from "../../../base/json-text.js";
import type { Source } from "../../../base/source.js";
import type { Schema } from "../../../schema/load/node.js";
import { isTypeScriptFile } from "../../../schema/typescript/load.js";
import { restoreDigits } from "./long-numbers.js";

/** For a registry, zod writes no schema but `{ schemas }`, whose members refer to each other by id. */
export function unwrapRegistry(source: Source, notes: string[]): Source {
  if (isTypeScriptFile(source.name) || !/^\s*\{\s*"schemas"/.test(source.text)) return source;
  const { schemas, ...others } = parseJson(source).value as JsonObject;
  if (!isJsonObject(schemas) || Object.keys(others).length > 0) return source;
  const members = Object.entries(schemas).flatMap(([name, value]) =>
    isJsonObject(value) ? { name, value } : [],
  );
  const nameAt = (address: string) =>
    members.find(({ name, value }) => address === (value.$id ?? name))?.name ??
    // What several members share has no `$id`, but its address is made like theirs.
    (address.includes("__shared") ? "__shared" : undefined);

  const $defs = members.map(({ name, value: { $schema: _dialect, $id: _id, ...rest } }) => {
    const moved = JSON.parse(JSON.stringify(rest), (key, ref) => {
      if (key !== "$ref" || typeof ref !== "string") return ref;
      const [, address = "", pointer = ""] = /^(.*?)(?:#([^#]*))?$/.exec(ref) ?? [];
      const [target, inside] = nameAt(ref)
        ? [nameAt(ref), ""]
        : [address ? nameAt(address) : name, pointer];
      return target ? `#${encodeURI(appendPointer("/$defs", target))}${inside}` : ref;
    });
    return [name, moved];
  });
  notes.push(`Made the schemas of the registry in ${source.name} the definitions of one schema.`);
  const $schema = members[0]?.value.$schema ?? "https://json-schema.org/draft/2020-12/schema";
  const text = `${printJson({ $schema, $defs: Object.fromEntries($defs) })}\n`;
  return { ...source, text: restoreDigits(text, [source.text], source.name) };
}

/** Types that are inferred from zod's values have no fields until the code runs. */
export function refuseZodSource({ name, text }: Source, { definitions }: Schema): void {
  if (!isTypeScriptFile(name) || !/\bfrom ["']zod\b/.test(text)) return;
  if ([...definitions.values()].some(({ sub }) => sub.properties)) return;
  throw new InputError(
    `${name} builds its schemas with zod, and --from runs no code. Write them to a .json file with z.toJSONSchema, and start from that.`,
  );
}
