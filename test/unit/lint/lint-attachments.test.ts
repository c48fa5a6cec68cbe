import { describe, expect, it } from "vitest";
import { lintSpec } from "../../../src/lint/lint-spec.js";
import { fence } from "./bookmarks.js";

const ID = "com.example/shelves";
const json = (value) => fence(JSON.stringify(value));
const request = (method, params = {}) => json({ jsonrpc: "2.0", id: 1, method, params });
const answer = (result) => json({ jsonrpc: "2.0", id: 1, result });
const exchange = (method, params, result) => `${request(method, params)}\n\n${answer(result)}`;

async function lint(example, definition, rules = /^(?:example-|field-mismatch)/) {
  const text = `# Shelves\n\n- **Extension Identifier**: \`${ID}\`\n\n## Specification\n\nA server MAY offer shelves.\n\n${example}`;
  const { findings } = await lintSpec(text, {
    schema: { $defs: { ClientSettings: { type: "object" }, Cost: definition } },
  });
  return findings
    .filter(({ rule }) => rules.test(rule))
    .map(({ severity, message }) => `${severity}: ${message}`);
}

const uri = "file:///a";
const tool = { name: "sort", inputSchema: { type: "object" } };
const block = { type: "text", text: "Done" };
const call = { name: "sort" };
const on = (object) => ({ on: [object] });

/** Each with an example, in which `own` holds the extension's value. */
const PLACES = [
  [
    "a listed tool",
    on("Tool"),
    (own) => exchange("tools/list", {}, { tools: [{ ...tool, ...own }] }),
  ],
  ["a list without its request", on("Tool"), (own) => answer({ tools: [{ ...tool, ...own }] })],
  ["a list without its message", on("Tool"), (own) => json({ tools: [{ ...tool, ...own }] })],
  ["a tool alone", on("Tool"), (own) => json({ ...tool, ...own })],
  ["a resource alone", on("Resource"), (own) => json({ uri, name: "a", ...own })],
  [
    "a template alone",
    on("ResourceTemplate"),
    (own) => json({ uriTemplate: uri, name: "a", ...own }),
  ],
  ["a prompt alone", on("Prompt"), (own) => json({ name: "a", arguments: [], ...own })],
  ["a block alone", on("ContentBlock"), (own) => json({ ...block, ...own })],
  [
    "a tool's block",
    on("ContentBlock"),
    (own) => exchange("tools/call", call, { content: [{ ...block, ...own }] }),
  ],
  [
    "a prompt's block",
    on("ContentBlock"),
    (own) =>
      exchange("prompts/get", call, {
        messages: [{ role: "user", content: { ...block, ...own } }],
      }),
  ],
  [
    "a resource's contents",
    on("ResourceContents"),
    (own) => exchange("resources/read", { uri }, { contents: [{ uri, text: "", ...own }] }),
  ],
  [
    "params",
    { on: ["tools/call"], in: "request" },
    (own) => request("tools/call", { ...call, ...own }),
  ],
  [
    "a result",
    { on: ["tools/call"], in: "result" },
    (own) => exchange("tools/call", call, { content: [], ...own }),
  ],
];

describe.each([
  ["meta", {}, (value) => ({ _meta: { [ID]: value } })],
  ["member", { name: "cost" }, (value) => ({ cost: value })],
])("x-mcp-%s", (kind, name, holding) => {
  const cost = (place, required = false) => ({
    [`x-mcp-${kind}`]: { ...name, ...place, required },
    type: "number",
  });

  it.each(PLACES)("is held to its definition on %s", async (_, place, show) => {
    expect(await lint(show(holding(2)), cost(place, true))).toEqual([]);
    expect(await lint(show({}), cost(place))).toEqual([]);
    expect(await lint(show(holding("2")), cost(place))).toEqual([
      expect.stringMatching(/^error: The example does not fit `Cost`/),
    ]);
    expect(await lint(show({}), cost(place, true))).toEqual([
      expect.stringMatching(/^error: .* but `Cost` is required there/),
    ]);
  });

  it.each([
    ["a prompt without arguments", on("Prompt"), { name: "a", description: "b" }],
    ["params alone", { on: ["tools/call"], in: "request" }, { name: "a", arguments: {} }],
  ])("is held to its definition, but not demanded, on %s", async (_, place, object) => {
    const lintWith = (own) => lint(json({ ...object, ...own }), cost(place, true));
    expect([await lintWith(holding(2)), await lintWith({})]).toEqual([[], []]);
    expect(await lintWith(holding("2"))).toEqual([
      expect.stringMatching(/^error: The example does not fit `Cost`/),
    ]);
    expect(await lintWith({ shelf: 1, ...holding("2") })).toEqual([]);
  });

  const undeclared = { _meta: { "io.modelcontextprotocol/clientCapabilities": {} } };
  const refusal = json({ jsonrpc: "2.0", id: 1, error: { code: -32602, message: "Invalid" } });
  const inRequest = { on: ["tools/call"], in: "request" };
  it.each([
    ["an abridged tool", on("Tool"), fence('{ "name": "a", "inputSchema": {}, ... }')],
    ["another object", on("Prompt"), json({ ...tool, ...holding("2") })],
    [
      "a client without the extension",
      on("Tool"),
      exchange("tools/list", undeclared, { tools: [tool] }),
    ],
    ["an own method's result", on("Tool"), exchange("shelves/list", {}, { tools: [tool] })],
    ["a refused request", inRequest, `${request("tools/call", call)}\n\n${refusal}`],
    [
      "a request for input",
      { ...inRequest, in: "result" },
      exchange("tools/call", call, { resultType: "input_required", requestState: "a" }),
    ],
  ])("is not asked of %s", async (_, place, example) => {
    expect(await lint(example, cost(place, true), /^example-invalid/)).toEqual([]);
  });
});

it("does not take a declared member for a misspelled one of core", async () => {
  const example = json({ ...tool, titles: ["a"] });
  const titles = { "x-mcp-member": { name: "titles", on: ["Tool"] }, type: "array" };
  expect(await lint(example, { type: "array" })).toEqual([expect.stringContaining("`title`")]);
  expect(await lint(example, titles)).toEqual([]);
});

it("warns of what an example adds to subscriptions/listen", async () => {
  const params = { _meta: {}, since: 1, notifications: { toolsListChanged: true, shelves: [] } };
  expect(await lint(request("subscriptions/listen", params), {}, /^listen-/)).toEqual([
    expect.stringMatching(/^warning: The example adds `since`/),
    expect.stringMatching(/^warning: The example adds `shelves`/),
  ]);
});

it("validates a member inside `annotations`", async () => {
  const definition = {
    "x-mcp-member": { name: "annotations.cost", on: ["Tool"], required: true },
    type: "integer",
  };
  const lintTool = (own) => lint(json({ ...tool, ...own }), definition);
  expect(await lintTool({ annotations: { cost: 1 } })).toEqual([]);
  for (const own of [{ annotations: { cost: "high" } }, { annotations: {} }, { cost: 1 }]) {
    expect(await lintTool(own)).toEqual([expect.stringMatching(/^error: .*Cost/)]);
  }
});
