import { mismatchesOf } from "../examples/find-mismatches.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withRows = (rows: number) =>
  jsonFence(
    `{ "result": { "capabilities": {\n  "extensions": { "com.example/shelves": { "maxRows": ${rows} } }\n} } }`,
  );

export const exampleInvalid: SpecRule = {
  id: "example-invalid",
  severity: "error",
  summary:
    "An example does not fit the schema, the document's own types, or MCP's shape for its message.",
  reason:
    "A peer that validates will refuse what the spec shows. What an example abridges is not held against it, and neither is what a proposal adds to a core message. Where its revision is unknown, it must be wrong in each one that it could be of. A member that is only missing from a core message or a type in the document is a warning, as is any mismatch with a type that was matched by its members alone.",
  source: SOURCES.negotiation,
  example: {
    language: "markdown",
    schema: '{ "$defs": { "ServerSettings": { "properties": { "maxRows": { "minimum": 1 } } } } }',
    bad: withRows(0),
    good: withRows(8),
  },
  check: (spec) =>
    [...mismatchesOf(spec).byOffset.values()].filter(({ isAboutText }) => !isAboutText),
};
