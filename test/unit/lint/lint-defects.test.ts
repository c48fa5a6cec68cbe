import { describe, expect, it } from "vitest";
import { checkSchema } from "../../../src/lint/check-schema.js";
import { lintSpec } from "../../../src/lint/lint-spec.js";
import {
  add,
  addError,
  addJson,
  bookmarks,
  edit,
  fence,
  readCase,
  sep,
  swap,
  withMetaKey,
} from "./bookmarks.js";

const ID = "**Extension Identifier**: `com.example/bookmarks`";
const CLIENT = '"extensions": { "com.example/bookmarks": {} }';
const SERVER = '"extensions": { "com.example/bookmarks": { "maxLabels": 50 } }';
const CREATE = '"method": "bookmarks/create"';
const BAN = "**MUST NOT** overwrite";
const ban = (words) => swap(BAN, `${words} overwrite`);
const inSep = (find, replacement) => edit(sep, find, replacement);
const without = (title) => bookmarks.replace(new RegExp(`## ${title}[^#]*`), "");
const message = (members) => addJson(`{ "jsonrpc": "2.0", ${members} }`);

/** By rule: documents with one defect each. */
const DEFECTS = {
  "keyword-case": [
    ban("Must Not"),
    ban("must NOT"),
    ban("SHOULD Not"),
    ban("**Must Not**"),
    ban("MUST\n  not"),
    add("This is not RECOMMENDED."),
    add("> A server SHALL not sleep."),
    add("| Rule |\n| - |\n| It MUST not sleep. |"),
    add("::: warning\nA server MUST not sleep.\n:::"),
    add('<Tabs>\n  <Tab title="a">\n    A server MUST not sleep.\n  </Tab>\n</Tabs>'),
    add("<details><summary>More</summary>\nA server MUST not sleep.\n</details>"),
  ],
  "keyword-split": [
    ban("**MUST** also not"),
    ban("**MUST** NOT"),
    ban("MUST **NOT**"),
    ban("MUSTN'T"),
    ban("MUST_NOT"),
    ban("MUST also NOT"),
  ],
  "keyword-unknown": [
    ...[
      "**MAY NOT**",
      "WILL NOT",
      "**CANNOT**",
      "MUST NEVER",
      "NEED NOT",
      "**CAN**",
      "**WILL**",
    ].map(ban),
    add("A label is NOT REQUIRED."),
    add("A label is MANDATORY."),
  ],
  "keyword-lowercase": ["Clients must never cache it.", "A label is **required** here."].map(add),
  "keyword-informative": [
    add("### Tips\n\nThis section is non-normative.\n\n#### Caches\n\nA client SHOULD keep one."),
  ],
  "bcp14-missing": [swap("BCP 14 (RFC 2119, RFC 8174)", "RFC 2219 <!-- RFC 2119 -->")],
  "requirements-missing": [
    bookmarks.replace(/\*\*[A-Z ]+\*\*/g, (keyword) => keyword.toLowerCase()),
  ],
  "identifier-missing": [swap(`- ${ID}\n`, "")],
  "identifier-format": [
    ...[
      "bookmarks",
      "com.example/book marks",
      "com.ex_ample/bookmarks",
      "1com.example/bookmarks",
      "com.example/",
      "com.example/bookmarks/v1",
      "com.example:bookmarks",
      "@example/bookmarks",
      "https://example.com/bookmarks",
    ].map((id) => swap(ID, `**Extension Identifier**: \`${id}\``)),
    swap(CLIENT, '"extensions": { "bookmarks": {} }'),
    add("A client declares `com.example.bookmarks` first."),
    add('A client sets `capabilities.extensions["bookmarks"]`.'),
    swap(`- ${ID}\n`, "\nThe extension id is `com.example.bookmarks`.\n\n"),
    edit(
      swap(`- ${ID}\n`, ""),
      "## Overview",
      "## Extension Identifier\n\n`bookmarks`\n\n## Overview",
    ),
  ],
  "identifier-mismatch": [
    ...[
      "com.example/Bookmarks",
      "com.exmaple/bookmarks",
      "org.example/bookmarks",
      "com.example/bookmarks-v2",
      "com.example/favorites",
      "com.example/book-marks",
    ].map((id) => swap(CLIENT, `"extensions": { "${id}": {} }`)),
    swap(ID, "**Extension Identifier**: `com.example/bookmark`"),
    swap(ID, "**Extension Identifier**: `com.example/bookmarks-v2`"),
    add("A client declares `com.example/bookmark` first."),
    withMetaKey("com.exampel/shelf"),
  ],
  "meta-key-format": [
    ...[
      "com.example/shelf-",
      "com.example/my shelf",
      "1com.example/shelf",
      "com..example/shelf",
      "/shelf",
      "com.example/_shelf",
      "com.example:shelf",
      "com_x.example/shelf",
    ].map(withMetaKey),
    add('The row is in `_meta["com.example/shelf/row"]`.'),
  ],
  "prefix-order": [
    withMetaKey("example.com/shelf"),
    bookmarks.replaceAll("com.example/bookmarks", "example.com/bookmarks"),
    bookmarks.replaceAll("com.example/bookmarks", "acme/bookmarks"),
  ],
  "reserved-prefix": [
    ...["dev.mcp/shelf", "com.mcp.tools/shelf", "org.modelcontextprotocol.api/shelf"].map(
      withMetaKey,
    ),
    bookmarks.replaceAll("com.example/bookmarks", "dev.mcp/bookmarks"),
    swap(
      "io.modelcontextprotocol/clientCapabilities",
      "io.modelcontextprotocol/client-capabilities",
    ),
    swap("io.modelcontextprotocol/protocolVersion", "io.modelcontextprotocl/protocolVersion"),
    swap(
      CLIENT,
      '"extensions": { "com.example/bookmarks": {}, "io.modelcontextprotocol/task": {} }',
    ),
    add("The server sets the `_meta` key `io.modelcontextprotocol/shelf`."),
  ],
  "method-mismatch": [
    swap(CREATE, '"method": "labels/create"'),
    swap(CREATE, '"method": "com.example/bookmarks/create"'),
    swap(CREATE, '"method": "create"'),
    message('"id": 9, "method": "tools/invoke"'),
    add(
      `A shelf opens with \`shelf/initialize\`:\n\n${fence('send("initialize", { protocolVersion: "2026-09-01" });', "ts")}`,
    ),
    ...[
      "bookmark/create",
      "bookmarks/craete",
      "bookmarks.create",
      "bookmarks/Create",
      "bookmarks/add",
      "bookmarks_create",
    ].map((name) => swap(CREATE, `"method": "${name}"`)),
    swap("The client sends `bookmarks/create`", "The client sends `bookmark/create`"),
    swap("`server/discover` result", "`server/discovery` result"),
    message('"id": 9, "method": "tool/call"'),
    addJson('await client.request({ method: "bookmarks/creat" });', "ts"),
    addJson("sequenceDiagram\n  C->>S: bookmark/create", "mermaid"),
    add(
      `It sends \`notifications/bookmarks/changed\`:\n\n${fence('{ "method": "bookmarks/changed" }')}`,
    ),
    add("The client then sends `list/tools`."),
    add("Under `io.modelcontextprotocol/ui`, the host sends `ui/tool-result`."),
    add("It MUST send `tools/notifications/list_changed`."),
    add("It MUST send `tools/list_changed`."),
    add("A client MAY call `tools/execute` with the label."),
    add("### Rationale\n\nThe name `bookmark/create` follows MCP's style."),
    add(`A shelf opens with \`shelf/initialize\`:\n\n${fence('send("initialize", {});', "ts")}`),
  ],
  "method-pattern": [
    ["shelf/notifications/opened", "shelf/notifications/closed", "notifications/shelf/emptied"],
    ["shelf/add-row", "shelf/drop-row", "shelf/move_row"],
    ["bookmark/delete"],
  ].map((names) => add(names.map((name) => `### \`${name}\``).join("\n\n"))),
  "name-unavailable": [
    add("A client MAY watch it with `resources/subscribe`."),
    add("It builds on `io.modelcontextprotocol/tasks`. A client MUST call `tasks/result`."),
    edit(add("A server MUST bind labels to the `Mcp-Session-Id`."), ", `2025-11-25`", ""),
    swap("`2026-07-28`, ", ""),
    edit(withMetaKey("io.modelcontextprotocol/related-task"), ", `2025-11-25`", ""),
  ],
  "refusal-code": [
    "A server MUST answer a client that has not declared the extension with `-32601`.",
    "If the client did not declare the extension, the server MUST reject the request.",
    "| Case | Code |\n| - | - |\n| The client has not declared the extension | `-32600` |",
  ].map(add),
  "section-number": [
    "### 1.1 Rows\n\n### 1.1 Labels",
    "### 1. Rows\n\n#### 2.1 Labels",
    "### 1.1 Rows\n\n### 1.3 Labels",
  ].map(add),
  "dead-reference": [
    "### 1.1 Rows\n\nSee §1.2.",
    "### 1.1 Rows\n\nSections 1.1 and 4 say more.",
    'See the "Limits" section.',
    "See Section 4.2.",
    "### Appendix A: Rows\n\nAppendix B has more.",
  ].map(add),
  "dead-link": [add("See [the limits][limits].")],
  "marker-broken": [
    '[//]: # "mcp-extension:begin fields ClientSettings"',
    '[//]: # "mcp-extension:end"',
    '[//]: # "mcp-extension:ned"',
  ].map(add),
  "field-mismatch": [
    add("The result has a `bookmark_id`."),
    add(
      `The sum is in \`receipt.totals.net\`.\n\n${fence('{ "receipt": { "totals": { "sum": 1 } } }')}`,
    ),
    swap('"uri":', '"href":'),
    swap('"maxLabels": 50', '"maxLabel": 50'),
    swap('"maxLabels": 50', '"MaxLabels": 50'),
    swap("| `maxLabels`", "| `max_labels`"),
    swap('"label": "tulips"', '"lable": "tulips"'),
    add("The server refuses more than `max_labels` of them."),
  ],
  "json-syntax": [
    addJson('HTTP/1.1 200 OK\n\n{\n  "a": 1\n  "b": 2\n}', "http"),
    ...[
      '{ "a": 1',
      '{ "a": 1 } }',
      '{ "a": [1 }',
      "{ 'a': 1 }",
      "{ a: 1 }",
      '{ "a": True }',
      '{ "a" 1 }',
      '{ "a": }',
      '{ "a": 1,, "b": 2 }',
      '{ "a": tulips }',
      '{ "a": 01 }',
      '{ "a": "\\d" }',
      "{ “a”: 1 }",
      '{ "a": "say "hi"" }',
      '{ "a": 1; "b": 2 }',
      '{ "a" = 1 }',
      '{ "a": 1, "a": 2 }',
      '"a": { "b": 1 } }',
      '{ "a": undefined }',
      '["a" "b"]',
    ].map((json) => addJson(json)),
    addJson('{\n  // a note\n  "a": 1\n  "b": 2\n}', "jsonc"),
    add('> ```json\n> { "a": 1\n> ```'),
    add('<Steps>\n  <Step>\n    ```json title="a"\n    { "a": 1\n    ```\n  </Step>\n</Steps>'),
    add(`If the label is invalid, the server answers:\n\n${fence('{ "a": 1')}`),
  ],
  "jsonrpc-shape": [
    addJson('{ "jsonRpc": "2.0", "id": 3, "method": "tools/list" }'),
    addJson('[{ "jsonrpc": "2.0", "id": 3, "method": "tools/list" }]'),
    swap('"jsonrpc": "2.0"', '"jsonrpc": "1.0"'),
    swap('"jsonrpc": "2.0"', '"jsonrpc": 2.0'),
    swap('"id": 7,\n  "method"', '"id": null,\n  "method"'),
    swap('"id": 7,\n  "method"', '"method"'),
    swap('"id": 7,\n  "result"', '"result"'),
    swap('"id": 8,', '"id": 8, "result": { "resultType": "complete" },'),
    swap(', "message": "Label taken"', ""),
    swap('"code": 4101', '"code": "4101"'),
    swap('"params": {\n    "uri"', '"parameters": {\n    "uri"'),
    message('"id": 9, "method": "notifications/progress"'),
    message('"id": 9, "method": "bookmarks/create", "params": ["a"]'),
    message('"id": 9, "result": true'),
    message('"id": 9, "error": "Label taken"'),
    message('"id": 9, "resultType": "complete", "result": {}'),
    addJson(
      '{ "jsonrpc": "2.0", "id": 20, "method": "tools/list" }\n{ "jsonrpc": "2.0", "id": 21, "result": {} }',
    ),
  ],
  "example-revision": [
    edit(
      addJson(
        ['"resultType": "complete"', '"resultType": "complete"', ""]
          .map((type) => `{ "jsonrpc": "2.0", "id": 9, "result": { ${type} } }`)
          .join("\n"),
      ),
      "`2026-07-28`, `2025-11-25`",
      "any",
    ).replace(/### Revision 2025[^#]*/, ""),
    swap('"resultType": "complete",\n    "bookmarkId"', '"bookmarkId"'),
    swap('"resultType": "complete",\n    "supported', '"supported'),
    swap('"resultType": "complete"', '"resultType": "completed"'),
    swap('"resultType": "complete"', '"resultType": "success"'),
    swap('"protocolVersion": "2025-11-25"', '"protocolVersion": "2026-07-28"'),
    swap('protocolVersion": "2026-07-28"', 'protocolVersion": "2025-11-25"'),
  ],
  "example-table-mismatch": [
    add("| Param | Type |\n| - | - |\n| `uri` | string |\n| `label` | integer |"),
    swap('"maxLabels": 50', '"maxLabels": 2.5'),
    swap('"maxLabels": 50', '"maxLabels": true'),
    swap('"maxLabels": 50', '"maxLabels": 50, "shared": true'),
    swap("| integer |", "| string |"),
    swap("| integer |", '| `"few"` \\| `"many"` |'),
    swap(
      "| No       | Most bookmarks that one caller can store. |",
      "| No | Most. |\n| `region` | string | Yes | Where. |",
    ),
    add("| Field | Type |\n| - | - |\n| `bookmarkId` | integer |"),
  ],
  "error-code-range": [
    add("A server MUST return `-32010` rather than a result."),
    add("If the label would not fit, or is too old, the server MUST return `-32010`."),
    add("The server returns `-32010` when the shelf is closed."),
    add("The server MUST treat it as a failure and return `-32010`."),
    add("Code `-32010` is used to refuse a label."),
    add("### Label History\n\nA full log gives `-32010`."),
    add("This extension reserves the error codes `-32040` to `-32049`."),
    addError("| `-32010` | Label reserved | An administrator has reserved it. |"),
    ...[-32000, -32019, -32023, -32050, -32099, -32100, -32604, -32768, "−32010"].map((code) =>
      addError(`| \`${code}\` | Shelf full | Too many. |`),
    ),
    addError("| `-32002` | Shelf full | Too many. |"),
    swap('"code": 4101', '"code": -32005'),
    add("If the shelf is not open, the server **MUST** return `-32010`."),
    addJson("const SHELF_FULL = -32011;", "ts"),
    add(
      "A server that needs the extension **MUST** answer `-32003` if the client did not declare it.",
    ),
  ],
  "error-code-stale": [
    add(
      "A server MUST answer the original request with `-32003` (Missing required client capability).",
    ),
    addError("| `-32002` | Resource not found | The `uri` names nothing. |"),
    addError("| `-32042` | URL elicitation required | The user has to sign in. |"),
    addError("| `-32004` | Unsupported protocol version | Too new. |"),
    addJson(
      '{ "error": { "code": -32003, "message": "No", "data": { "requiredCapabilities": {} } } }',
    ),
  ],
  "error-code-meaning": [
    addError("| `4101` | Shelf full | Too many. |"),
    addError("| `-32601` | Bookmark not found | No such label. |"),
    addError("| `-32021` | Payment required | No credit. |"),
    addError("| `-32022` | Version conflict | It has changed. |"),
    ...[-32021, -32020, -32022, -32601, -32700, -32603, -32602, -32600].map((code) =>
      addError(`| \`${code}\` | Shelf full | The caller has too many labels. |`),
    ),
    swap("| `-32602` |", "| `-32601` |"),
    swap('"code": 4101', '"code": 4102'),
    swap('"code": 4101', '"code": -32602'),
    swap('4101, "message": "Label taken"', '4290, "message": "Slow down"'),
    add("The server returns `-32600` (Invalid params)."),
    add("The server returns `ShelfFull` (`-32020`)."),
    add("- `-32601`: Shelf full"),
    add("A server MUST answer a call of an unknown tool with `-32601` (Method not found)."),
  ],
  "negotiation-revision": [
    bookmarks
      .replace(/### Revision 2026[\s\S]*?(?=### Revision 2025)/, "")
      .replace(/- \*\*Protocol.*/, ""),
    bookmarks
      .replace(/### Revision 2026[\s\S]*?(?=### Revision 2025)/, "")
      .replace(/- \*\*Protocol.*/, "\nThis extension targets MCP 2026-07-28."),
    bookmarks.replace(/## Capability Negotiation[\s\S]*?(?=## Settings)/, ""),
  ],
  "negotiation-placement": [
    bookmarks.replace(/"extensions": \{ "com.example\/bookmarks": (\{.*\}) \}/g, '"bookmarks": $1'),
    swap(SERVER, SERVER.replace("extensions", "experimental")),
    swap(SERVER, SERVER.replace("extensions", "extension")),
    swap(SERVER, '"com.example/bookmarks": { "maxLabels": 50 }'),
    swap(CLIENT, '"com.example/bookmarks": {}'),
    swap('"io.modelcontextprotocol/clientCapabilities"', '"clientCapabilities"'),
    message(`"id": 9, "method": "tools/list", "params": { "_meta": { ${CLIENT} } }`),
    message(`"id": 9, "method": "tools/list", "params": { "capabilities": { ${CLIENT} } }`),
    add('A server sets `capabilities.experimental["com.example/bookmarks"]`.'),
  ],
  "settings-not-object": [
    ...["null", "[]", '"1.0"', "1", "false"].map((value) =>
      swap(CLIENT, CLIENT.replace("{}", value)),
    ),
    swap(CLIENT, '"extensions": ["com.example/bookmarks"]'),
  ],
  "fallback-missing": [bookmarks.replace(/(?<=## Fallback Behavior\n)[^#]*/, "\n")],
  "security-missing": [
    without("Security"),
    bookmarks.replace(/(?<=## Security Considerations\n)[^#]*/, ""),
  ],
  "compatibility-missing": [without("Backward")],
  placeholder: [
    "This section will be written later.",
    "TBD",
    "> **Note**: The limit is TBD.",
    "The limit is TBD.",
    "FIXME: say more",
    "To be written.",
    "Lorem ipsum dolor.",
    "[Describe the limits here]",
    "See {{name}}.",
    "_Coming soon_",
  ].map(add),
  "dead-anchor": [
    add('See <a href="#limits">the limits</a>.'),
    ...["#Errors", "#errors-1", "#bookmarks-create", "#bookmarks/create"].map((anchor) =>
      swap("#errors", anchor),
    ),
    add("See [limits].\n\n[limits]: #limits"),
    add("**Limits**\n\nSee [above](#limits)."),
  ],
  "fence-unclosed": [
    add(`\`\`\`json\n{}\n\nA server MUST wait.\n\n${fence("{}")}`),
    `${bookmarks}\n~~~text\nsketch\n\n## Appendix\n`,
  ],
  "sep-title": [inSep("SEP-0000: ", ""), inSep("SEP-0000:", "SEP-0000"), inSep("0000", "XYZ")],
  "sep-header": [
    inSep("**Status**:", "**Status:**"),
    inSep("- **Type**", "* **Type**"),
    inSep("**Author(s)**", "**Authors**"),
    inSep("- **Created**: 2026-09-01\n", ""),
    inSep("2026-09-01", "September 1, 2026"),
    inSep("- **Sponsor**: None (seeking sponsor)\n", ""),
    inSep("- **Status**: Draft", "Status: Draft\n"),
  ],
  "sep-status": [
    inSep("Draft", "Proposed"),
    inSep("Draft", "In Review"),
    inSep("Extensions Track", "Extension"),
    inSep("Extensions Track", "Standards Track"),
  ],
  "sep-sections": [
    inSep("## Motivation", ""),
    inSep("## Security Implications", ""),
    inSep("It is small.", ""),
    inSep("It is small.", "Small."),
    inSep("## Abstract", "## 1. Abstract"),
  ],
  "sep-extensions-track": [
    inSep("- **Working Group**: Storage\n", ""),
    inSep("Storage", "None"),
    inSep("See [the prototype]", "It will be built in [our repository]"),
    inSep("- **Extension Maintainers**: @test\n", ""),
    inSep("See [the prototype](https://example.com/bookmarks).", "None yet."),
    inSep("See [the prototype](https://example.com/bookmarks).", "It will have:\n\n- An SDK"),
  ],
  "unknown-rule": [
    add("<!-- mcp-extension-ignore no-such-rule -->"),
    add("{/* mcp-extension-ignore */}"),
  ],
};

describe.each(Object.entries(DEFECTS))("%s", (rule, documents) => {
  it.each(documents)("alone reports defect %#", async (text) => {
    const { findings } = await lintSpec(text);
    expect([...new Set(findings.map((finding) => finding.rule))]).toEqual([rule]);
  });
});

const samples = readCase("spec-lint.jsonl")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

it.each(samples)("gives $expect for $id", async ({ find, replace, expect: verdict }) => {
  const { findings } = await lintSpec(swap(find, replace));
  expect(findings.some(({ severity }) => severity !== "info")).toBe(verdict === "flag");
});

describe("one cause", () => {
  it("is one finding, at its most severe place, with the others listed", async () => {
    const text = add("A full shelf gives `-32010`.\n\nA server MUST then return `-32010`.");
    expect((await lintSpec(text, { file: "a.md" })).findings).toMatchObject([
      { severity: "error", line: 105, also: [{ file: "a.md", line: 103, column: 21 }] },
    ]);
  });

  it("is not shared by two names", async () => {
    const { findings } = await lintSpec(add("A server MUST return `-32010` or `-32500`."));
    expect(findings.map(({ severity, also }) => [severity, also])).toEqual([
      ["error", undefined],
      ["warning", undefined],
    ]);
  });

  it("is one finding in a schema too", () => {
    const closed = { properties: { a: {} }, additionalProperties: false };
    const text = JSON.stringify({ $defs: { A: closed, B: closed, C: closed } });
    expect(checkSchema({ name: "s.json", text }).findings).toMatchObject([
      { pointer: "/$defs/A/additionalProperties", also: [{ file: "s.json" }, { file: "s.json" }] },
    ]);
  });
});

it.each([
  ["seps/bookmarks.md", "error"],
  ["seps/0000-bookmarks.mdx", "error"],
  ["seps/1234-bookmarks.md", "error"],
  ["proposal.md", "warning"],
])("finds fault with the SEP file name %s", async (file, severity) => {
  expect((await lintSpec(sep, { file })).findings).toMatchObject([
    { rule: "sep-file-name", severity, file },
  ]);
});

it("stops a rule at 1000 findings, and says so", async () => {
  const { findings } = await lintSpec(add("It MAY NOT sleep. ".repeat(1001)));
  expect(findings).toHaveLength(1000);
  expect(findings.at(-1).message).toMatch(/stops here/);
});

it("gives the same findings however the file was saved", async () => {
  const text = edit(ban("MUST not"), '"maxLabels": 50', '"maxLabels": "50"');
  const { findings } = await lintSpec(text);
  expect(findings.map(({ line, column }) => [line, column])).toEqual([
    [47, 63],
    [88, 3],
  ]);
  for (const saved of [
    text.replaceAll("\n", "\r\n"),
    text.replaceAll("\n", "\r"),
    `\uFEFF${text}`,
    text.trimEnd(),
  ]) {
    expect((await lintSpec(saved)).findings).toEqual(findings);
  }
  expect((await lintSpec(`---\ntitle: MAY NOT\n---\n${text}`)).findings).toEqual(
    findings.map((finding) => ({ ...finding, line: finding.line + 3 })),
  );
});
