import fc from "fast-check";
import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { deriveSep as deriveStampedSep } from "../../../src/emit/documents/sep/derive.js";
import {
  deriveSpec as deriveStampedSpec,
  tablesOf,
} from "../../../src/emit/documents/spec/derive.js";
import { schemaOf } from "./schema-of.js";
import { shapes } from "./shapes.js";

const END = '[//]: # "mcp-extension:end"';
const begin = (label) => `[//]: # "mcp-extension:begin ${label}"`;
const region = (label) => `${begin(label)}\n\n${END}`;
const blocks = (...parts) => `${parts.join("\n\n")}\n`;
const prettier = (text) => format(text, { parser: "markdown" });
const withoutChecksums = (text) => text.replace(/(mcp-extension:end) \w{8}/g, "$1");
const deriveSep = (sep, spec) => withoutChecksums(deriveStampedSep(sep, spec));
const deriveSpec = (spec, schema, options) =>
  withoutChecksums(deriveStampedSpec(spec, tablesOf(schemaOf(schema)), options));

function rowsOf(schema, $defs = {}) {
  return deriveSpec(region("fields T"), { $defs: { T: schema, ...$defs } })
    .split("\n")
    .slice(2, -2)
    .filter((line) => !/^\| (Field |---)/.test(line))
    .map((line) => line.replace(/ +/g, " "));
}

describe("deriveSpec", () => {
  it("shows each field's type, default and bounds, and nested fields as dotted rows", () => {
    const properties = {
      limit: { type: "integer", description: "Calls per `window`", default: 5, minimum: 1 },
      mode: { enum: ["a", "b"], description: "A <b>|{x}</b>." },
      usage: { $ref: "#/$defs/Usage" },
      past: { type: "array", items: { $ref: "#/$defs/Usage" } },
      tags: { type: "array", items: { properties: { name: { type: ["string", "null"] } } } },
    };
    const Usage = { type: "object", properties: { next: { $ref: "#/$defs/Usage" } } };
    expect(rowsOf({ properties, required: ["limit"] }, { Usage })).toEqual([
      "| `limit` | `integer` | Yes | Calls per `window`. Default: `5`. Minimum: `1`. |",
      '| `mode` | `"a"` \\| `"b"` | No | A \\<b>\\|\\{x\\}\\</b>. |',
      "| `usage` | `Usage` | No | |",
      "| `usage.next` | `Usage` | No | |",
      "| `past` | `Usage[]` | No | |",
      "| `tags` | `object[]` | No | |",
      "| `tags[].name` | `string` \\| `null` | No | |",
    ]);
  });

  it("sees through what generators add", () => {
    const properties = {
      nextCursor: { type: "string", title: "Nextcursor" },
      size: { type: "integer", title: "Size in bytes" },
      empty: { type: "object", additionalProperties: { not: {} } },
    };
    expect(rowsOf({ properties })).toEqual([
      "| `nextCursor` | `string` | No | |",
      "| `size` | `integer` | No | Size in bytes |",
      "| `empty` | `{ [key]: never }` | No | |",
    ]);
  });

  it("merges the variants of a union", () => {
    const size = { type: "integer", description: "Bytes." };
    const oneOf = [
      { properties: { kind: { const: "file" }, size }, required: ["kind", "size"] },
      { properties: { kind: { const: "link" } }, required: ["kind"] },
    ];
    expect(rowsOf({ oneOf })).toEqual([
      '| `kind` | `"file"` \\| `"link"` | Yes | |',
      "| `size` | `integer` | In some forms | Bytes. |",
    ]);
  });

  it("describes a message by its params, and says so where there are no fields", () => {
    const method = { const: "a.b/c/d" };
    const params = { properties: { tool: { type: "string" } } };
    expect(rowsOf({ properties: { method, params } })).toEqual(["| `tool` | `string` | No | |"]);
    expect(rowsOf({ properties: { method } })).toEqual(["This message has no parameters."]);
    expect(rowsOf({ type: "object" })).toEqual(["This object has no fields."]);
  });

  it("writes what Prettier leaves unchanged, for every shape and any text", async () => {
    const expectStable = async ($defs) => {
      const spec = deriveSpec(blocks("# Title", region("fields T")), { $defs });
      expect(await prettier(spec)).toBe(spec);
    };
    for (const { schema, $defs } of shapes) await expectStable({ T: schema, ...$defs });
    const piece = fc.constantFrom(
      ..."a *_`|<>[]#&\\\n",
      "日本",
      "한",
      "é",
      "e\u0301",
      "ｱ",
      "👩‍👩‍👧",
      "©",
      "❤️",
      "☝",
      "🇳🇴",
      "कि",
    );
    const text = fc.array(piece).map((pieces) => pieces.join(""));
    await fc.assert(
      fc.asyncProperty(text, (description) =>
        expectStable({ T: { properties: { a: { description, default: description } } } }),
      ),
      { seed: 1, numRuns: 150 },
    );
  });

  it("keeps line endings, the text outside regions, and markers inside fences", () => {
    const before = `#  Title \r\n\r\n\`\`\`\`md\r\n\`\`\`\r\n${begin("fields Gone")}\r\n\`\`\`\`\r\n\r\n${begin("fields T")}\r\n`;
    const after = `${END}\r\n\r\n*  no final line break`;
    expect(deriveSpec(`${before}old\r\n${after}`, { $defs: { T: {} } }, { force: true })).toBe(
      `${before}\r\nThis object has no fields.\r\n\r\n${after}`,
    );
  });

  it.each([
    [blocks("Text", begin("fields T")), "line 3: this region has no end"],
    [blocks(begin("fields T"), "Text", region("fields T")), "line 1: this region has no end"],
    [END, "line 1: this marker ends a region that never began"],
    ['[//]: # "mcp-extension:start fields T"', "line 1: this marker is broken"],
    [region("table T"), "unknown region"],
    [region("fields constructor"), "no definition constructor"],
    [`${region("fields A")}\n\n${region("fields B")}`, /no definition A\n.*no definition B/],
  ])("refuses %j", (spec, reason) => {
    expect(() => deriveSpec(spec, { $defs: { T: {} } })).toThrow(reason);
  });
});

describe("deriveSep", () => {
  const fence = "```text\n## Not a heading\n\n\n[a](b.md)\n```";
  const spec = blocks(
    "# Hints",
    "- **Revision**: draft",
    "[core]: ../core.md",
    "## Overview",
    "See [why](#rationale), [risks](#security-considerations) and [the top](#hints).",
    "## Rationale",
    "The [schema](../../schema/draft/schema.json#L1), `[a](b.md)`, [core] and [MCP](https://example.com/a).",
    `${begin("fields T")}\n\n| Link            |   n |\n| --------------- | --: |\n| [a](./notes.md) |   1 |\n\n${END}`,
    fence,
    "Details\n-------",
    "## Security Considerations",
    "### Trust",
  );
  const sep = (overview, body, security) =>
    blocks(
      "# SEP-0000: Hints",
      "## Abstract",
      overview,
      "## Rationale",
      "## Specification",
      body,
      "## Security Implications",
      security,
    );
  const labels = ["section Overview", "specification", "section Security Considerations"];
  const filled = (label, ...content) =>
    [begin(label), ...content, END].join("\n\n").replace("core.md\n\n", "core.md\n");
  const expected = sep(
    filled(
      labels[0],
      "See [why](#rationale-1), [risks](#security-implications) and [the top](#specification).",
    ),
    filled(
      labels[1],
      "### Rationale",
      "The [schema](../schema/draft/schema.json#L1), `[a](b.md)`, [core] and [MCP](https://example.com/a).",
      "| Link                                 |   n |\n| ------------------------------------ | --: |\n| [a](../specification/draft/notes.md) |   1 |",
      fence,
      "### Details",
      "[core]: ../specification/core.md",
    ),
    filled(labels[2], "### Trust"),
  );

  it("shares the spec's sections out, with headings and links that fit their new place", () => {
    expect(deriveSep(sep(...labels.map(region)), spec)).toBe(expected);
  });

  it("is unchanged by a second run and by Prettier", async () => {
    expect(deriveSep(expected, spec)).toBe(expected);
    expect(await prettier(expected)).toBe(expected);
  });

  it("keeps the SEP's line endings, whatever the spec's are", () => {
    const crlf = (text) => text.replaceAll("\n", "\r\n");
    expect(deriveSep(crlf(sep(...labels.map(region))), spec)).toBe(crlf(expected));
    expect(deriveSep(expected, crlf(spec))).toBe(expected);
  });

  it("refuses a region that it cannot fill", () => {
    expect(() => deriveSep(region("section Errors"), spec)).toThrow('no section "## Errors"');
    expect(() => deriveSep(region("fields T"), spec)).toThrow("unknown region");
  });
});
