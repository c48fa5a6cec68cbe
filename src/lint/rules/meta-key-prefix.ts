import { fold } from "../../base/near-miss.js";
import { isDiscussion } from "../../extension/prose/sections.js";
import { splitIdentifier } from "../../mcp/identifier.js";
import { OFFICIAL_KEYS, UNPREFIXED_META_KEYS } from "../../mcp/names.js";
import { defineMessages, quote } from "../../report/message.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withKey = (key: string) =>
  `- **Extension Identifier**: \`com.example/shelves\`\n\nA result MAY carry \`${key}\`.\n\n${jsonFence(`{ "_meta": { "${key}": 2 } }`)}`;

const say = defineMessages({
  lacksSlash: (name: string, { meant }: { meant: string }) => ({
    message: `The \`_meta\` key ${quote(name)} has no slash, so it is another key than ${quote(meant)}.`,
    hint: `Write ${quote(meant)}.`,
  }),
  unprefixed: (name: string, { prefix }: { prefix: string }) => ({
    message: `The \`_meta\` key ${quote(name)} has no prefix, so it can collide with another extension's.`,
    hint: `Write ${quote(`${prefix}/${name}`)}.`,
  }),
});

export const metaKeyPrefix: SpecRule = {
  id: "meta-key-prefix",
  severity: "warning",
  summary: "An extension defines a `_meta` key without a prefix.",
  reason:
    "All extensions share `_meta`, so two of them that choose the same bare name overwrite each other. MCP has each put its keys under its own prefix. The keys of the core protocol and of MCP Apps are accepted, and so is one that only an example has, unless it is a prefixed key that has lost its slash.",
  source: SOURCES.meta,
  example: { language: "markdown", bad: withKey("row"), good: withKey("com.example/row") },
  *check({ keyUses, specifiesExtension, documentedWords, identifier }) {
    let prefixed: Map<string, string> | undefined;
    const prefix = splitIdentifier(identifier ?? "")?.prefix ?? "com.example";
    for (const { name, role, start, prose, example } of keyUses) {
      if (role !== "meta" || name.includes("/") || UNPREFIXED_META_KEYS.has(name)) continue;
      if (prose?.isAside || (example && isDiscussion(example.fence.section))) continue;
      prefixed ??= new Map(
        [...OFFICIAL_KEYS, ...keyUses.map((use) => use.name)]
          .filter((key) => /\..*\//.test(key))
          .map((key) => [fold(key), key]),
      );
      const meant = prefixed.get(fold(name));
      if (meant) yield { at: start, cause: name, message: say.lacksSlash(name, { meant }) };
      else if (specifiesExtension && documentedWords.has(name)) {
        yield { at: start, cause: name, message: say.unprefixed(name, { prefix }) };
      }
    }
  },
};
