import { appendPointer } from "../../base/json-pointer.js";
import { MEMBER_KEYWORD, META_KEYWORD } from "../../extension/declarations.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SchemaRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const declared = (keyword: string, key: string) =>
  `{ "$defs": { "Cost": { "${keyword}": { ${key}, "on": ["Tool"] }, "type": "number" } } }`;

const say = defineMessages({
  outside: (name: string) => ({
    message: `The member ${quote(name)} is outside \`_meta\`, where other SDKs may not carry it.`,
    hint: `To work on every SDK's public API, make it a \`_meta\` entry with \`${META_KEYWORD}\`.`,
  }),
});

export const memberOutsideMeta: SchemaRule = {
  id: "member-outside-meta",
  severity: "warning",
  summary: "The extension adds a member to a core message or object, outside `_meta`.",
  reason:
    "An SDK that reads core messages into types of its own can drop a member that it does not know, and may offer no way to send one. A later revision of MCP can also take the name. The extension is valid all the same, and a generated project carries the member.",
  source: SOURCES.portability,
  example: {
    language: "json",
    bad: declared(MEMBER_KEYWORD, '"name": "cost"'),
    good: declared(META_KEYWORD, '"key": "com.example/cost"'),
  },
  *check({ schema }) {
    for (const { kind, carrier, definition } of schema.attachments) {
      if (kind !== "member") continue;
      const { file, pointer } = definition.node;
      const place = { file, pointer: appendPointer(pointer, MEMBER_KEYWORD) };
      yield { place, message: say.outside(carrier.key ?? "") };
    }
  },
};
