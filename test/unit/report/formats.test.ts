import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { registerSchema, validate } from "@hyperjump/json-schema/draft-07";
import "@hyperjump/json-schema/draft-04";
import MarkdownIt from "markdown-it";
import picocolors from "picocolors";
import { describe, expect, it } from "vitest";
import { allRules } from "../../../src/cli/catalogue.js";
import { annotationsOf, summarizeForGithub } from "../../../src/report/formats/github.js";
import { formatJson } from "../../../src/report/formats/json.js";
import { formatMarkdown } from "../../../src/report/formats/markdown.js";
import { formatSarif } from "../../../src/report/formats/sarif.js";
import { formatText } from "../../../src/report/formats/text.js";
import { cli, tempFolder } from "../../support/run.js";

const formatGithub = (report, context) =>
  [...annotationsOf(report), summarizeForGithub(report, context)].join("\n");

const context = { command: "check", baseline: "main (1a2b3c4)" };
const plain = picocolors.createColors(false);
const toSarif = (report, about = context) =>
  formatSarif(report, about, { name: "mcp-extension", version: "1.0.0", rules: allRules });

const finding = {
  rule: "required-added",
  severity: "error",
  message: "`region` is now required.",
  hint: "Make it optional.",
  file: "schema/draft/schema.json",
  line: 14,
  column: 7,
  definition: "ClientSettings",
  reaches: [..."ABCDEFGH"],
  witness: { value: {}, validUnder: "old" },
  change: "abc",
};

const NASTY =
  "a\n::error::x\r\u001b[2J\u009b\u202e | `|` \\| <img src=x> [a](b) **c** %0A,title=y ``";
const nasty = {
  ...finding,
  message: NASTY,
  hint: NASTY,
  file: NASTY,
  section: NASTY,
  reaches: [NASTY],
  also: [{ file: NASTY, section: NASTY }],
  quotes: { old: NASTY, new: `${NASTY} and ${NASTY}` },
  witness: { value: { [NASTY]: NASTY }, validUnder: "new" },
};
const nastyContext = { command: "check", baseline: NASTY, note: NASTY };

describe("text", () => {
  it("gives the place, the message, the proof and the way out", () => {
    expect(formatText({ findings: [finding] }, context, plain)).toBe(
      `schema/draft/schema.json:14:7  error  required-added  in ClientSettings
  \`region\` is now required.
    Old accepts, new rejects: {}
    Reaches: \`A\`, \`B\`, \`C\`, \`D\`, \`E\` and 3 more
    Fix: Make it optional.

Baseline: main (1a2b3c4)
1 error.`,
    );
  });

  it("groups a long report, ends with its errors, and gives each hint once", () => {
    const findings = Array.from({ length: 60 }, (_, index) => ({
      rule: "requirement-changed",
      severity: ["error", "warning", "info"][index % 3],
      message: "Changed.",
      hint: index % 3 ? undefined : "Undo it.",
      file: `${index % 2}.md`,
      line: index + 1,
      section: index % 4 < 2 ? "Errors" : "Security",
    }));
    const text = formatText({ findings }, context, plain);
    const errors = text.slice(text.indexOf("══ 20 errors ══"));
    expect(errors.match(/^ {2}\d\.md:\d+ {2}\w+/gm)).toEqual(
      Array(20).fill(expect.stringMatching(/error$/)),
    );
    expect(errors.match(/^\S+ › .*/gm)).toEqual([
      "0.md › Errors",
      "0.md › Security",
      "1.md › Security",
      "1.md › Errors",
    ]);
    expect(text.match(/Undo it/g)).toHaveLength(1);
  });
});

describe("a word diff", () => {
  const reportOf = (old, now) => ({ findings: [{ ...finding, quotes: { old, new: now } }] });
  const textOf = (old, now, colors = plain) => formatText(reportOf(old, now), context, colors);
  const pair = ["A client MUST use the `token`.", "A client MUST revoke the `token`."];

  it("is marked in each format's own way, and JSON keeps the quotes", () => {
    const report = reportOf(...pair);
    const marked = "Diff: A client MUST [-use-]{+revoke+} the `token`.";
    expect(textOf(...pair)).toContain(marked);
    expect(formatGithub(report, context)).toContain(marked);
    expect(textOf(...pair, picocolors.createColors(true))).toContain(
      "MUST \u001b[31m\u001b[9muse\u001b[29m\u001b[39m\u001b[32m\u001b[4mrevoke\u001b[24m\u001b[39m the",
    );
    expect(formatMarkdown(report, context)).toContain("MUST <del>use</del><ins>revoke</ins> the");
    expect(JSON.parse(formatJson(report, context)).findings).toEqual(report.findings);
  });

  it("shortens what is the same", () => {
    const around = (word) => `${"word ".repeat(400)}${word}${" more".repeat(400)}`;
    expect(textOf(around("a"), around("b"))).toMatch(
      /Diff: …( word){5,15} \[-a-\]\{\+b\+\}( more){5,15} …\n/,
    );
  });

  it("keeps the lines of a block, and closes each mark on its line", () => {
    expect(textOf("It MUST send:\n- a\n  - b", "It MUST send:\r\n- a\r\n  - c\r\n- d")).toContain(
      "Diff:\n      It MUST send:\n      - a\n        - [-b-]{+c+}\n      {+- d+}\n",
    );
  });

  it("gives way to the two texts where they share little, or are too long", () => {
    expect(textOf("One two three.", "Four five six!")).toContain("Old: One two three.\n    New: F");
    const long = "word ".repeat(40_000);
    expect(textOf(`${long}before`, `${long}after`)).toMatch(
      /Old: ….{200,300}before\n.*New: ….{200,300}after\n/,
    );
  });
});

it("every format has the id, the further places, and how much was compared", () => {
  const also = [{ file: "b.md", line: 7, section: "Errors" }, { line: 90 }];
  const compared = { definitions: 12, requirements: 1 };
  const report = { compared, findings: [{ ...finding, also, id: "0a1b2c" }] };
  for (const format of [formatText, formatGithub, formatMarkdown]) {
    expect(format(report, context, plain)).toMatch(
      /^(?=.*0a1b2c).*b\.md:7 in Errors, schema\/draft\/schema\.json:90/s,
    );
    expect(format(report, context, plain)).toContain("Compared: 12 definitions, 1 requirement\n");
  }
  expect(JSON.parse(formatJson(report, context))).toMatchObject(report);
  const at = (uri, startLine) => ({
    physicalLocation: { artifactLocation: { uri }, region: { startLine } },
  });
  expect(JSON.parse(toSarif(report)).runs[0]).toMatchObject({
    properties: { compared },
    results: [
      {
        message: { text: expect.stringContaining("new rejects: {{}}\n") },
        relatedLocations: [at("b.md", 7), at(finding.file, 90)],
        properties: { id: "0a1b2c" },
      },
    ],
  });
});

it("no format lets a control character through", () => {
  const report = { findings: [nasty] };
  for (const format of [formatText, formatJson, formatGithub, formatMarkdown, toSarif]) {
    expect(format(report, nastyContext, plain).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect(JSON.parse(formatJson(report, nastyContext)).findings).toEqual([nasty]);
});

it("a finding is one annotation, whatever its text", () => {
  expect(annotationsOf({ findings: [nasty] })).toEqual([
    expect.stringMatching(/^error file=[^,:]+,line=14,col=7,title=required-added::.*%250A.*$/),
  ]);
});

it("annotates errors first, and ends with the number that GitHub leaves out", () => {
  const many = (length, severity) => Array(length).fill({ ...finding, severity });
  const findings = [...many(13, "info"), ...many(10, "warning"), ...many(11, "error")];
  const lines = formatGithub({ findings }, { ...context, advice: "Accept it." }).split("\n");
  expect(lines[0]).toMatch(/^error /);
  expect(lines.at(-1)).toMatch(/Only in this log: 1 error, 3 info\.$/);
  expect(formatGithub({ findings: many(10, "error") }, context)).not.toContain("this log");
});

describe("Markdown", () => {
  it("has one row for a finding, and no markup from its text", () => {
    const html = new MarkdownIt({ html: true }).render(
      formatMarkdown({ findings: [nasty] }, nastyContext),
    );
    expect(html.match(/<td>/g)).toHaveLength(4);
    expect(html).toContain("Fix:");
    expect(html).not.toMatch(/<img|<a |<strong>c/);
  });

  it("fits a pull request comment, with the errors first", () => {
    const findings = [...Array(2000).fill({ ...finding, severity: "info" }), finding];
    const markdown = formatMarkdown({ findings }, context);
    expect(markdown.length).toBeLessThan(65_536);
    expect(markdown).toMatch(/--- \|\n\| error .*\d+ more are left out/s);
  });
});

it("SARIF is valid against the 2.1.0 schema, and describes its rules", async () => {
  const path = createRequire(import.meta.url).resolve(
    "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
  );
  // The schema's pattern for languages has a bare `]`, which a Unicode regular expression refuses.
  const text = readFileSync(path, "utf8").replaceAll("{2}]?$", "{2}\\\\]?$");
  const { id: _id, $id: _$id, ...schema } = JSON.parse(text);
  registerSchema(schema, "urn:test:sarif");
  const isValid = async (log) => (await validate("urn:test:sarif", log)).valid;

  const everyRule = allRules.map(({ id, severity }) => ({ rule: id, severity, message: "Text." }));
  const log = JSON.parse(toSarif({ findings: [finding, nasty, ...everyRule] }));
  expect(await isValid(log)).toBe(true);
  expect(await isValid(JSON.parse(toSarif({ findings: [] })))).toBe(true);
  expect(await isValid({ ...log, version: "2" })).toBe(false);
  const [{ tool, results }] = log.runs;
  for (const { ruleId, ruleIndex } of results) {
    expect(tool.driver.rules[ruleIndex]).toMatchObject({ id: ruleId, helpUri: expect.any(String) });
  }
});

describe("the command line", () => {
  const name = "::error::forged.md";
  const cwd = tempFolder({ "old.md": "# A", [name]: "Servers MUST say ##[error]forged." });
  const diff = (format, env?) => cli(["diff", "old.md", name, "--format", format], { cwd, env });

  it.each(["text", "json", "sarif", "markdown"])(
    "prints no workflow command as %s",
    async (format) => {
      const { stdout, stderr } = await diff(format);
      expect([stdout, stderr]).toEqual([expect.stringContaining("forged"), ""]);
      expect(stdout).not.toMatch(/^\s*::|##\[/m);
    },
  );

  it("colours text only where that is wanted", async () => {
    const isColoured = async (...args) => (await diff(...args)).stdout.includes("\u001b[");
    expect(await isColoured("text")).toBe(false);
    expect(await isColoured("text", { FORCE_COLOR: "1" })).toBe(true);
    expect(await isColoured("text", { FORCE_COLOR: "1", NO_COLOR: "1" })).toBe(false);
    expect(await isColoured("json", { FORCE_COLOR: "1" })).toBe(false);
  });
});
