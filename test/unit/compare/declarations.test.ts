import { expect, it } from "vitest";
import { compareDeclarations } from "../../../src/compare/declarations.js";
import { diffSpecs } from "../../../src/compare/requirements/diff.js";
import { constantChanged } from "../../../src/compare/typescript/rules.js";
import { SpecFile } from "../../../src/extension/spec.js";

const ts = (code) => `\`\`\`ts\n${code}\n\`\`\`\n\n`;
const spec = (body, heading = "Types") => `# Labels\n\n## ${heading}\n\n${body}`;
const files = (texts) => [texts].flat().map((text, at) => new SpecFile({ name: `${at}.md`, text }));
const compare = (old, now) => compareDeclarations(files(old), files(now));
const verdict = (old, now) =>
  compare(old, now).findings.map(({ severity, rule }) => `${severity} ${rule}`);

const LABEL = "interface Label { id: string; pinned?: boolean }";
const RETYPED = LABEL.replace("boolean", "string");
const request = (id, params, result = "") =>
  `{ jsonrpc: "2.0", id: ${id}, method: "labels/get", params: { ${params} } }\n\n{ jsonrpc: "2.0", id: ${id}, result: {${result}} }`;

it("points into the Markdown, and counts what it compared", () => {
  const indented = (type) =>
    spec(
      `- A label:\n\n  \`\`\`ts\n  interface Label {\n    id: ${type};\n  }\n  \`\`\`\n`,
    ).replaceAll("\n", "\r\n");
  expect(diffSpecs(indented("string"), indented("number"), { file: "labels.md" })).toMatchObject({
    compared: { declarations: 1 },
    findings: [{ rule: "type-changed", file: "labels.md", line: 9, column: 5, section: "Types" }],
  });
});

it("keeps a finding's digest when the type moves or its comments change", () => {
  const [first] = compare(spec(ts(LABEL)), spec(ts(RETYPED))).findings;
  const [moved] = compare(spec(ts(LABEL)), [
    "# Top",
    spec(ts(`/** Hi. */\n${RETYPED}`), "Data"),
  ]).findings;
  expect(moved).toMatchObject({ file: "1.md", change: first.change, pointer: first.pointer });
});

it.each([
  [
    "is split over blocks",
    LABEL,
    `interface Label { id: string }\n\`\`\`\n\n\`\`\`ts\ninterface Label { pinned?: boolean }`,
  ],
  ["is renamed", LABEL, LABEL.replace("Label", "Tag")],
  [
    "is renamed and gains an optional field",
    LABEL,
    "type Tag = { id: string; pinned?: boolean; note?: string }",
  ],
  [
    "hands a field to its base",
    "interface B { a: 1 }\ninterface L extends B { id: string }",
    "interface B { a: 1; id: string }\ninterface L extends B {}",
  ],
  [
    "was used before it was declared",
    "interface Page { labels: Label[] }",
    `interface Page { labels: Label[] }\n${LABEL}`,
  ],
  [
    "extends MCP's `Result` and gains an optional field",
    "interface L extends Result { id: string }\ntype Ack = Result",
    "interface L extends Result { id: string; n?: number }\ntype Ack = Result & { n?: number }",
  ],
  [
    "describes an SDK",
    "interface Hooks { onPin(id: string): void }",
    "interface Hooks { onPin(id: number): void }",
  ],
  ["is a helper of sample code, and goes", `${LABEL}\nawait client.pin();`, "await client.pin();"],
  ["is a message with another example id", request(1, "id: string"), request(2, "id: string")],
  ["is only an example", request(1, 'id: "a"'), request(1, 'id: "b"')],
  [
    "loses its diff marks",
    "interface L {\n+ id: string;\n- key: string;\n}",
    "interface L { id: string }",
  ],
])("passes a type that %s", (_, old, now) => {
  expect(verdict(spec(ts(old)), spec(ts(now)))).toEqual([]);
});

it.each([
  ["is renamed and changed", LABEL, RETYPED.replace("Label", "Tag"), "type-changed"],
  ["is gone", LABEL, "type Other = 1", "definition-removed"],
  [
    "is a base",
    `${LABEL}\ninterface L extends Label {}`,
    `${RETYPED}\ninterface L extends Label {}`,
    "type-changed",
  ],
  ["extends MCP's `Result`", "type A = Result", "type A = Result & { n: 1 }", "required-added"],
  [
    "extends another of MCP's types",
    "interface A extends JSONRPCRequest { n: 1 }",
    "interface A extends JSONRPCNotification { n: 1 }",
    "unproven",
  ],
  ["is a request", request(1, ""), request(1, "id: string"), "required-added"],
  ["is a result", request(1, "", "n: number"), request(1, "", "n: string"), "type-changed"],
  ["has no name", "{ items: [{ uri: string }] }", "{ items: [{ url: string }] }", "field-renamed"],
  ["has no braces", "limit?: number;", "limit: number;", "required-added"],
  ["has no keyword", "Limits { max: number }", "Limits { max: string }", "type-changed"],
  ["gains a value", 'type Mode = "a" | "b"', 'type Mode = "a" | "b" | "c"', "values-widened"],
])("fails a type that %s", (_, old, now, rule) => {
  expect(verdict(spec(ts(old)), spec(ts(now)))).toEqual([`error ${rule}`]);
});

it("ignores a rationale and a counter-example", () => {
  expect(verdict(spec(ts(LABEL), "Rationale"), spec(ts(RETYPED), "Rationale"))).toEqual([]);
  const warned = (code) => spec(`A counter-example:\n\n${ts(code)}`);
  expect(verdict(warned(LABEL), warned(RETYPED))).toEqual([]);
});

it("only warns of sample code, unless the spec names or uses the type", () => {
  const change = (before) =>
    verdict(
      ...([LABEL, RETYPED].map((code) => spec(before + ts(`${code}\nshow();`))) as [
        string,
        string,
      ]),
    );
  expect(change("")).toEqual(["warning type-changed"]);
  expect(change("Servers send a `Label`.\n\n")).toEqual(["error type-changed"]);
  expect(change(ts("type Patch = Partial<Label>"))).toEqual(["error type-changed"]);
});

it("only warns when a type becomes prose, or a list of values is opened", () => {
  const prose = spec("A `Label` has an `id`, and may be `pinned`.");
  expect(compare(spec(ts(LABEL)), prose).findings).toMatchObject([
    { rule: "definition-removed", severity: "warning", file: "0.md", line: 3, section: "Types" },
  ]);
  const mode = 'type Mode = "a" | "b"';
  expect(verdict(spec(ts(mode)), spec(ts(`${mode} | string`)))).toEqual(["warning values-widened"]);
});

it("fails on a changed comment only if it gives another value or adds or changes a MUST", () => {
  const commented = (comment) => spec(ts(`interface L {\n wait: number; // ${comment}\n}`));
  expect(verdict(commented("MUST be set"), commented("MUST be zero or more"))).toEqual([
    "error description-changed",
  ]);
  expect(verdict(commented("The wait"), commented("The wait. It MUST be odd."))).toEqual([
    "error description-changed",
  ]);
  expect(verdict(commented("The wait"), commented("Peers fill it in"))).toEqual([
    "warning description-changed",
  ]);
  expect(verdict(commented("In seconds"), commented("In minutes"))).toEqual([
    "error description-changed",
  ]);
});

it("holds the example of constant-changed", () => {
  const { before, bad, good } = constantChanged.example;
  expect(verdict(before, bad)).toEqual(["error constant-changed"]);
  expect(verdict(before, good)).toEqual([]);
});
