import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { codeBlockRules } from "../../../src/compare/code-blocks/rules.js";
import { diffSpecs } from "../../../src/compare/requirements/diff.js";

const block = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;
const json = (code) => block("json", code);
const ts = (code) => block("ts", code);
const spec = (...parts) =>
  `${["# Shelves", "## Listing", "A server MUST answer `shelves/list`.", ...parts].join("\n\n")}\n`;
const findingsOf = (old, now, options?) => diffSpecs(spec(old), spec(now), options).findings;
const linesOf = (old, now, options?) =>
  findingsOf(old, now, options).map(({ severity, message }) => `${severity}: ${message}`);
const rulesOf = (old, now) => findingsOf(old, now).map((each) => `${each.severity} ${each.rule}`);

it.each(codeBlockRules)("the examples of $id hold", ({ id, severity, example }) => {
  expect(diffSpecs(example.before, example.bad).findings).toMatchObject([{ rule: id, severity }]);
  expect(diffSpecs(example.before, example.good).findings).toEqual([]);
});

describe("a JSON example", () => {
  it.each([
    ['{ "a": [{ "b": 7 }] }', '{ "a": { "b": 7 } }', "`a` is an object instead of an array"],
    ['{ "a": [{ "b": 7 }] }', '{ "a": [{ "b": "7" }] }', "`a[].b` is a string instead of a number"],
    ['{ "a": 1, "b": { "c": 2 } }', '{ "a": 1 }', "`b` is gone"],
    ['{ "a": 1, ... }', '{ "a": 2, "b": null, ... }', "`b` is new and `a` is `2` instead of `1`"],
    ['{ "a": [1] }', '{ "a": [1, 2] }', "`a[]` is `1, 2` instead of `1`"],
    ['{ "a": <uri> }', '{ "a": <url> }', "`a` is `<url>` instead of `<uri>`"],
    [
      '{ "a": 1, "b": 2 }',
      '{ "a": 2, "b": 1 }',
      "`a` is `2` instead of `1` and `b` is `1` instead of `2`",
    ],
    ['["full"]', '["MUST wait"]', '`[]` is `"MUST wait"` instead of `"full"`'],
    ['"a": "x y"', '"a": "x  y"', '`a` is `"x  y"` instead of `"x y"`'],
  ])("names what differs between %s and %s", (old, now, how) => {
    expect(linesOf(json(old), json(now))).toEqual([`warning: An example changed: ${how}.`]);
  });

  it.each([
    ['"ttl": 1', '"task": { "ttl": 1 }', "error"],
    ['"ttl": 1', '"ttl": "1"', "error"],
    ['"ttl": 1', '"ttl": null', "warning"],
    ['"ttl": 1, "more": 2', '"ttl": 1', "warning"],
    ['"data": { "ttl": 1 }', '"data": { "ttl": "1" }', "warning"],
  ])("of a message, from %s to %s, is of severity %s", (old, now, severity) => {
    const result = (members) => json(`{ "jsonrpc": "2.0", "id": 1, "result": { ${members} } }`);
    expect(rulesOf(result(old), result(now))).toEqual([`${severity} example-changed`]);
  });

  it("is read after HTTP headers too", () => {
    const http = (value) => block("http", `POST /mcp\n\n{ "ttl": ${value} }`);
    expect(linesOf(http("30"), http("true"))).toEqual([
      "warning: An example changed: `ttl` is a boolean instead of a number.",
    ]);
  });

  it("is not the same when values change places between items", () => {
    const items = (first, second) => json(`[{ "a": 1${first} }, { "a": 2${second} }]`);
    expect(rulesOf(items(', "b": 3', ""), items("", ', "b": 3'))).toHaveLength(1);
  });

  it("is paired with its own successor when another comes before it", () => {
    const request = (ttl) => json(`{ "id": 1, "params": { "ttl": ${ttl} } }`);
    expect(linesOf(request(1), `${json('["x"]')}\n\n${request('"1"')}`)).toEqual([
      "warning: A code block was added.",
      "warning: An example changed: `params.ttl` is a string instead of a number.",
    ]);
  });
});

it.each([
  [
    json('{ "a": 1 } // seconds'),
    json('{ "a": 1 } // minutes'),
    "A comment in a code block changed",
  ],
  [json('{ "a": 1'), json('{ "a": 2'), "A code block changed"],
  [block("mermaid", "a --> b"), block("mermaid", "b --> a"), "A diagram changed"],
  [block("yaml", "a:\n  b: 1\n  c: 2"), block("yaml", "a:\n  b: 1\nc: 2"), "A code block changed"],
  [ts("send(a);\nstop();"), ts("send(a);\n// stop();"), "A code block changed"],
  [block("", "GET /shelves"), "", "A code block was removed"],
])("%j to %j is a warning", (old, now, message) => {
  expect(linesOf(old, now)).toEqual([`warning: ${message}.`]);
});

it.each([
  [json('{ "a": 1, "b": [2] }'), json('{\n  "b": [\n    2\n  ],\n  "a": 1,\n}')],
  [ts("send('a'); // one\n// two"), ts('send("a")\n/* one two */')],
  [block("yaml", "a:\n  b: 1"), block("yaml", "a:\n\n    b:  1")],
])("%j to %j is layout", (old, now) => {
  expect(linesOf(old, now)).toEqual([]);
});

describe("a block that says the same", () => {
  it.each([
    ["json", "yaml", "warning"],
    ["json", "jsonc", "info"],
  ])("is listed when %s becomes %s", (from, to, severity) => {
    expect(rulesOf(block(from, "[1]"), block(to, "[1]"))).toEqual([
      `${severity} code-block-changed`,
    ]);
  });

  it("names both languages", () => {
    expect(linesOf(block("http", "GET"), block("", "GET"))).toEqual([
      "warning: The language of a code block is none instead of `http`.",
    ]);
  });

  it.each([
    ["Request", "Response", "info"],
    ["Client", "Server", "warning"],
  ])("is listed when it moves from %s to %s", (from, to, severity) => {
    const sections = (a, b) => `## ${from}\n\n${a}\n\n## ${to}\n\n${b}`;
    expect(linesOf(sections(json("[1]"), ""), sections("", json("[1]")))).toEqual([
      `${severity}: A code block moved here from "${from}".`,
    ]);
  });

  it("is listed when it changes places with another", () => {
    const [one, two] = [json("[1]"), json("[2]")];
    expect(linesOf(`${one}\n\n${two}`, `${two}\n\n${one}`)).toEqual([
      "info: A code block moved within its section.",
    ]);
  });
});

describe("one edit is one finding", () => {
  it("in the block that a MUST introduces, whose comments count too", () => {
    const demand = (code) => `A client MUST send:\n\n${json(code)}`;
    expect(rulesOf(demand("[1]"), demand("[2]"))).toEqual(["error requirement-changed"]);
    expect(rulesOf(demand("[1] // s"), demand("[1] // ms"))).toEqual([
      "warning code-block-changed",
    ]);
  });

  it("in a declaration, but sample code beside it has its own", () => {
    const shelf = (type, call = "") => ts(`interface Shelf { id: ${type} }\n${call}`);
    expect(findingsOf(shelf("string"), shelf("number"))).toMatchObject([{ severity: "error" }]);
    expect(rulesOf(shelf("string"), shelf("string; note?: string"))).toEqual([
      "info code-block-changed",
    ]);
    expect(rulesOf(shelf("string", "open(1)"), shelf("number", "open(2)"))).toHaveLength(2);
  });

  it("in a section that goes whole", () => {
    expect(rulesOf(`## Counting\n\nA server MUST count.\n\n${json("[1]")}`, "")).toEqual([
      "error requirement-removed",
    ]);
  });

  it("in a generated region, if the schema is compared", () => {
    const region = (code) =>
      `[//]: # "mcp-extension:begin diagram"\n\n${block("mermaid", code)}\n\n[//]: # "mcp-extension:end"`;
    const [old, now] = [region("a --> b"), region("a --> c")];
    expect(linesOf(old, now, { schemaIsCompared: true })).toEqual([]);
    expect(linesOf(old, now)).toEqual(["warning: A diagram changed."]);
  });

  it("in an informative section, however many blocks change", () => {
    const examples = (value) => `## Examples\n\n${json(`[${value}]`)}\n\n${ts(`open(${value})`)}`;
    expect(findingsOf(examples(1), examples(2))).toMatchObject([
      { severity: "info", section: "Examples" },
    ]);
  });
});

it("takes a block that moves to an informative section for removed", () => {
  expect(linesOf(json("[1]"), `## Examples\n\n${json("[1]")}`)).toContain(
    "warning: A code block was removed.",
  );
});

it("reports any edit of a word in any block", () => {
  const blocks = [
    json('{ "id": 1, "params": { "tags": ["red", <uri>], "ttl": 30, ... } } // in seconds'),
    `A client MUST send:\n\n${json('{ "jsonrpc": "2.0", "id": 4, "deep": true /* always */ }')}`,
    ts("/** A shelf. */\ninterface Shelf { id: string; open(key: Key): void }\nconst most = 3;"),
    ts('{ jsonrpc: "2.0", id: 2, method: "shelves/open", params: { key: string, n: 1 } }'),
    block("mermaid", "stateDiagram\n  open --> shut"),
    block("python", "if shelf:\n    close(shelf)"),
    `## Examples\n\n${json('{ "name": "attic" }')}`,
  ].join("\n\n");
  const words = [...blocks.matchAll(/(?<=^```\w+\n)[^`]+/gm)].flatMap((code) =>
    [...code[0].matchAll(/\w+/g)].map(({ 0: word, index }) => ({ word, at: code.index + index })),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...words),
      fc.constantFrom("", "9", "Other"),
      ({ word, at }, to) => {
        const edited = blocks.slice(0, at) + to + blocks.slice(at + word.length);
        expect(findingsOf(blocks, edited)).not.toEqual([]);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
