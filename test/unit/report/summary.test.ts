import picocolors from "picocolors";
import { expect, test } from "vitest";
import { allowBreak } from "../../../src/compare/accepted.js";
import { compareEditions } from "../../../src/compare/editions.js";
import { Extension } from "../../../src/extension/extension.js";
import { wordReport } from "../../../src/report/finding.js";
import { openingOf } from "../../../src/report/formats/github.js";
import { formatJson } from "../../../src/report/formats/json.js";
import { formatMarkdown } from "../../../src/report/formats/markdown.js";
import { formatText } from "../../../src/report/formats/text.js";
import { bag, closed, fields, integer, object, sourceOf, string } from "../schema/support/cases.js";

const edition = (definitions, text = "") =>
  new Extension(
    {
      schema: sourceOf(bag(definitions)),
      spec: [{ name: "spec.md", text: `# Tags\n\n${text}\n` }],
    },
    { identifier: "com.example/tags" },
  );
const context = { command: "check" };

const compare = () =>
  compareEditions(
    edition(
      { A: object({ a: string(), b: string() }), B: closed(), C: string() },
      "## Listing\n\nTags are listed.\n\n## Rationale\n\nTags help.",
    ),
    edition(
      {
        A: object({ a: integer(), b: string({ deprecated: true }) }),
        B: object(),
        C: string({ title: "C" }),
        CountRequest: object({ method: { const: "tags/count" } }),
      },
      "## Listing\n\nTags are listed. A client MAY cache them.\n\n## Rationale\n\nTags help people.\n\n## `tags/count`\n\nA client MAY send `tags/count`.",
    ),
  );

test("a report opens with what the change does, in each format", async () => {
  const report = wordReport(await compare());
  const lines = [
    "Broken: `A.a`",
    "Changed: `B`",
    "Deprecated: `A.b`",
    'Added: method `tags/count`, requirements in "Listing"',
    'Informative: `C`, section "Rationale"',
  ];
  expect(openingOf(report)).toEqual(lines);
  const text = formatText(report, context, picocolors.createColors(false));
  expect(text.split("\n\n")[0]).toBe(lines.join("\n"));
  expect(formatMarkdown(report, context).split("\n\n")[1]).toMatch(
    /^- \*\*Broken:\*\* `A.a`\n- \*\*Changed/,
  );
  expect(JSON.parse(formatJson(report, context)).summary.added[0]).toEqual({
    kind: "method",
    name: "tags/count",
  });
});

test("an accepted break is still a break", async () => {
  const report = await compare();
  const findings = report.findings.map((each) =>
    each.severity === "error" ? allowBreak(each, "Accepted.") : each,
  );
  expect(wordReport({ ...report, findings }).summary.broken).toEqual([
    { kind: "field", name: "A.a" },
  ]);
});

test("a long line is cut, and the data is not", async () => {
  const many = object(fields(12, (at) => [`f${at}`, string()]));
  const report = wordReport(await compareEditions(edition({ A: object() }), edition({ A: many })));
  expect(openingOf(report)).toEqual([
    expect.stringMatching(/^Added: `A.f0`, .*`A.f7` and 4 more$/),
  ]);
  expect(report.summary.added).toHaveLength(12);
});
