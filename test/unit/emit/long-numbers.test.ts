import { describe, expect, it } from "vitest";
import { describeFields } from "../../../src/emit/documents/spec/fields-table.js";
import { generateTypes } from "../../../src/emit/typescript/types/types.js";
import { readSchema, requireValid } from "../../../src/extension/schema.js";
import { Examples } from "../../../src/schema/example.js";

const [MIN, MAX, UNSIGNED] = [-(2n ** 63n), 2n ** 63n - 1n, 2n ** 64n - 1n];

/** From text, because a JavaScript value would have lost the digits already. */
function schemaWith(field, other = "{}") {
  const text = `{ "$defs": { "T": { "properties": { "a/b": { ${field} } } } } }`;
  const openRelative = (name) => ({ name, text: other });
  return requireValid(readSchema({ name: "schema.json", text, openRelative }));
}

const rowOf = (...schema) => describeFields(schemaWith(...schema), "T").at(-1);

describe("a number with more digits than a double", () => {
  it.each([
    [`"minimum": ${MIN}, "maximum": ${MAX}`, `Minimum: \`${MIN}\`. Maximum: \`${MAX}\`.`],
    [`"exclusiveMaximum": ${UNSIGNED + 1n}`, `Less than: \`${UNSIGNED + 1n}\`.`],
    [`"exclusiveMinimum": 0.10000000000000000001`, "Greater than: `0.10000000000000000001`."],
    [`"maximum": 1e400`, "Maximum: `1e400`."],
    [`"maxLength": ${MAX}`, `Maximum length: \`${MAX}\`.`],
    [`"default": { "to": [1, ${MAX}] }`, `Default: \`{"to":[1,${MAX}]}\`.`],
    [`"const": ${MAX}`, `| \`${MAX}\` |`],
    [`"enum": [0, ${MAX}, ${MAX - 1n}]`, `| \`0\` \\| \`${MAX}\` \\| \`${MAX - 1n}\` |`],
  ])("keeps them in a table: %s", (field, shown) => {
    expect(rowOf(field)).toContain(shown);
  });

  it("keeps them when it comes from another file", () => {
    const other = `{ "$defs": { "Id": { "maximum": ${UNSIGNED} } } }`;
    expect(rowOf('"$ref": "ids.json#/$defs/Id"', other)).toContain(`Maximum: \`${UNSIGNED}\``);
  });

  it("keeps them in a type's comment", () => {
    const types = generateTypes(schemaWith(`"default": ${MAX}`), "com.example/ids");
    expect(types).toContain(`@default ${MAX}`);
  });

  it.each([
    [`"type": "integer", "maximum": ${MAX}, "examples": [${MAX}]`, 3],
    [`"type": ["integer", "string"], "default": ${MAX}`, 3],
    [`"type": "integer", "minimum": ${MIN}, "maximum": -1`, -1],
  ])("is not rounded into an example: %s", (field, value) => {
    const node = schemaWith(field).graph.definitions.get("T");
    expect(new Examples().full([node])).toEqual({ "a/b": value });
  });
});
