import type { RuleInfo } from "../../report/rule.js";

const spec = (code: string) => `# Labels\n\n\`\`\`ts\n${code}\n\`\`\``;

export const constantChanged: RuleInfo = {
  id: "constant-changed",
  severity: "error",
  summary:
    "An exported TypeScript constant that no type uses changed or is gone, or an enum is renumbered.",
  reason:
    "Old peers were built with the old value. An enum member, an error code or a name with a slash is on the wire, so its change is an error. For any other constant it is a warning.",
  source: {
    title: "SEP-2133: Extensions",
    url: "https://modelcontextprotocol.io/seps/2133-extensions",
  },
  example: {
    language: "markdown",
    before: spec("export const LABEL_EXPIRED = -31001;"),
    bad: spec("export const LABEL_EXPIRED = -31002;"),
    good: spec("export const LABEL_LAPSED = -31001;"),
  },
};
