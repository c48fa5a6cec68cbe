import { readFileSync } from "node:fs";

export const DRAFT_07 = "http://json-schema.org/draft-07/schema#";

export function readLines(path) {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The model-labelled cases in test/schema/cases. */
export function readCases(name) {
  return readLines(new URL(`../cases/${name}.jsonl`, import.meta.url));
}

/** Without the findings that only list a change, which whole-difference.test.ts covers. */
export const verdictsOf = ({ findings }) =>
  findings.filter(({ rule }) => !/^schema-(?:added|deprecated|edited)$/.test(rule));

export const string = (more = {}) => ({ type: "string", ...more });
export const integer = (more = {}) => ({ type: "integer", ...more });
export const number = (more = {}) => ({ type: "number", ...more });
export const array = (more = {}) => ({ type: "array", ...more });
export const object = (properties = {}, more = {}) => ({ type: "object", properties, ...more });
export const closed = (properties = {}, more = {}) =>
  object(properties, { additionalProperties: false, ...more });
export const tagged = (kind, properties = {}) =>
  object({ kind: { const: kind }, ...properties }, { required: ["kind"] });
export const when = (kind, consequence) =>
  JSON.parse(`{"if": ${JSON.stringify(tagged(kind))}, "then": ${JSON.stringify(consequence)}}`);
export const ref = (name) => ({ $ref: `#/$defs/${name}` });
export const bag = ($defs) => ({ $defs });
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));
export const fields = (length, make) => Object.fromEntries(times(length, make));
export const sourceOf = (schema, name = "schema.json") => ({
  name,
  text: JSON.stringify(schema, null, 2),
});
