import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { readSource } from "../src/base/disk.js";
import { diffSchemaSources, diffSchemas } from "../src/compare/schemas.js";
import { DRAFT_07, readCases, readLines } from "../test/unit/schema/support/cases.js";

// `--corpus DIR` adds DIR/json-schema-test-suite and DIR/schemas.
const { corpus } = parseArgs({ options: { corpus: { type: "string" } } }).values;

const grade = ({ result }, expected) =>
  result === "unknown" ? "undecided" : (result === "yes") === expected ? "right" : "wrong";
const isLoud = ({ severity }) => severity !== "info";
const realSchema = (name) => readSource(join(corpus, "schemas", name));

function* pairs() {
  for (const { old: older, new: newer, narrowed, widened } of readCases("schema-pairs")) {
    const [facts] = diffSchemas(older, newer).definitions;
    yield grade(facts.narrowed, narrowed !== null);
    yield grade(facts.widened, widened !== null);
  }
}

function* policy() {
  for (const { old: older, new: newer, verdict, rule } of readCases("schema-policy")) {
    const findings = diffSchemas(older, newer).findings.filter(isLoud);
    const isExpected = (finding) =>
      finding.severity === "error" && finding.rule === (rule ?? finding.rule);
    yield (verdict === "safe" ? findings.length === 0 : findings.some(isExpected))
      ? "right"
      : "wrong";
  }
}

function* gate() {
  for (const { old: older, new: newer, expect } of readCases("gate-pairs")) {
    const findings = diffSchemas(older, newer).findings.filter(isLoud);
    const hasError = findings.some(({ severity }) => severity === "error");
    const isLoudEnough = findings.length > 0;
    const verdicts = {
      error: hasError,
      noticed: isLoudEnough,
      pass: !hasError,
      silent: !isLoudEnough,
    };
    yield verdicts[expect] ? "right" : "wrong";
  }
}

/** A value is invalid exactly when going from `{const: value}` to the schema narrows. */
function* officialSuite(draft) {
  const folder = join(corpus, "json-schema-test-suite", draft);
  for (const file of readdirSync(folder)) {
    for (const { schema, tests } of JSON.parse(readFileSync(join(folder, file), "utf8"))) {
      const newer =
        draft === "draft7" && typeof schema === "object"
          ? { $schema: DRAFT_07, ...schema }
          : schema;
      for (const { data, valid } of tests) {
        yield grade(diffSchemas({ const: data }, newer).definitions[0].narrowed, !valid);
      }
    }
  }
}

function* knownChanges() {
  const reports = new Map();
  for (const change of readLines(new URL("real-changes.jsonl", import.meta.url))) {
    const key = `${change.old} ${change.new}`;
    if (!reports.has(key)) {
      reports.set(
        key,
        diffSchemaSources(realSchema(`${change.old}.json`), realSchema(`${change.new}.json`)),
      );
    }
    const facts = reports.get(key).definitions.find(({ name }) => name === change.definition);
    for (const direction of ["narrowed", "widened"]) {
      if (change[direction]) yield grade(facts[direction], true);
    }
  }
}

function* selfComparisons() {
  for (const name of readdirSync(join(corpus, "schemas"))) {
    yield diffSchemaSources(realSchema(name), realSchema(name)).findings.some(isLoud)
      ? "wrong"
      : "right";
  }
}

const rows = [
  ["Schema pairs, each direction", pairs()],
  ["Policy cases", policy()],
  ["Hidden breaks and false alarms", gate()],
  corpus && ["JSON Schema Test Suite, 2020-12", officialSuite("draft2020-12")],
  corpus && ["JSON Schema Test Suite, draft-07", officialSuite("draft7")],
  corpus && ["Known changes in MCP's schemas", knownChanges()],
  corpus && ["MCP's schemas, each against itself", selfComparisons()],
].filter(Boolean);

console.log("| Set | Questions | Right | Undecided | Wrong |\n| --- | --- | --- | --- | --- |");
for (const [name, questions] of rows) {
  const grades = [...questions];
  const counts = ["right", "undecided", "wrong"].map(
    (kind) => grades.filter((each) => each === kind).length,
  );
  console.log(`| ${[name, grades.length, ...counts].join(" | ")} |`);
  if (grades.includes("wrong")) process.exitCode = 1;
}
