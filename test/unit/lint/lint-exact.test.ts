import { describe, expect, it } from "vitest";
import { lintSpec } from "../../../src/lint/lint-spec.js";
import { add, addJson, bookmarks, edit, fence, sep } from "./bookmarks.js";

async function found(text, file = "spec.md") {
  const { findings } = await lintSpec(text, { file });
  return findings.map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`);
}

const only = (start, part = "") => [
  expect.toSatisfy((line) => line?.startsWith(start) && line.includes(part)),
];
const addValue = (value) => addJson(JSON.stringify(value, null, 2));
const ofRule = async (rule, ...input) =>
  (await found(...input)).filter((line) => line.includes(` ${rule}:`));

describe("TypeScript", () => {
  const inShelf = (member) => `interface Shelf {\n  ${member}\n  row: number;\n}`;

  it.each([
    [inShelf("kind: “shelf”;"), "quotation mark"],
    [inShelf("kind: ‘shelf’;"), "quotation mark"],
    [inShelf('kind: "shelf;'), "never closed"],
    [inShelf("/** The kind."), "never closed"],
    [inShelf("place: { aisle: string;"), "never closed"],
    [inShelf("rows: string[;"), "`[` is never closed"],
    [`${inShelf("")}\n}`, "closes nothing"],
    ["const shelf = open({ row: 2 };", "`(` is never closed"],
    [inShelf("kind string;"), "`kind string;`"],
    [inShelf("kind: ;"), "`kind: ;`"],
    [inShelf("kind:: string;"), "does not parse"],
    [inShelf("kind = string;"), "does not parse"],
    [inShelf("kind: string width: number;"), "does not parse"],
    [inShelf("sizes: Record<string, number;"), "does not parse"],
    [inShelf("place: { aisle string }[];"), "does not parse"],
    ['type Order = "newest" "oldest";', "does not parse"],
    ['type Order = "newest" | ;', "does not parse"],
    ["interface Shelf extends {\n  row: number;\n}", "does not parse"],
    ["interface Shelf = {\n  row: number;\n}", "does not parse"],
  ])("does not parse: %j", async (code, part) => {
    expect(await found(addJson(code, "ts"))).toEqual(only("warning typescript-syntax", part));
  });

  it.each([
    inShelf("..."),
    inShelf("... the shelf's other fields"),
    inShelf("kind: ...;"),
    inShelf('kind: "a" | "b" | …;'),
    inShelf("kind: <a short name>;"),
    inShelf("kind: /* see below */;"),
    inShelf("+ kind: string;"),
    inShelf("kind;"),
    inShelf("kind?;"),
    inShelf("// a “shelf” (see above"),
    inShelf('kind: "a “shelf” (";'),
    inShelf("get size(): number;"),
    inShelf("find<T>(label: T): Promise<T>;"),
    inShelf("make: <T>(label: T) => T;"),
    inShelf("size: 10n;"),
    "interface Shelf {\n  row: number;\n  ...",
    "interface Shelf {\n  row: number;\n  // ...",
    "type Item<T> = T extends Array<infer U> ? U : never;",
    'type Other = import("./other").Other;',
    "label?: string;\nrow: number;",
    "const open = text.replace(/[('\"]/g, `it's (`);",
    "const isOpen = isNew || /^[(<]/.test(text);",
    "const view = <p>It's here :)</p>;",
  ])("is fine: %j", async (code) => {
    expect(await ofRule("typescript-syntax", addJson(code, "ts"))).toEqual([]);
  });

  it("is not expected of other blocks", async () => {
    expect(await found(addJson(inShelf("kind: “shelf”;"), "text"))).toEqual([]);
  });
});

describe("a repeated section", () => {
  const rows = (text) => `### Rows\n\n${text}\n\n#### Depth\n\nOne book.\n\n`;

  it("is reported once, however its lines are wrapped", async () => {
    const text = `${bookmarks}\n${rows("There are nine.")}${rows("There\nare nine.")}`;
    expect(await found(text)).toEqual(only("warning section-repeated", '"Rows"'));
  });

  it("is found beside a rule between the sections", async () => {
    const text = `${bookmarks}\n${rows("There are nine.")}---\n\n${rows("There are nine.")}`;
    expect(await found(text)).toEqual(only("warning section-repeated"));
  });

  it("is none if only the title is the same, or if each is in a tab of its own", async () => {
    expect(await found(`${bookmarks}\n${rows("Nine.")}${rows("Level.")}`)).toEqual([]);
    const tab = (title) =>
      `<Tab title="${title}">\n\n${rows("Nine.")}### In ${title}\n\n</Tab>\n\n`;
    expect(await found(`${bookmarks}\n${tab("Go")}${tab("Rust")}`)).toEqual([]);
  });

  it("is fine under another heading", async () => {
    const text = `${bookmarks}\n${rows("There are nine.")}## Cases\n\n${rows("There are nine.")}`;
    expect(await found(text)).toEqual([]);
  });
});

describe("a name", () => {
  const defining = (method, id) =>
    `${bookmarks}\n## \`${method}\`\n\n${fence(JSON.stringify({ jsonrpc: "2.0", id, method }))}\n\n`;

  it("of a notification needs all of its segments in a requirement", async () => {
    const text = defining("bell/notifications/rung");
    expect(await found(`${text}A client MUST wait for \`bell/rung\`.`)).toEqual(
      only("warning method-mismatch", "`bell/notifications/rung`"),
    );
    expect(await found(`${text}A client MUST wait for the \`bell/rung\` notification.`)).toEqual(
      [],
    );
  });

  it("in the document's own namespace needs a definition", async () => {
    const text = `${defining("bell/ring", 7)}A client MUST call \`bell/silence\` first.`;
    expect(await ofRule("method-mismatch", text)).toEqual(only("warning", "does not define"));
    expect(await ofRule("method-mismatch", `${text}\n\n## \`bell/silence\``)).toEqual([]);
  });

  it.each(["com.example.shelf", "com_example_shelf", "io.modelcontextprotocol.logLevel"])(
    "of a `_meta` key has lost its slash in %s",
    async (key) => {
      expect(await found(addValue({ _meta: { [key]: "spring" } }))).toEqual(
        only("warning meta-key-prefix", "has no slash"),
      );
    },
  );

  it.each(["shelves/find", "find shelf", "shelves:find", "a".repeat(129)])(
    "is not for a tool: %s",
    async (name) => {
      const call = { method: "tools/call", params: { name } };
      for (const value of [{ name, inputSchema: { type: "object" } }, call])
        expect(await found(addValue(value))).toEqual(only("warning tool-name"));
    },
  );

  it.each(["shelves.find-v2_A", "<tool name>", "{name}", "..."])(
    "suits a tool: %s",
    async (name) => {
      expect(await found(addValue({ name, inputSchema: { type: "object" } }))).toEqual([]);
    },
  );
});

describe("a request's envelope", () => {
  const VERSION = '"io.modelcontextprotocol/protocolVersion": "2026-07-28"';
  const CAPABILITIES = '"io.modelcontextprotocol/clientCapabilities": {}';
  const withMeta = (meta) =>
    addJson(
      `{ "jsonrpc": "2.0", "id": 70, "method": "tools/list", "params": { "_meta": { ${meta} } } }`,
    );

  it.each([
    [VERSION, "clientCapabilities"],
    [CAPABILITIES, "protocolVersion"],
  ])("is not whole with %s", async (meta, lacking) => {
    expect(await found(withMeta(meta))).toEqual(only("warning request-envelope", lacking));
  });

  it.each([`${VERSION}, ${CAPABILITIES}`, `${VERSION}, ...`, '"progressToken": 1'])(
    "is whole, abridged or left out with %s",
    async (meta) => {
      expect(await found(withMeta(meta))).toEqual([]);
    },
  );
});

describe("the settings of MCP Apps", () => {
  const tool = (ui) => ({ name: "map", inputSchema: { type: "object" }, _meta: { ui } });
  const resource = (ui) => ({ name: "map", uri: "ui://shelves/map.html", _meta: { ui } });

  it.each([
    tool({ csp: {} }),
    tool({ prefersBorder: true }),
    resource({ visibility: ["app"] }),
    { _meta: { ui: { resourceUri: "ui://shelves/map.html", permissions: {} } } },
  ])("are misplaced in %j", async (value) => {
    expect(await found(addValue(value))).toEqual(only("warning apps-meta-placement"));
  });

  it.each([tool({ visibility: ["app"] }), resource({ csp: {} }), { _meta: { ui: { csp: {} } } }])(
    "are in place in %j",
    async (value) => {
      expect(await found(addValue(value))).toEqual([]);
    },
  );
});

describe("a message without an id", () => {
  const below = (text) =>
    `${bookmarks}\n## Pieces\n\n${text}\n\nThey come in order.\n\n${fence('{ "jsonrpc": "2.0", "method": "rooms/chunk" }')}`;

  it.each([
    "| Method | Type |\n| - | - |\n| `rooms/chunk` | Notification |",
    "| Notification | Sender |\n| - | - |\n| rooms/chunk | Server |",
    "- `rooms/chunk` (Server → Client, Notification): a piece.",
    "`rooms/chunk` is a notification.",
    "The server sends the notification `rooms/chunk`.",
  ])("is a notification after %j", async (text) => {
    expect(await ofRule("jsonrpc-shape", below(text))).toEqual([]);
  });

  it.each([
    "| Method | Type |\n| - | - |\n| `rooms/chunk` | Request |\n| `rooms/end` | Notification |",
    "`rooms/chunk` makes the server send a notification.",
  ])("is a request after %j", async (text) => {
    expect(await ofRule("jsonrpc-shape", below(text))).toEqual(only("warning", "no `id`"));
  });
});

describe("kramdown and Python-Markdown", () => {
  it.each([
    "## Every shelf {#all}",
    "## Every shelf { #all }",
    "## Every shelf {: #all .wide }",
    "## Every shelf { .wide #all }",
    '## Every shelf {: id="all" }',
    "## Every shelf\n{: #all}",
    'Every shelf.\n{: anchor="all"}',
    "[](){#all}",
    "## 7. All\n\n## Rows {#r}",
  ])("set an anchor with %j", async (text) => {
    const linking = (href) => `${bookmarks}\n${text}\n\nSee [the list](${href}).`;
    expect(await found(linking("#all"))).toEqual([]);
    expect(await found(linking("#wide"))).toEqual(only("error dead-anchor"));
  });

  it("set none in code", async () => {
    expect(await found(add("Write `{#all}` for [this](#all)."))).toEqual(only("error dead-anchor"));
  });

  it.each(["---", "--- abstract"])("cite what is declared above %s", async (end) => {
    const citing = (key) =>
      `---\nnormative:\n  OpenID.Core:\n    title: OpenID\n${end}\n\n${add(`See {{${key}}}.`)}\n## Odd rows {#odd}\n`;
    for (const key of ["OpenID.Core", "RFC3339", "odd"])
      expect(await found(citing(key))).toEqual([]);
    for (const key of ["vendor", "title"])
      expect(await found(citing(key))).toEqual(only("warning placeholder"));
  });
});

describe("a SEP", () => {
  const FILE = "seps/0000-bookmarks.md";
  const core = `${edit(sep, "Extensions Track", "Standards Track").replace(/^.*Extension Identifier.*\n/m, "")}\nA result has \`shelf\`.\n\n${fence('{ "_meta": { "shelf": 2 } }')}\n`;
  const saying = (abstract) => edit(core, "Labels for resources.", abstract);
  const rulesOf = async (text) => (await found(text, FILE)).map((line) => line.split(/[ :]/)[1]);

  it.each([
    saying("This SEP proposes Bookmarks, an optional MCP extension for labels."),
    saying("We define an opt-in extension that labels resources."),
    saying("This proposal introduces an extension that labels resources."),
    saying("This extension labels resources."),
    edit(core, ": Bookmarks", ": Bookmarks Extension"),
  ])("that calls itself an extension is held to their rules, case %#", async (text) => {
    expect(await rulesOf(text)).toEqual(expect.arrayContaining(["sep-status", "meta-key-prefix"]));
  });

  it("is not told to change its type on its wording alone", async () => {
    const { findings } = await lintSpec(saying("This extension labels resources."), { file: FILE });
    expect(findings.find(({ rule }) => rule === "sep-status")?.hint).toMatch(/^If it leaves/);
  });

  it.each([
    "This SEP proposes an extension of `resources/list`.",
    "This SEP proposes labels in the core, rather than an optional extension.",
    "This SEP adds labels for the MCP Apps extension.",
    "This SEP defines an optional extension mechanism.",
    "This SEP introduces `x-label`, a JSON Schema extension keyword.",
  ])("is for the core protocol if it says: %s", async (abstract) => {
    expect(await rulesOf(saying(abstract))).toEqual([]);
  });

  it("has its sections also under first-level headings", async () => {
    const text = sep.replace(/^## (?!Abstract)/gm, "# ");
    expect(await found(text, FILE)).toEqual([]);
    expect(await found(sep.replace(/^## /gm, "# "), FILE)).toEqual(
      only("warning sep-sections", "MCP's site"),
    );
  });
});
