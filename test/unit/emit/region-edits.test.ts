import fc from "fast-check";
import { format } from "prettier";
import { expect, it } from "vitest";
import { EditedRegionError, InputError } from "../../../src/base/errors.js";
import { deriveSep } from "../../../src/emit/documents/sep/derive.js";

const region = (label) => `[//]: # "mcp-extension:begin ${label}"\n[//]: # "mcp-extension:end"`;
const EMPTY_SEP = `# SEP\n\n## Abstract\n\n${region("section Overview")}\n\n## Motivation\n\nMine.\n\n## Specification\n\n${region("specification")}\n`;
const OTHER_SPEC = "# Other\n\n## Overview\n\nAll new.\n";
const SPEC = `# Title

## Overview

A client *may* send __one__ request, or snake_case, when 2 * n < 5 and nothing else is under way in the session.

Rules
-----

* first
    + nested [link](a.md 'title')

1) one
1) two

***

|Field|Type|
|-|:-:|
|a|\`x \\| y\`|

> quoted

~~~ts
const pick = x => ({'a': 1,   b: 'two'})
~~~
`;
const sep = deriveSep(EMPTY_SEP, SPEC);

it("keeps its checksums, because users' documents store them", () => {
  expect(sep.match(/(?<=mcp-extension:end )\w+/g)).toMatchInlineSnapshot(`
    [
      "6eb1492b",
      "3407f171",
    ]
  `);
});

it.each([{}, { proseWrap: "always", printWidth: 30, singleQuote: true, endOfLine: "crlf" }])(
  "rewrites a region that Prettier has formatted with %j",
  async (options) => {
    const formatted = await format(sep, { parser: "markdown", ...options });
    expect(formatted).not.toContain("* first");
    expect(deriveSep(formatted, OTHER_SPEC)).not.toContain("first");
  },
);

it.each([
  ["request, or", "request or"],
  ["n \\< 5", "n > 5"],
  ["*may*", "*MAY*"],
  ["*may*", "may"],
  ["(../specification/draft/a.md", "(b.md"],
  ["'a': 1", "'a': -1"],
  ["|a|", "|b|c|\n|a|"],
  ["> quoted", "> quoted\n\n<!-- a note -->"],
])("refuses to overwrite %j changed to %j", (before, after) => {
  expect(() => deriveSep(sep.replace(before, after), SPEC)).toThrow(EditedRegionError);
});

it("refuses a spec whose open code fence would swallow the end marker", () => {
  for (const code of ["```", "```\n", "```\na", "```\na\n\n", "````\n```\n"]) {
    expect(() => deriveSep(EMPTY_SEP, `${OTHER_SPEC}\n${code}`)).toThrow("line 7 of the spec");
  }
  expect(deriveSep(EMPTY_SEP, `${OTHER_SPEC}\n\`\`\`\n\`\`\``)).toContain("```\n```");
});

it("never loses an author's line, whatever else has happened to the document", () => {
  const noise = fc.constantFrom("```", "<!--", "-->", "---", "=======", "", "## H", "|a|", "- a");
  const damage = fc.array(fc.tuple(fc.nat(), fc.option(noise, { freq: 2 })), { maxLength: 5 });
  let rewritten = 0;
  fc.assert(
    fc.property(damage, fc.nat(), fc.boolean(), (changes, place, hasChecksums) => {
      const lines = (hasChecksums ? sep : sep.replace(/:end \w+/g, ":end")).split("\n");
      for (const [at, line] of changes) {
        if (line === null) lines.splice(at % lines.length, 1);
        else lines.splice(at % lines.length, 0, line);
      }
      lines.splice(place % lines.length, 0, "MY OWN LINE");
      try {
        expect(deriveSep(lines.join("\n"), OTHER_SPEC, { earlier: [SPEC] })).toContain(
          "MY OWN LINE",
        );
        rewritten++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(rewritten).toBeGreaterThan(20);
});
