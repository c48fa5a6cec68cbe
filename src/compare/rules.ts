import type { RuleInfo } from "../report/rule.js";

const source = {
  title: "SEP-2133: Extensions",
  url: "https://github.com/modelcontextprotocol/modelcontextprotocol/blob/main/seps/2133-extensions.md",
};

const release = (identifier: string, text: string) =>
  `# Tags\n\n- **Extension Identifier**: \`${identifier}\`\n- **Revision**: 2026-03-01\n\n${text}\n`;

const manifest = (members: object) =>
  JSON.stringify(
    {
      formatVersion: 3,
      identifier: "com.example/tags",
      answers: { vendor: "com.example", name: "tags" },
      ...members,
    },
    null,
    2,
  );

const adopted = (extensions: object) => JSON.stringify({ formatVersion: 3, extensions }, null, 2);

const tags = { spec: "docs/tags.md", schema: "schema.json" };
const labels = { spec: "docs/labels.md" };

const listRequest = (keywords: object) =>
  JSON.stringify(
    { $defs: { ListRequest: { ...keywords, properties: { method: { const: "tags/list" } } } } },
    null,
    2,
  );

export const undeclaredDropped: RuleInfo = {
  id: "undeclared-dropped",
  severity: "error",
  summary: "A request or `_meta` entry has lost its `x-mcp-undeclared`.",
  reason: "Peers that use it without declaring the extension are now refused or ignored.",
  source,
  example: {
    language: "json",
    before: listRequest({ "x-mcp-undeclared": true }),
    bad: listRequest({}),
    good: listRequest({ "x-mcp-undeclared": true, deprecated: true }),
  },
};

export const senderChanged: RuleInfo = {
  id: "sender-changed",
  severity: "error",
  summary: "A request or notification is now sent by the other peer.",
  reason:
    "An old peer still sends it the old way, and has no handler for it. `x-mcp-sender` names the sender. Without it, a client sends a request and a server a notification.",
  source,
  example: {
    language: "json",
    before: listRequest({}),
    bad: listRequest({ "x-mcp-sender": "server" }),
    good: listRequest({ "x-mcp-sender": "client" }),
  },
};

/** What `check` reports besides the changes to a schema or spec. */
export const checkRules: RuleInfo[] = [
  {
    id: "release-removed",
    severity: "error",
    summary:
      "A frozen release was deleted, in whole or in part, or given another identifier or example.",
    reason:
      "Peers were built from the release, and the draft is judged against it. Without it, a breaking change would pass.",
    source,
    example: {
      language: "markdown",
      before: release("com.example/tags", "Tags lable tools."),
      bad: release("com.example/labels", "Tags lable tools."),
      good: release("com.example/tags", "Tags label tools."),
    },
  },
  {
    id: "identifier-replaced",
    severity: "warning",
    summary: "A released identifier was replaced, and the spec has no section on the move.",
    reason:
      "Peers of the release no longer negotiate the extension, and every break passes under a new identifier. `bump` makes such a move on purpose, and tells implementers what has changed.",
    source,
    example: {
      language: "markdown",
      before: release("com.example/tags", "Tags label tools."),
      bad: release("com.example/labels", "Tags label tools."),
      good: release("com.example/labels", "## Migrating from `com.example/tags`"),
    },
  },
  {
    id: "publication-withdrawn",
    severity: "error",
    summary: 'The manifest says `"published": false` of a published or released extension.',
    reason: "Peers may depend on its prose, which that member would let change with a warning.",
    source,
    example: {
      language: "json",
      before: manifest({}),
      bad: manifest({ published: false }),
      good: manifest({ published: true }),
    },
  },
  {
    id: "extension-removed",
    severity: "error",
    summary: "An extension was removed from the manifest.",
    reason: "Nothing in it is compared any more, so a break in the same change would pass.",
    source,
    example: {
      language: "json",
      before: adopted({ tags, labels }),
      bad: adopted({ tags }),
      good: adopted({ tags, "tool-labels": labels }),
    },
  },
  {
    id: "file-unchecked",
    severity: "error",
    summary: "The manifest no longer names a spec or schema, or names a copy in its place.",
    reason: "Peers were built from that file, and a break in it would pass.",
    source,
    example: {
      language: "json",
      before: adopted({ tags }),
      bad: adopted({ tags: { spec: tags.spec } }),
      good: adopted({ tags, labels }),
    },
  },
  {
    id: "revision-rule-missing",
    severity: "error",
    summary: "The `revision` setting was raised, but the baseline's spec has no rule about it.",
    reason:
      "Peers ignore a setting that they do not know, so they enable the extension and meet the break. A revision protects only those that were told to leave the extension off for an unknown one.",
    source: {
      title: "SEP-3392: Extension Lifecycle",
      url: "https://github.com/modelcontextprotocol/modelcontextprotocol/blob/main/seps/3392-extension-lifecycle.md",
    },
    example: {
      language: "markdown",
      before: release("com.example/tags", "A server MUST sort tags."),
      bad: release("com.example/tags", 'A peer MUST declare `revision` as `"2"`.'),
      good: release("com.example/tags-v2", "A server MAY sort tags."),
    },
  },
  {
    id: "acceptance-stale",
    severity: "warning",
    summary: "An entry of `accepted` in the manifest covers no current change.",
    reason:
      "The change was undone, edited again, or is part of the baseline by now. An entry that stays would let the same break through a second time.",
    source,
    example: {
      language: "json",
      bad: manifest({
        accepted: [
          {
            rule: "required-added",
            place: "schema/draft/schema.json#/$defs/ClientSettings/properties/region",
            old: {},
            new: { "#/$defs/ClientSettings/required/region": true },
            reason: "No client has shipped yet.",
          },
        ],
      }),
      good: manifest({ accepted: [] }),
    },
  },
];
