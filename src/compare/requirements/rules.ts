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
      good: `## Errors\n\n${before}`,
    },
  },
  {
    id: "requirement-added",
    severity: "error",
    summary: "A new requirement binds what already existed.",
    reason:
      "A peer that conformed yesterday no longer does. A MUST about a setting, method or notification that is itself new binds only those who use it, and is info.",
    source,
    example: {
      language: "markdown",
      before,
      bad: `${before}\nA client MUST sign every request.\n`,
      good: `${before}\nPeers are free to sign requests.\n`,
    },
  },
  {
    id: "requirement-changed",
    severity: "error",
    summary: "A requirement has another level, polarity, subject, literal, condition or action.",
    reason:
      "Peers that were built from the two versions disagree on what is correct. MCP counts a change of semantics as breaking, even where the messages keep their shape.",
    source,
    example: {
      language: "markdown",
      before,
      bad: before.replace("-32602", "-32603"),
      good: before.replace("MUST", "SHALL"),
    },
  },
  {
    id: "requirement-reworded",
    severity: "warning",
    summary: "A requirement says the same in other words.",
    reason:
      "No change of meaning was found, but words are compared by rules of thumb, so a person should read both versions.",
    source,
    example: {
      language: "markdown",
      before,
      bad: "If the `taskId` is unknown, a server MUST respond with error `-32602`.\n",
      good: before.replace("MUST", "**MUST**"),
    },
  },
];
