import type { RuleInfo } from "../../report/rule.js";

const source = {
  title: "SEP-2133: Extensions",
  url: "https://github.com/modelcontextprotocol/modelcontextprotocol/blob/main/seps/2133-extensions.md",
};

const before = "A server MUST answer an unknown `taskId` with error `-32602`.\n";

export const requirementRules: RuleInfo[] = [
  {
    id: "requirement-removed",
    severity: "error",
    summary: "A requirement of the old spec is gone.",
    reason:
      "Existing peers rely on every MUST, and no schema shows that one was lost. A lost SHOULD is a warning, and a lost MAY is info.",
    source,
    example: {
      language: "markdown",
      before,
      bad: "A server answers an unknown `taskId` with an error.\n",
      good: `- ${before}`,
    },
  },
  {
    id: "requirement-added",
    severity: "error",
    summary: "A new requirement binds what already existed.",
    reason:
      "A peer that conformed yesterday no longer does. A MUST whose own condition names a new feature binds only those who use that, and is info.",
    source,
    example: {
      language: "markdown",
      before,
      bad: `${before}\nA client MUST sign every request.\n`,
      good: `${before}\n<!-- For the next identifier: A client MUST sign every request. -->\n`,
    },
  },
  {
    id: "requirement-changed",
    severity: "error",
    summary:
      "A requirement differs in a word, in word order, or in the list, table or code that it introduces.",
    reason:
      "Peers that were built from the two versions disagree on what is correct. MCP counts a change of semantics as breaking, even where the messages keep their shape. No tool can tell a rewording from a change, so a person accepts it.",
    source,
    example: {
      language: "markdown",
      before,
      bad: before.replace("-32602", "-32603"),
      good: before.replace("MUST", "SHALL"),
    },
  },
  {
    id: "wire-name-removed",
    severity: "error",
    summary:
      "A method, key, identifier, error code, field, value or protocol revision is gone from the spec.",
    reason:
      "Existing peers send it or wait for it, whether or not the sentence that defined it had a keyword.",
    source,
    example: {
      language: "markdown",
      before: `## \`tasks/pause\`\n\n${before}`,
      bad: `## \`tasks/suspend\`\n\n${before}`,
      good: `## 4. \`tasks/pause\`\n\n${before}`,
    },
  },
  {
    id: "prose-value-changed",
    severity: "error",
    summary:
      "In text without a keyword, only a number, a unit, a negation or a field's type changed.",
    reason: "Such an edit is never one of style. It gives a value on the wire another meaning.",
    source,
    example: {
      language: "markdown",
      before: `\`ttl\` is in seconds. ${before}`,
      bad: `\`ttl\` is in milliseconds. ${before}`,
      good: `\`ttl\` is in **seconds**. ${before}`,
    },
  },
  {
    id: "prose-changed",
    severity: "warning",
    summary:
      "Text outside the requirements changed, such as a sentence, a heading or the target of a link.",
    reason:
      "Requirements take their meaning from the definitions around them, so a person should read the change. In a section that is not normative, it is info.",
    source,
    example: {
      language: "markdown",
      before: `Times are given in UTC. ${before}`,
      bad: `Times are given in the local zone. ${before}`,
      good: `Times are given in **UTC**. ${before}`,
    },
  },
  {
    id: "term-renamed",
    severity: "warning",
    summary: "A term that the spec defines has another name everywhere.",
    reason: "No peer sends the term, so nothing breaks unless its meaning changed with its name.",
    source,
    example: {
      language: "markdown",
      before: "A job is a call that runs on. A server MUST keep each job.\n",
      bad: "A task is a call that runs on. A server MUST keep each task.\n",
      good: "A **job** is a call that runs on. A server MUST keep each job.\n",
    },
  },
];
