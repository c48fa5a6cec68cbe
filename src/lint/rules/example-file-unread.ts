import { defineMessages, quote } from "../../report/message.js";
import type { RuleInfo } from "../../report/rule.js";
import { SOURCES } from "../sources.js";

export const exampleUnreadMessages = defineMessages({
  unread: (name: string) => ({
    message: `${quote(name)} was not read as ${name.endsWith("/") ? "a folder of examples" : "an example"}.`,
    hint: "Examples are the `.json` files in a folder with a definition's name, and in its folders `valid` and `invalid`.",
  }),
  undecided: (_name: string, { doubt }: { doubt: string }) => ({
    message: `This example was validated only in part: ${doubt}.`,
    hint: "It breaks no other part of its definition.",
  }),
});

export const exampleFileUnread: RuleInfo = {
  id: "example-file-unread",
  severity: "info",
  summary: "A file among the examples was not read, or was validated only in part.",
  reason: "A run without errors says nothing about such a file.",
  source: SOURCES.schemas,
  example: {
    language: "json",
    schema: '{ "$defs": { "Tag": { "type": "object" } } }',
    files: { bad: "examples/Tag/good/red.json", good: "examples/Tag/valid/red.json" },
    bad: '{ "label": "red" }',
    good: '{ "label": "red" }',
  },
};
