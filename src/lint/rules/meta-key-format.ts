import { nameProblem, prefixProblem, splitIdentifier } from "../../mcp/identifier.js";
import { quote } from "../../report/problem.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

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
      const repaired = `${prefix}/${name.replaceAll("/", ".")}`;
      yield {
        at: start,
        cause: key,
        message: `${quote(key)} is not a valid \`_meta\` key: ${problem}.`,
        hint: name.includes("/")
          ? `Use one slash only, as in ${quote(repaired)}.`
          : "Use the form `com.example/my-key`.",
      };
    }
  },
};
