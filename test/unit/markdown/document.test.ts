import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readAttributeAnchors } from "../../../src/markdown/attribute-lists.js";
import { parseDocument } from "../../../src/markdown/parse.js";

const texts = (blocks) => blocks.map((block) => block.text);

const SAMPLE = `---
title: "Shelves"
---

# Shelves {#top}

> A **MUST** in a [quote](#top "t"), \`\` a\`b \`\` and \\*stars\\*
> on two lines.

<Steps>
  <Step title="First > second">
    Servers **MUST
    NOT** wait:

    - for a \`lock\`
      - of any kind

    \`\`\`json
    { "a": 1 }
    \`\`\`
  </Step>
</Steps>

::: tip Note
Clients MAY retry. <!-- inline -->
:::

<!-- A hidden MUST.

Still hidden. --> Shown.

{/* mdx */}

[//]: # "definition"

**Graceful Degradation:**

| a | a |
| - | - |
| \`x \\| y\` | |
| \tb | b <br> ~~struck~~c |

    indented MUST
`;

describe.each([
  ["LF", SAMPLE],
  ["CRLF", SAMPLE.replaceAll("\n", "\r\n")],
  ["a byte-order mark", `\uFEFF${SAMPLE}`],
])("a document with %s", (_name, text) => {
  const document = parseDocument(text);

  it("has its prose without markup", () => {
    expect(texts(document.prose.filter((block) => block.kind === "paragraph"))).toEqual([
      "A MUST in a quote, a`b and *stars* on two lines.",
      "Servers MUST NOT wait:",
      "for a lock",
      "of any kind",
      "Clients MAY retry. ",
      "Shown.",
    ]);
  });

  it("places every character", () => {
    expectExactOffsets(document);
    expect(text.slice(document.prose[1].links[0].hrefOffset)).toMatch(/^#top "t"/);
  });

  it("has sections for headings and bold labels", () => {
    expect(document.frontMatterTitle).toBe("Shelves");
    expect(readAttributeAnchors(document)).toEqual(["top"]);
    expect(document.sections.map(({ title, parent }) => [title, parent?.title])).toEqual([
      ["", undefined],
      ["Shelves", ""],
      ["Graceful Degradation", "Shelves"],
    ]);
  });

  it("links lists to their lead-ins", () => {
    expect(document.lists.map((list) => list.leadIn.text)).toEqual([
      "Servers MUST NOT wait:",
      "for a lock",
    ]);
  });

  it("has tables, fences and comments", () => {
    expect(document.tables[0].rows.map((row) => texts(row.cells))).toEqual([
      ["x | y", ""],
      ["b", "b   c"],
    ]);
    expect(texts(document.fences)).toEqual(['{ "a": 1 }\n', "indented MUST\n"]);
    expect(texts(document.comments)).toEqual([
      "inline",
      "A hidden MUST.\n\nStill hidden.",
      "mdx",
      "definition",
    ]);
  });
});

it.each([
  ["nested lists", `${"- ".repeat(20)}a\n`.repeat(4000)],
  [
    "cells that short rows imply",
    `${"a|".repeat(250)}\n${"-|".repeat(250)}\n${"a\n".repeat(400)}\n`.repeat(2),
  ],
  ["inline markup", "*a".repeat(250_001)],
])("refuses more %s than memory would hold", (_kind, text) => {
  expect(() => parseDocument(text)).toThrow(/limit of 250,000/);
});

it("refuses nesting that it could only read in part", () => {
  expect(() => parseDocument(`${">".repeat(200)} text`)).toThrow(/nested too deeply/);
});

it("places every character of any mix of markup", () => {
  const pieces = [
    "a",
    "b c",
    " ",
    "\t",
    "\n",
    "\r\n",
    "\n\n",
    "*",
    "**",
    "_",
    "~~",
    "`",
    "``",
    "```",
    "\\",
    "[",
    "]",
    "](#x)",
    "![",
    "<Note>",
    "</Note>",
    "<!--",
    "-->",
    "> ",
    "- ",
    "1. ",
    "# ",
    "|",
    "\n|-|-|\n",
    "    ",
    "<http://x.y>",
    "===",
    "é😀",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: "max" }), (parts) =>
      expectExactOffsets(parseDocument(parts.join(""))),
    ),
    { seed: 1, numRuns: 1500 },
  );
});

function expectExactOffsets(document) {
  for (const block of [...document.prose, ...document.fences]) {
    const placed = block.text.replace(/\S/g, (_, index) => document.text[block.offsetAt(index)]);
    expect(placed).toBe(block.text);
  }
}
