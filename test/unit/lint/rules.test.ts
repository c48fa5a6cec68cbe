import { readdirSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { allRules, examplesOf, ruleGroups } from "../../../src/cli/catalogue.js";
import { lintChecksFile } from "../../../src/commands/lint/checks-file.js";
import { findExamples } from "../../../src/extension/example-files.js";
import { Extension } from "../../../src/extension/extension.js";
import { readSchema } from "../../../src/extension/schema.js";
import { checkExampleFiles } from "../../../src/lint/check-example-files.js";
import { checkSchema } from "../../../src/lint/check-schema.js";
import { checkGenerated } from "../../../src/lint/drift/generated.js";
import { lintSpec } from "../../../src/lint/lint-spec.js";
import { exampleFileRules, lintRules } from "../../../src/lint/rules/index.js";
import { wordFinding, wordReport } from "../../../src/report/finding.js";
import { codeSpan, markdownProse } from "../../../src/report/markdown-text.js";
import { repositoryRoot } from "../../support/run.js";

async function findingsOf({ id, example }, which) {
  const text = example[which];
  if (exampleFileRules.some((rule) => rule.id === id)) {
    const name = example.files[which];
    const source = {
      name: "schema.json",
      text: example.schema,
      openRelative: () => ({ name, text }),
    };
    const folder = findExamples(source.name, () => [name]);
    return checkExampleFiles(folder, { source, schema: readSchema(source) })
      .map(wordFinding)
      .filter(({ rule }) => rule === id);
  }
  if (example.schemaSource) {
    const { graph } = readSchema({ name: "schema.json", text });
    return wordReport(checkGenerated({ name: "schema.ts", text: example.schemaSource }, graph))
      .findings;
  }
  if (example.checks || example.language === "yaml") {
    const spec = new Extension({ spec: [{ name: "tags.md", text }] }, { identifier: "" });
    const checks = { name: "tags.checks.yaml", text: example.checks ?? text };
    return lintChecksFile(checks, spec)
      .map(wordFinding)
      .filter(({ rule }) => rule === id);
  }
  const { findings } =
    example.language === "json"
      ? wordReport(checkSchema({ name: "schema.json", text }))
      : await lintSpec(text, {
          file: example.files?.[which],
          schema: example.schema && JSON.parse(example.schema),
        });
  return findings.filter(({ rule }) => rule === id);
}

describe.each(lintRules)("$id", (rule) => {
  it("reports its bad example, with a place and a hint", async () => {
    expect((await findingsOf(rule, "bad"))[0]).toMatchObject({
      severity: rule.severity,
      line: expect.any(Number),
      column: expect.any(Number),
      hint: expect.stringMatching(/\w/),
    });
  });

  it("is quiet on its good example", async () => {
    expect(await findingsOf(rule, "good")).toEqual([]);
  });
});

it("has one file for each lint rule, named by its id", () => {
  const files = readdirSync(join(repositoryRoot, "src/lint/rules"));
  expect(files.sort()).toEqual(["index.ts", ...lintRules.map(({ id }) => `${id}.ts`)].sort());
});

it("gives no two rules the same id", () => {
  expect(new Set(allRules.map(({ id }) => id)).size).toBe(allRules.length);
});

it("keeps the rule reference current (rewrite it with `vitest run test/unit/lint/rules -u`)", async () => {
  const page = [
    "# Rules",
    "This page is generated from the rules' definitions, and the tests run every example. `mcp-extension explain RULE` prints the same. The severity is a rule's usual one; less certain cases are reported one step lower. See [lint](lint.md) for silencing a rule or changing its severity.",
    ...ruleGroups.flatMap(({ title, rules }) => [
      `## ${title}`,
      [
        "| Rule | Severity | Reports |",
        "| - | - | - |",
        ...rules.map(
          ({ id, severity, summary }) =>
            `| [${codeSpan(id)}](#${id}) | ${severity} | ${markdownProse(summary, { inTable: true })} |`,
        ),
      ].join("\n"),
      ...rules.flatMap((rule) => [
        `### ${rule.id}`,
        markdownProse(`${rule.summary} ${rule.reason}`),
        `Source: [${rule.source.title}](${rule.source.url})`,
        ...examplesOf(rule).map(
          ({ label, language, text }) => `${label}:\n\n\`\`\`\`${language}\n${text}\n\`\`\`\``,
        ),
      ]),
    ]),
  ].join("\n\n");

  const formatted = await format(page, { parser: "markdown", embeddedLanguageFormatting: "off" });
  await expect(
    `<!-- biome-ignore-all format: the examples must stay as they are written -->\n\n${formatted}`,
  ).toMatchFileSnapshot(join(repositoryRoot, "docs/rules.md"));
});
