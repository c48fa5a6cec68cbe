import { fold, isNearMiss, NearMisses } from "../../base/near-miss.js";
import { isFixable } from "../../extension/document/keys.js";
import { isReservedPrefix, OFFICIAL_PREFIX, splitIdentifier } from "../../mcp/identifier.js";
import { OFFICIAL_EXTENSIONS, OFFICIAL_KEYS } from "../../mcp/names.js";
import { defineMessages, quote } from "../../report/message.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withKey = (key: string) =>
  `- **Extension Identifier**: \`com.example/shelves\`\n\n${jsonFence(`{ "_meta": { "${key}": 2 } }`)}`;

const say = defineMessages({
  inIdentifier: (name: string) => ({
    message: `The prefix of ${quote(name)} is reserved for MCP.`,
    hint: `Use a domain of your own, or propose an identifier under \`${OFFICIAL_PREFIX}/\` in a SEP.`,
  }),
  misspelled: (name: string, { meant }: { meant: string }) => ({
    message: `MCP defines ${quote(meant)}, not ${quote(name)}.`,
    hint: `Write ${quote(meant)}.`,
  }),
  inKey: (name: string, { own }: { own: string }) => ({
    message: `${quote(name)} is under a prefix that is reserved for MCP, which does not define it.`,
    hint: `Use your own prefix, as in ${quote(own)}.`,
  }),
});

export const reservedPrefix: SpecRule = {
  id: "reserved-prefix",
  severity: "error",
  summary: "A name that MCP does not define stands under one of MCP's prefixes.",
  reason:
    "MCP keeps every prefix whose second label is `mcp` or `modelcontextprotocol`, and may give such a name another meaning at any time. Only a document whose own identifier is official, or a SEP, may add to them.",
  source: SOURCES.meta,
  example: {
    language: "markdown",
    bad: withKey("io.modelcontextprotocol/row"),
    good: withKey("com.example/row"),
  },
  *check({ declarations, keyUses, identifier, isOfficial }) {
    for (const { name, start } of declarations) {
      const prefix = splitIdentifier(name)?.prefix ?? "";
      if (!isReservedPrefix(prefix) || prefix === OFFICIAL_PREFIX) continue;
      yield { at: start, message: say.inIdentifier(name) };
    }

    const officialKeys = new NearMisses(OFFICIAL_KEYS);
    const own = splitIdentifier(identifier ?? "");
    for (const use of keyUses) {
      const { name, role, prose } = use;
      const parts = splitIdentifier(name);
      if (!parts || name === identifier || OFFICIAL_KEYS.has(name)) continue;
      if (!isReservedPrefix(parts.prefix) && !isNearMiss(parts.prefix, OFFICIAL_PREFIX)) continue;
      if (prose?.isAside || (identifier && isNearMiss(name, identifier))) continue;

      const [meant] = officialKeys.of(name);
      // An official document may well define `…/task` beside `…/tasks`.
      if (meant && (!isOfficial || fold(meant) === fold(name) || !OFFICIAL_EXTENSIONS.has(meant))) {
        const fix = isFixable(use) ? replace(use, meant) : undefined;
        yield { at: use.start, cause: name, message: say.misspelled(name, { meant }), fix };
      } else if (own && !isOfficial && role !== "other" && isReservedPrefix(parts.prefix)) {
        yield {
          at: use.start,
          cause: name,
          message: say.inKey(name, { own: `${own.prefix}/${parts.name}` }),
          // It may be an official extension that is newer than this tool.
          severity:
            role === "extension" && parts.prefix === OFFICIAL_PREFIX ? "warning" : undefined,
        };
      }
    }
  },
};
