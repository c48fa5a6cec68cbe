import type { RuleInfo } from "../../report/rule.js";

const source = {
  title: "SEP-2133: Extensions",
  url: "https://github.com/modelcontextprotocol/modelcontextprotocol/blob/main/seps/2133-extensions.md",
};

const spec = (language: string, code: string) =>
  `A server MUST answer \`tags/list\`.\n\n~~~${language}\n${code}\n~~~\n`;

export const exampleChanged: RuleInfo = {
  id: "example-changed",
  severity: "warning",
  summary: "A member of a JSON example is new or gone, or has another type or value.",
  reason:
    "Implementers copy examples, and without a schema they are the only definition of a message. There it is an error if a member of `params`, `result` or `error` takes another type or moves to another object.",
  source,
  example: {
    language: "markdown",
    before: spec("json", '{ "tags": [{ "id": 7 }] }'),
    bad: spec("json", '{ "tags": [{ "id": "7" }] }'),
    good: spec("json", '{\n  "tags": [{ "id": 7 }]\n}'),
  },
};

export const codeBlockChanged: RuleInfo = {
  id: "code-block-changed",
  severity: "warning",
  summary:
    "A diagram or other code block was added, removed, moved or changed, if only in a comment or its language.",
  reason:
    "A requirement may rest on it, as on a state diagram, so a person should read the change.",
  source,
  example: {
    language: "markdown",
    before: spec("mermaid", "stateDiagram-v2\n  active --> archived\n  archived --> active"),
    bad: spec("mermaid", "stateDiagram-v2\n  active --> archived"),
    good: spec("mermaid", "stateDiagram-v2\n    active --> archived\n    archived --> active"),
  },
};

export const codeBlockRules: RuleInfo[] = [exampleChanged, codeBlockChanged];
