import { removeUriSchemePlugin } from "@hyperjump/browser";
import "@hyperjump/json-schema/draft-07";
import { registerSchema, unregisterSchema, validate } from "@hyperjump/json-schema/draft-2020-12";

for (const scheme of ["http", "https", "file"]) removeUriSchemePlugin(scheme);

let count = 0;

/** An independent validator for the schema, or for its subschema at `pointer`. */
export async function oracleFor(schema, pointer = "") {
  const uri = `https://oracle.test/${count++}`;
  // Hyperjump drops even `definitions` beside a draft-07 `$ref`.
  const { $schema, $ref, definitions } = schema;
  const readable = $ref && definitions ? { $schema, allOf: [{ $ref }], definitions } : schema;
  registerSchema(structuredClone(readable), uri, "https://json-schema.org/draft/2020-12/schema");
  try {
    const check = await validate(`${uri}#${encodeURI(pointer)}`);
    return (value) => check(value).valid;
  } finally {
    unregisterSchema(uri);
  }
}
