import { nameProblem, prefixProblem, splitIdentifier } from "../../mcp/identifier.js";
import { defineMessages, quote } from "../../report/message.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const say = defineMessages({
  malformed: (key: string, { reason, repaired }: { reason: string; repaired?: string }) => ({
    message: `${quote(key)} is not a valid \`_meta\` key: ${reason}.`,
    hint: repaired
      ? `Use one slash only, as in ${quote(repaired)}.`
      : "Use the form `com.example/my-key`.",
  }),
});

export const metaKeyFormat: SpecRule = {
  id: "meta-key-format",
  severity: "error",
  summary: "A `_meta` key breaks the grammar.",
  reason:
    "A key is an optional prefix of dotted labels with one slash after it, and then a name. Peers may refuse or drop other keys.",
  source: SOURCES.meta,
  example: {
    language: "markdown",
    bad: jsonFence('{ "_meta": { "com.example/shelf/row": 2 } }'),
    good: jsonFence('{ "_meta": { "com.example/shelf.row": 2 } }'),
  },
  *check({ keyUses }) {
    for (const { name: key, role, start, prose } of keyUses) {
      if (role !== "meta" || prose?.isAside) continue;
      const { prefix, name } = splitIdentifier(key) ?? { name: key };
      const problem =
        (prefix === undefined ? undefined : prefixProblem(prefix)) ?? (name && nameProblem(name));
      if (!problem) continue;
      const repaired = name.includes("/") ? `${prefix}/${name.replaceAll("/", ".")}` : undefined;
      yield { at: start, cause: key, message: say.malformed(key, { reason: problem, repaired }) };
    }
  },
};
