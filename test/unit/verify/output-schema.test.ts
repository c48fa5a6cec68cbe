import { expect, it } from "vitest";
import { OutputSchemas } from "../../../src/verify/output-schema.js";
import { SchemaValues } from "../../../src/verify/values.js";

const [OFF, ON] = [{}, { extensions: { "a/b": {} } }];
const sent = (method, capabilities, result) => ({
  method,
  request: { params: { name: "run" } },
  response: { result },
  declaration: { capabilities },
});
const listing = (capabilities, outputSchema) =>
  sent("tools/list", capabilities, { tools: [{ name: "run", outputSchema }] });
const needs = (name) => ({ type: "object", required: [name] });

it.each([
  [needs("id"), { structuredContent: { price: 5 } }, "does not match the `outputSchema` of `run`"],
  [needs("id"), {}, "has no `structuredContent`"],
  [needs("price"), { structuredContent: { price: 5 } }, undefined],
  [needs("id"), { isError: true }, undefined],
  [needs("id"), { resultType: "task" }, undefined],
  [{ $ref: "other.json" }, { structuredContent: {} }, undefined],
  [undefined, {}, undefined],
])("a tool with the output schema %j and the result %j: %s", (schema, result, problem) => {
  const log = [listing(ON, schema), listing(OFF, needs("id"))];
  const found = new OutputSchemas(log, new SchemaValues()).problemOf(
    sent("tools/call", ON, result),
  );
  expect(found).toEqual(problem && expect.stringContaining(problem));
});

it.each([
  [{ properties: { id: { type: "text" } } }, "was not used, because of `#/properties/id/type`"],
  [{ $ref: "#/$defs/None" }, "was not used"],
  [{ $ref: "other.json" }, "which leads to another file"],
  [needs("id"), undefined],
])("says what it could not use of the output schema %j", (schema, gap) => {
  const schemas = new OutputSchemas([listing(ON, schema)], new SchemaValues());
  expect(schemas.gapOf(sent("tools/call", ON, { structuredContent: {} }))).toEqual(
    gap && expect.stringContaining(gap),
  );
});
