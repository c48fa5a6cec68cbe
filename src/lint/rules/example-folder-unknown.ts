import { defineMessages, quote } from "../../report/message.js";
import type { RuleInfo } from "../../report/rule.js";
import { SOURCES } from "../sources.js";

export const exampleFolderMessages = defineMessages({
  unknown: (folder: string, { nearest }: { nearest?: string }) => ({
    message: `The schema has no definition ${quote(folder)}, so the examples in that folder were not validated.`,
    hint: nearest
      ? `The nearest name is ${quote(nearest)}. Rename the folder, or delete it.`
      : "Name the folder after a definition, or delete it.",
  }),
});

export const exampleFolderUnknown: RuleInfo = {
  id: "example-folder-unknown",
  severity: "error",
  summary: "A folder of example files names no definition of the schema.",
  reason: "After a typo, or once a definition is renamed, nothing validates the files in it.",
  source: SOURCES.schemas,
  example: {
    language: "json",
    schema: '{ "$defs": { "Tag": { "type": "object" } } }',
    files: { bad: "examples/Tags/red.json", good: "examples/Tag/red.json" },
    bad: '{ "label": "red" }',
    good: '{ "label": "red" }',
  },
};
