import { compile } from "@mdx-js/mdx";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { deriveSep } from "../../../src/emit/documents/sep/derive.js";

const SEP =
  '## Specification\n\n[//]: # "mcp-extension:begin section Rules"\n\n[//]: # "mcp-extension:end"\n';

const sepOf = (body) => deriveSep(SEP, `# Shelves\n\n## Rules\n\n${body}\n`);
const copyOf = (body) => sepOf(body).split("\n").slice(4, -3).join("\n");

/** Compiles it, and gives the JavaScript that its text would run. */
async function scriptsIn(mdx) {
  const scripts = [];
  const visit = (node) => {
    if (/Expression$|Esm$/.test(node.type)) scripts.push(node.value);
    node.children?.forEach(visit);
  };
  await compile(mdx, { remarkPlugins: [() => visit] });
  return scripts;
}

describe("a SEP's copy of the spec", () => {
  it.each([
    ["A.\n\n<!-- ask\n\nthe group -->\n\nB.", "A.\n\nB."],
    ["A <!-- ask --> b. {/* later */}", "A b."],
    ["See <https://example.com/a>.", "See [https://example.com/a](https://example.com/a)."],
    ["Ask <a@example.com>.", "Ask [a@example.com](mailto:a@example.com)."],
    ["Use <5 of {id} in Array<string>.", "Use \\<5 of \\{id} in Array\\<string>."],
    ["A<br>b <img src=a.png alt='A'>", "A<br />b <img src=\"a.png\" alt='A' />"],
    ["<b>never closed", "\\<b>never closed"],
    ["import duties apply.", "import&#32;duties apply."],
    ['A:\n\n    { "a": 1 }\n\n    <b>\n\nB.', 'A:\n\n```\n{ "a": 1 }\n\n<b>\n```\n\nB.'],
    ["- A:\n\n      {a}", "- A:\n\n  ```\n  {a}\n  ```"],
    ["- A:\n\n\t\t{a}\n- B", "- A:\n\n  ```\n    {a}\n  ```\n- B"],
    ["1. A:\n\n\t   {a}\n\t   \tb", "1. A:\n\n   ```\n   {a}\n   \tb\n   ```"],
    ["> -     {a}", "> - ```\n>   {a}\n>   ```"],
    // Four spaces continue the item, so this is a paragraph on GitHub too.
    ["- A:\n\n    {a}", "- A:\n\n    \\{a}"],
    ["| A   |\n| --- |\n| {a} |", "| A    |\n| ---- |\n| \\{a} |"],
  ])("turns %j into MDX", async (body, expected) => {
    expect(copyOf(body)).toBe(expected);
    expect(await scriptsIn(sepOf(body))).toEqual([]);
  });

  it.each([
    "Send `{ a: <b> }`, \\{c} and \\<d.",
    "```json\n{ <!-- a --> }\n```",
    "<details>\n<summary>More on `a_b`</summary>\n\n- A <kbd>b</kbd>\n\n</details>",
    '<Note title="A">\n\nB.\n\n</Note>',
    "[A](<https://example.com/a b>)",
  ])("keeps %j", async (body) => {
    expect(copyOf(body)).toBe(body);
    expect(await scriptsIn(sepOf(body))).toEqual([]);
  });

  it("compiles, and runs nothing, whatever the spec holds", async () => {
    const piece = fc.constantFrom(
      ...[
        "a",
        " ",
        "\n",
        "\n\n",
        "\n\n    ",
        "\n\n\t\t",
        "\n- ",
        "\n> ",
        "\n### ",
        "*",
        "`",
        "\\",
        "[",
        "](a)",
      ],
      ...["{", "}", "{a}", "<", ">", "<5", "<!-- a -->", "<!--", "-->", "{/* a */}", "export a"],
      ...[
        "<b>",
        "</b>",
        "\n<div>\n",
        "\n</div>\n",
        "<br>",
        "<a href=a>",
        "</a>",
        "<https://a.b/{c}>",
      ],
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 12, size: "max" }), async (pieces) => {
        expect(await scriptsIn(sepOf(pieces.join("")))).toEqual([]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
