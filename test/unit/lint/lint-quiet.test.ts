import { describe, expect, it } from "vitest";
import { lintSpec } from "../../../src/lint/lint-spec.js";
import {
  add,
  addError,
  addJson,
  bookmarks,
  edit,
  fence,
  sep,
  swap,
  withMetaKey,
} from "./bookmarks.js";

const ID = "- **Extension Identifier**: `com.example/bookmarks`\n";
const CLIENT = '"extensions": { "com.example/bookmarks": {} }';
const stateId = (text) => edit(swap(ID, ""), "## Overview", `${text}\n\n## Overview`);
const fallback = (text) => bookmarks.replace(/## Fallback[^#]*/, `${text}\n\n`);
const legacyOnly = bookmarks
  .replace(/### Revision 2026[\s\S]*?(?=### Revision 2025)/, "")
  .replace("`2026-07-28`, ", "");

/** By topic: forms that real specs use, and that are right. */
const LEGITIMATE = {
  "whole documents": [
    bookmarks,
    sep,
    legacyOnly,
    stateId(
      "## Identifier\n\nIt builds on `com.example/shelves`. Its identifier is `com.example/bookmarks`.",
    ),
    add(
      `## Shelves\n\n${ID.replace("bookmarks", "shelves")}\n${fence('{ "extensions": { "com.example/shelves": {} } }')}`,
    ),
    swap("Bookmarks Extension", "Todo"),
    bookmarks.replaceAll("com.example/", "cloud.example.app/"),
    edit(
      legacyOnly,
      "## Overview",
      "This extension does not yet support 2026-07-28.\n\n## Overview",
    ),
    edit(legacyOnly, "| `4101` ", "| `-32002` | Resource not found | No such `uri`. |\n| `4101` "),
    bookmarks.replaceAll("com.example/", "io.modelcontextprotocol/"),
    bookmarks.replaceAll("com.example/", "io.github.some-one/"),
    bookmarks.replaceAll("bookmarks/create", "com.example/bookmarks/create"),
    bookmarks.replace(/^## (?=\w)/gm, "## 1. ").replace("#errors", "#1-errors"),
    edit(sep, "Draft", "in-review"),
    edit(sep, " Test (@test)", "\n  - Test (@test)"),
    edit(sep, "(@test)", "(@test),\n  Other (@other)"),
    swap("# Bookmarks Extension", "# SEP-1234: Bookmarks"),
  ],
  keywords: [
    "A label should not be empty, and may not be **must**-level.",
    'The notes say "clients must wait, sizes TBD".',
    "Must a server sleep? Should not a client?",
    "A server **MUST** **NOT** sleep, and _SHOULD NOT_ snore, and MUST&nbsp;NOT stop.",
    "A server MUST not only store it but also index it.",
    "A server MUST notify the client and MAY note the time.",
    'We avoid "MAY NOT" and “MUST not”.',
    "<!-- A server MUST not sleep.\n\nTODO -->",
    "{/* A server MAY NOT sleep. */}",
    fence("// A server MUST not sleep. TODO", "ts"),
    "    A server MUST not sleep.",
    "This is NOT a cache. The CAN bus is not REQUIRED_FIELDS. It answers 403 FORBIDDEN.",
    "THE AUTHORS WILL NOT BE LIABLE FOR ANY DAMAGES.",
    "サーバーはラベルを保存しなければならない（MUST）。Der Server DARF NICHT schlafen. Todo está bien.",
    "The minutes say 'shelves wanted, sizes TBD', and then:\n\n> Colours are TBD too.",
    "A bookmark can point to a TODO list or to `TODO`.",
  ].map(add),
  identifiers: [
    stateId("This extension is identified as: `com.example/bookmarks`."),
    stateId("## Extension Identifier\n\n`com.example/bookmarks`"),
    stateId(`## Extension Identifier\n\n${fence("com.example/bookmarks", "")}`),
    stateId("| Field | Value |\n| - | - |\n| Identifier | `com.example/bookmarks` |"),
    stateId("**Extension identifier:** com.example/bookmarks"),
    stateId("This page describes `com.example/bookmarks`."),
    add("- **Extension identifier**: a name of the form `{prefix}/{name}`."),
    add("The Tasks extension is identified as `io.modelcontextprotocol/tasks`."),
    add("If MCP adopts it, it becomes `io.modelcontextprotocol/bookmarks`."),
    add("Earlier drafts used `com.example/bookmark`, `bookmark/create` and `max_labels`."),
    add("See https://example.com/bookmarks, example.com/bookmark and `docs/bookmarks.md`."),
    swap(
      CLIENT,
      '"extensions": { "com.example/bookmarks": {}, "com.example/bookmarks-v2": {}, "org.other/sync": {} }',
    ),
    add(
      `### Migrating from \`com.example/bookmarks-v0\`\n\n${fence('{ "extensions": { "com.example/bookmarks-v0": {} } }')}`,
    ),
    ...[
      "com.example/bookmark",
      "com.example/bookmarks",
      "shelf",
      "traceparent",
      "ui/resourceUri",
      "com.example/",
      "io.modelcontextprotocol/serverInfo",
      "io.modelcontextprotocol/related-task",
      "<vendor>/shelf",
      "...",
      "com.my-shop2.eu/A1",
    ].map(withMetaKey),
    swap('"spring"', '{ "any key/at all": 1 }'),
    addJson('{ "properties": { "_meta": { "$ref": "#/$defs/Meta" } } }'),
    addJson('{ "name": "a.txt", "extensions": [".txt"] }'),
  ],
  methods: [
    addJson(
      'fetch(a, { method: "POST" });\nfetch(a, { method: "POST" });\nfetch(a, { method: "post" });',
      "ts",
    ),
    add(
      `A shelf opens with \`shelf/initialize\`, after:\n\n${fence('send("initialize", { protocolVersion: "2025-11-25" });', "ts")}`,
    ),
    add("### `shelves/sync`\n\nBeside `shelves/sync` there is `shelves/async`."),
    add(
      "`bookmarks/get` reads a label and `bookmarks/set` writes one, as `resources/read` does for `text/plain`.",
    ),
    add(
      `\`bookmarks/created\` is a notification:\n\n${fence('{ "jsonrpc": "2.0", "method": "bookmarks/created" }')}`,
    ),
    add("It adds `bookmarks/*`, and works for client/server and clients/servers alike."),
    addJson('{ "jsonrpc": "2.0", "id": 9, "method": "tools/call", "params": { "name": "a" } }'),
    addJson('{ "method": "GET", "params": { "a": 1 } }'),
  ],
  "names of other revisions": [
    "On revision 2025-11-25, a client MAY use `resources/subscribe`.",
    "A client uses `subscriptions/listen` or `resources/subscribe`, whichever the server has.",
    "It builds on `io.modelcontextprotocol/tasks`, and does not define `tasks/get` or `tasks/list`.",
    "### Backward Compatibility\n\nA server MAY still answer `resources/subscribe`.",
    "Icons lie under `resources/icons`.",
    "A server MUST NOT treat `com.example/Bookmarks` as this extension.",
    "It adds the method `tools/pin`.",
    "Then a `tools/list_changed` notification follows.",
    "### Rationale\n\nWe considered `bookmark/create`.",
    "| Case | Header | Answer |\n| - | - | - |\n| Capitals | `TOOLS/CALL` | It MUST reject it. |",
  ].map(add),
  fields: [add(`OAuth has a \`client_id\`.\n\n${fence('{ "clientId": "a" }')}`)],
  references: [
    "### 1.1 Rows\n\n### 1.2 Labels\n\nSee §1, Section 1.2 and [§1.1](#11-rows).",
    "### 1.1 Rows\n\nSee RFC 9110, section 4.2, [§7](https://example.com) and section 9 of the charter.",
    "### Rows\n\n#### 1. Add\n\n#### 2. Drop\n\n### Labels\n\n#### 1. Add\n\n### 404 Not Found\n\n### 404 Again",
    'See the "Errors" section.',
    "Take rows[1][2], cite [1][2], match [a-z][0-9], or write \\[a\\]\\[b\\].",
  ].map(add),
  refusals: [
    "A server MUST answer a client that has not declared the extension with `-32021`.",
    "A client gets `-32601` from a server that has not declared the extension.",
    "A server MUST NOT reject a client that has not declared the extension.",
    "A server MUST answer an unknown tool with `-32602`.",
  ].map(add),
  "abridged JSON": [
    ...[
      '{ "a": 1, ... }',
      '{\n  "a": 1\n  ...\n}',
      '{ ..., "a": [...], "b": {...}, "c": ..., "d": [1, 2, …] }',
      '{ "a": { /* ... */ }, "b": /* omitted */, "...": "..." }',
      '{ "a": 1, "..." }',
      '{\n  "a": 1,\n  ... other fields ...\n}',
      '{ "a": 1, }',
      '{ "a": 1 }\n{ "a": 2 }\n\n// next\n[3]',
      '{ "a": 1 },\n{ "a": 2 }',
      '"a": 1,\n"b": { "c": 2 },',
      '{ "a": string, "b"?: number | null, "c": ContentBlock[], "d": Record<string, unknown> }',
      // biome-ignore lint/suspicious/noTemplateCurlyInString: the placeholder is the input
      '{ "a": ${TOKEN}, "b": {{value}}, <key>: <value>, "c": 1 (optional) }',
      '{ "url": "https://example.com/a//b#c", "text": "a \\"b\\" \\u00e9" } # note',
      '--> { "a": 1 }\n<-- { "b": 2 }',
      'POST /mcp HTTP/1.1\nAuthorization: Bearer {token}\n\n{ "a": 1 }',
      '{\n-  "a": 1,\n+  "a": 2\n}',
      '{\n  "a": {\n    ...',
      '"tulips"',
      "",
    ].map((json) => addJson(json)),
    addJson("{ a: 'b', }", "json5"),
    addJson('{ "a": 1', ""),
    add(`This example is invalid:\n\n${fence('{ "jsonrpc": "1.0", "a" }')}`),
    add(`**Incorrect:**\n\n${fence('{ "extensions": { "com.example/bookmarks": true } }')}`),
  ],
  messages: [
    ...[
      '{ "method": "bookmarks/create", "params": { "uri": "a:b", "label": "b" } }',
      '{ "jsonrpc": "2.0", "id": "a", "method": "bookmarks/create", "params": { "label": "b" } }',
      '{ "jsonrpc": "2.0", "id": <id>, "result": { ... } }',
      '{ "jsonrpc": "2.0", "id": 30, "result": {} }',
      '{ "result": { "bookmarkId": "bm-1" } }',
      '{ "jsonrpc": "2.0", "id": null, "error": { "code": -32700, "message": "Parse error" } }',
      '{ "jsonrpc": "2.0", "id": 9, "error": { "code": -32602, "message": "Shelf is shut" } }',
      '{ "jsonrpc": "2.0", "id": 9, "result": { "resultType": "input_required" } }',
      '{ "jsonrpc": "2.0", "id": 9, "method": "tools/list", "params": "Partial<ListParams>" }',
      '{ "error": "invalid_grant" }',
      '{ "error": { "code": 404, "status": "Not here" } }',
    ].map((json) => addJson(json)),
    addJson(
      '{ jsonrpc: "2.0"; id: string | number; result?: object; error?: { code: number } }',
      "ts",
    ),
    add(`In revision 2025-11-25:\n\n${fence('{ "jsonrpc": "2.0", "id": 7, "result": {} }')}`),
    swap('"maxLabels": 50', '"maxLabels": <limit>'),
    swap('"maxLabels": 50', '"maxLabels": "integer"'),
    swap('"maxLabels": 50', '"maxLabels": "<limit>"'),
    swap("| integer |", "| `number` (1 or more) |"),
    swap("| integer |", "| integer or null |"),
    swap("| integer |", "| integer array |").replace(/(?<="maxLabels": )\d+/g, "[$&]"),
    swap("| No       |", "| Yes      |"),
    swap(CLIENT, '"extensions": { "com.example/bookmarks": { ... } }'),
    add(
      `Older SDKs have no \`extensions\`:\n\n${fence('{ "capabilities": { "experimental": { "com.example/bookmarks": {} } } }')}`,
    ),
  ],
  "error codes": [
    add("A server MUST return `-32602` instead of `-32002`."),
    add("A legacy server MAY return `-32002`, as older SDKs do."),
    add("This extension uses codes outside `-32099` to `-32000`."),
    add("### Revision History\n\nDraft 2 dropped `-32010`."),
    add("It answers `HeaderMismatch` (`-32020`).\n\n- `-32602`: Shelf is shut"),
    addError("| `-32601` | Method not found | The extension is off. |"),
    addError("| `-32603` | Internal error | The disk is full. |"),
    addError("| `-32602` | Unknown label | No bookmark has it. |"),
    addError("| `-32022` | `UnsupportedProtocolVersion` | Too new. |"),
    addError("| `-32769` | Shelf full | Too many. |"),
    addError("| `32001` | Shelf full | Too many. |"),
    add(
      "Codes from `-32000` to `-32019` are closed, and those between -32020 and -32099 are MCP's.",
    ),
    add("Its codes lie outside `-32768..-32000` and outside [-32768, -32000]."),
    add("Earlier drafts used `-32003` for a missing capability."),
    add("A server **MUST NOT** return `-32002`. Clients **SHOULD** still accept `-32002`."),
    add("Under revision 2025-11-25, a missing resource gives `-32002`."),
    add("Some gateways return `-32005`, and JSON-RPC defines `-32000` loosely."),
    add("The sensor reads down to -32000.5, as ticket AB-32001 notes."),
  ],
  structure: [
    fallback("It is active only when both peers declare it."),
    fallback("A peer that sees no such entry does nothing new."),
    swap("## Errors", "<h2>Errors</h2>"),
    swap("## Security Considerations", '<h2 align="center">Security</h2>'),
    add('See <a href="#errors">the errors</a>. Cards are shown as XXXX-XXXX-1234.'),
    add("````markdown\n```json\n{\n```\n\n## Sample\n````"),
    `${bookmarks}\n\`\`\`json\n{}\n`,
    `+++\ntitle = "It MAY NOT matter"\n+++\n\n${bookmarks}`,
    `export const Box = () => <div style={{ padding }} />;\n\n${bookmarks}`,
    fallback("Clients that lack the extension get core behavior."),
    fallback("When a peer has not negotiated it, nothing changes."),
    fallback("**Fallback.** Nothing changes."),
    swap("## Security Considerations", "### 9.1 Security and Privacy"),
    swap("## Security Considerations", "**Security considerations:**"),
    swap("BCP 14 (RFC 2119, RFC 8174)", "[the usual way](https://www.rfc-editor.org/info/bcp14)"),
    add(
      '<a id="shelves"></a>\n\nSee [here](#shelves), [the top](#), [above](#top) and [there](other.md#nothing).',
    ),
    add(
      "### Errors\n\n### Größe & Maß {#size}\n\nSee [a](#errors-1), [b](#size) and [c](#revision-2026-07-28-and-later).",
    ),
    add("### Größe & Maß\n\nSee [it](#gr%C3%B6%C3%9Fe--ma%C3%9F) and `[no](#link)`."),
    `---\ntitle: Bookmarks\n---\n${swap("#errors", "#bookmarks-create")}`,
    `# Lesezeichen\n\n${ID}\nNach RFC 2119: ${"Ein Server MUST jedes Lesezeichen dauerhaft speichern. ".repeat(9)}`,
  ],
};

describe.each(Object.entries(LEGITIMATE))("%s", (_topic, documents) => {
  it.each(documents)("accepts form %#", async (text) => {
    expect((await lintSpec(text)).findings).toEqual([]);
  });
});

it("takes a numbered file with no sign of a SEP for a spec", async () => {
  expect((await lintSpec(bookmarks, { file: "rfcs/0003-bookmarks.md" })).findings).toEqual([]);
});
