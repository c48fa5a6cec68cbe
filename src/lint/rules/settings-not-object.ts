import { describeType, type JsonNode } from "../../extension/document/json-node.js";
import { isCapabilities } from "../../extension/document/keys.js";
import { defineMessages, quote } from "../../report/message.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withSettings = (value: string) =>
  jsonFence(`{ "capabilities": { "extensions": { "com.example/shelves": ${value} } } }`);

const say = defineMessages({
  settings: (name: string, { type }: { type: JsonNode["type"] }) => ({
    message: `The settings of ${quote(name)} are ${describeType(type)}, not an object.`,
    hint: "Write an object; `{}` declares support without settings.",
  }),
  extensions: ({ type }: { type: JsonNode["type"] }) => ({
    message: `\`extensions\` is ${describeType(type)}, not an object.`,
    hint: 'Map each identifier to its settings, as in `{ "com.example/name": {} }`.',
  }),
});

export const settingsNotObject: SpecRule = {
  id: "settings-not-object",
  severity: "error",
  summary: "An extension's settings are not an object.",
  reason:
    "`extensions` maps each identifier to an object. With any other value, the TypeScript SDK fails the whole request and not just the extension.",
  source: SOURCES.negotiation,
  example: { language: "markdown", bad: withSettings("true"), good: withSettings("{}") },
  *check({ keyUses, members }) {
    for (const { role, member, name } of keyUses) {
      if (
        role !== "extension" ||
        !member ||
        member.type === "object" ||
        member.type === "placeholder"
      )
        continue;
      yield {
        at: member.start,
        message: say.settings(name, { type: member.type }),
        fix: member.value === true ? replace(member, "{}") : undefined,
      };
    }
    for (const member of members) {
      if (member.key.name !== "extensions" || !isCapabilities(member.parent.key?.name)) continue;
      if (member.type === "object" || member.type === "placeholder") continue;
      yield { at: member.start, message: say.extensions({ type: member.type }) };
    }
  },
};
