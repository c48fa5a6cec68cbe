import { defineMessages, type FindingMessage, quote } from "../../report/message.js";
import type { RuleInfo } from "../../report/rule.js";
import { SOURCES } from "../sources.js";

type Details = { definition: string };

/** `name` is the file's path from the examples' folder. */
export const exampleFileMessages = defineMessages({
  fails: (_name: string, path: string, reason: FindingMessage, { definition }: Details) => ({
    message: `This example does not fit ${quote(definition)}: ${path ? quote(path) : "it"} ${reason.text}.`,
    hint: "Correct the example or the schema. If it is meant to fail, move it to the folder `invalid`.",
  }),
  passes: (_name: string, { definition }: Details) => ({
    message: `This example is meant to be invalid, but it fits ${quote(definition)}.`,
    hint: "Make the schema refuse it, or move it to the folder `valid`.",
  }),
  unreadable: (_name: string, { reason }: { reason: string }) => ({
    message: reason,
    hint: "An example file holds one JSON value, even if it is meant to be invalid.",
  }),
});

export const exampleFileInvalid: RuleInfo = {
  id: "example-file-invalid",
  severity: "error",
  summary: "An example file is not JSON, a valid one fails its definition, or an invalid one fits.",
  reason:
    "Implementers test their code with these files, so each has to get the verdict that its folder names.",
  source: SOURCES.schemas,
  example: {
    language: "json",
    schema: '{ "$defs": { "Tag": { "type": "object", "required": ["label"] } } }',
    files: { bad: "examples/Tag/valid/red.json", good: "examples/Tag/valid/red.json" },
    bad: '{ "name": "red" }',
    good: '{ "label": "red" }',
  },
};
