import { ifReadable } from "../base/errors.js";
import { isJsonObject, type JsonValue } from "../base/json.js";
import type { Source } from "../base/source.js";
import { type ExampleFile, exampleDefinitionsOf, readExample } from "../extension/example-files.js";
import { type ExtensionSchema, methodOf } from "../extension/schema.js";
import { fails } from "../schema/evaluate.js";
import { createFormatValidator } from "../schema/formats.js";
import type { SchemaNode } from "../schema/load/node.js";
import { propertyAt, withConjuncts } from "../schema/structure.js";

/** The values of the example files, by the schema that each is meant to fit or to break. */
export type ExampleValues = Record<"valid" | "invalid", Map<SchemaNode, JsonValue[]>>;

export function noExampleValues(): ExampleValues {
  return { valid: new Map(), invalid: new Map() };
}

/** Without the files that `lint` reports. A whole message gives its params or its result too. */
export function readExampleValues(
  files: readonly ExampleFile[],
  source: Source,
  schema: ExtensionSchema,
): ExampleValues {
  const values = noExampleValues();
  if (files.length === 0) return values;
  const definitions = exampleDefinitionsOf(schema);
  const validate = createFormatValidator();
  for (const file of files) {
    const node = definitions.get(file.definition);
    const [json] = node ? ifReadable(() => readExample(source, file)) : [];
    if (!node || !json || fails(validate(node, json.value)) === file.isValid) continue;
    const byNode = values[file.isValid ? "valid" : "invalid"];
    const add = (nodes: SchemaNode[], value: JsonValue | undefined) => {
      if (value === undefined) return;
      for (const each of nodes) if (!byNode.get(each)?.push(value)) byNode.set(each, [value]);
    };
    add([node], json.value);
    if (!isJsonObject(json.value)) continue;
    const { params, result, jsonrpc } = json.value;
    if (methodOf(node) !== undefined) add(propertyAt([node], "params"), params);
    else if (jsonrpc !== undefined) add(withConjuncts(propertyAt([node], "result")), result);
  }
  return values;
}
