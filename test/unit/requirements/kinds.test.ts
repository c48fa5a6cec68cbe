import { describe, expect, it } from "vitest";
import { compareEditions } from "../../../src/compare/editions.js";
import { diffSpecSources, diffSpecs } from "../../../src/compare/requirements/diff.js";
import { Extension } from "../../../src/extension/extension.js";
import { SpecFile } from "../../../src/extension/spec.js";

const RULE = "A server MUST answer.";
const spec = (text) => `# Tags\n\n## Rules\n\n${RULE}\n\n${text}\n`;
const fence = (language, code) => `\n\n\`\`\`${language}\n${code}\n\`\`\``;
const verdicts = ({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`);
const judge = (old, now) => verdicts(diffSpecs(spec(old), spec(now)));
const edited = (text, find, replacement) => judge(text, text.replaceAll(find, replacement));

it.each([
  ["a method", "To count, a client calls `tags/count`.", "tags/count", "tags/total"],
  ["a field in a list", "- `colour`: how it looks", "colour", "shade"],
  ["a field in a table", "| Field | Type |\n| - | - |\n| `colour` | string |", "colour", "shade"],
  ["an HTTP path", "It is at `GET /v1/tags/{id}`.", "/v1", ""],
  ["a well-known path", "It is at `/.well-known/tags.json`.", "tags", "labels"],
  ["a value", "Its state is `open` or `closed`.", "closed", "locked"],
  [
    "a parameter in an example",
    fence("json", '{ "method": "tags/add", "params": { "colour": 1 } }'),
    "colour",
    "shade",
  ],
])("%s that is gone is one error", (_name, text, find, replacement) => {
  expect(edited(text, find, replacement).filter((each) => each.startsWith("error"))).toEqual([
    "error wire-name-removed",
  ]);
});

it.each([
  [
    "sample data",
    fence("json", '{ "method": "tools/call", "params": { "arguments": { "city": 1 } } }'),
    "city",
    "town",
    "warning example-changed",
  ],
  [
    "a name in the rationale",
    "## Rationale\n\nWe tried `tags/count` first.",
    "tags/count",
    "tags/total",
    "info prose-changed",
  ],
  [
    "the id of a message under a MUST",
    `It MUST send:${fence("json", '{ "jsonrpc": "2.0", "id": 1, "result": {} }')}`,
    ": 1",
    ": 7",
    "warning example-changed",
  ],
  [
    "an example under a MUST",
    `It MUST name itself, for example:${fence("", "Name: x")}`,
    ": x",
    ": y",
    "warning code-block-changed",
  ],
  [
    "a comment under a MUST",
    `It MUST send:${fence("ts", "interface Tag {\n  /** A */\n  id: string;\n}")}`,
    "/** A */",
    "// A",
  ],
  [
    "an optional field under a MUST",
    `It MUST send:${fence("ts", "interface Tag {\n  id: string;\n}")}`,
    "id:",
    "note?: string;\n  id:",
    "info code-block-changed",
  ],
])("%s may change", (_name, text, find, replacement, ...found) => {
  expect(edited(text, find, replacement)).toEqual(found);
});

it("judges each clause of a sentence at its own level", () => {
  const text = "A client MUST stop, and MAY retry at once.";
  expect(edited(text, "at once", "later")).toEqual(["info requirement-changed"]);
  expect(edited(text, "A client", "A proxy")).toContain("error requirement-changed");
});

it("fails when an optional field gets another type", () => {
  const table = "| Field | Type | Required |\n| - | - | - |\n| `size` | string | No |";
  expect(edited(table, "string", "integer")).toEqual(["error requirement-changed"]);
});

it("fails when a field in a list gets another type", () => {
  const item = "- `size` (optional, string): How large the tag is.";
  expect(edited(item, "string", "enum")).toEqual(["error prose-value-changed"]);
  expect(edited(item, "string", "string or null")).toEqual(["warning prose-changed"]);
});

it("reads the text that follows a captioned example", () => {
  const text = `**Example:**${fence("json", "{}")}\n\nA tag lasts 30 seconds.`;
  expect(edited(text, "30", "60")).toEqual(["error prose-value-changed"]);
});

describe("one cause is one finding:", () => {
  it.each([
    ["named", 'interface Add { method: "tags/add" }'],
    ["unnamed", '{ id: 1, method: "tags/add", params: { name: string } }'],
  ])("a method that is renamed in the text and in its %s type", (_name, code) => {
    const text = `## \`tags/add\`${fence("ts", code)}`;
    expect(edited(text, "tags/add", "tags/put")).toEqual(["error wire-name-removed"]);
  });

  const uses = ["store", "sign", "index"]
    .map((verb) => `Peers MUST ${verb} the \`label\` of it.`)
    .join("\n\n");

  it("a name that is replaced in many requirements", () => {
    const { findings } = diffSpecs(spec(uses), spec(uses.replaceAll("label", "title")));
    expect(findings).toMatchObject([
      { severity: "error", line: 7, also: [{ line: 9 }, { line: 11 }] },
    ]);
  });

  it("a section that is removed whole", () => {
    const section = `## \`tags/count\`\n\n${uses}\n\n### Limits\n\nIt SHOULD be quick. It is cheap.`;
    expect(diffSpecs(spec(section), spec("")).findings).toMatchObject([
      {
        rule: "requirement-removed",
        section: "tags/count",
        message: expect.stringContaining("the method `tags/count`"),
      },
    ]);
  });

  it("whose digest covers each of its places", () => {
    const digest = (now) => diffSpecs(spec(uses), spec(now)).findings[0].change;
    expect(digest(uses.replaceAll("label", "title"))).not.toBe(
      digest(uses.replace("label", "title").replace("label", "title")),
    );
  });
});

it("takes no word for a renamed term unless the spec defines it and drops it everywhere", () => {
  const text = "It MUST use Basic login. It MUST log each Basic login.";
  expect(edited(text, "Basic", "Bearer")).toContain("error requirement-changed");
  const term = "A job is a long call. It MUST keep each job. It MUST end each job.";
  expect(judge(term, term.replace("job", "task").replace("job", "task"))).toContain(
    "error requirement-changed",
  );
});

it("reads no-break spaces and decomposed accents as the plain ones", () => {
  const text = "A café MUST open, and MAY close.";
  expect(judge(text, text.normalize("NFD").replaceAll(" ", "\u00A0"))).toEqual([]);
});

describe("a spec of several files", () => {
  const files = (texts) => Object.entries(texts).map(([name, text]) => ({ name, text }));
  const moved = "## Streams\n\nA server MUST close the stream.";
  const old = files({ "old/a.md": spec(""), "old/b.md": moved });

  it("lets a requirement move between them", () => {
    expect(diffSpecSources(old, files({ "new/a.md": spec(moved) }))).toEqual({
      compared: { requirements: 2, files: 2 },
      findings: [],
    });
  });

  it("fails when any of them needs a further extension", () => {
    const header = "# B\n\n- **Required extensions**: `com.example/labels`\n\n";
    const now = files({ "new/a.md": spec(""), "new/b.md": header + moved });
    expect(diffSpecSources(old, now).findings).toContainEqual(
      expect.objectContaining({ rule: "requirement-added", severity: "error", file: "new/b.md" }),
    );
  });

  it("loses the requirements of a file that is deleted", () => {
    expect(diffSpecSources(old, files({ "new/a.md": spec("") })).findings).toMatchObject([
      { rule: "requirement-removed", file: "old/b.md", line: 3 },
    ]);
  });
});

it("takes what is new from the schema, where there is one", async () => {
  const extension = (text, properties) =>
    new Extension(
      {
        spec: [{ name: "a.md", text: spec(text) }],
        schema: {
          name: "a.json",
          text: JSON.stringify({ $defs: { ServerSettings: { type: "object", properties } } }),
        },
      },
      { identifier: "com.example/tags" },
    );
  const text = "### Setting `order`\n\nWhen `order` is set, a server MUST sort by it.";
  const after = async (properties) =>
    verdicts(await compareEditions(extension("", {}), extension(text, properties)));
  expect(await after({ order: { type: "string" } })).toEqual([
    "info schema-added",
    "info requirement-added",
  ]);
  expect(await after({})).toEqual(["error requirement-added"]);
});

it("lists each requirement with its text and place", () => {
  const text =
    "## A\n\nIf it fails, the server:\n\n- MUST stop, and SHOULD log it.\n\nA result MUST have:\n\n- `a`\n- `b`\n";
  expect(new SpecFile({ name: "a.md", text }).requirements).toMatchObject([
    {
      level: "must",
      text: "If it fails, the server: MUST stop",
      file: "a.md",
      section: "A",
      line: 5,
      column: 3,
    },
    { level: "should", text: "If it fails, the server: SHOULD log it.", line: 5, column: 18 },
    { level: "must", text: "A result MUST have:", line: 7 },
  ]);
});
