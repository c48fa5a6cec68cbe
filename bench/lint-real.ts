import { parseArgs } from "node:util";
import { lint } from "../src/commands/lint/index.js";
import { expandPaths } from "../src/commands/lint/paths.js";
import { readLines } from "../test/unit/schema/support/cases.js";

// Usage: tsx bench/lint-real.ts [--list] [--defects FILE] FOLDER...
// Each line of FILE is a known defect: the end of a `file`'s path, a `line`, and `why`.
const { values, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: { list: { type: "boolean" }, defects: { type: "string" } },
});
const cwd = process.cwd();

/** A defect is found if an error or warning has one of its places this near to it. */
const LINES_APART = 1;

const all = [];
console.log("| Folder | Documents | Errors | Warnings | Info | Fixable |");
console.log("| --- | --- | --- | --- | --- | --- |");
for (const folder of folders) {
  const paths = (await expandPaths([folder], cwd)).map(({ path }) => path);
  const { findings } = (await lint({ paths, cwd })).report;
  const counts = ["error", "warning", "info"].map(
    (wanted) => findings.filter(({ severity }) => severity === wanted).length,
  );
  const fixable = findings.filter((finding) => finding.fixable).length;
  console.log(`| ${[folder, paths.length, ...counts, fixable].join(" | ")} |`);
  all.push(...findings);
}

if (values.list) {
  for (const { file, line, severity, rule, message } of all)
    console.log(`${file}:${line} ${severity} ${rule}: ${message}`);
}

if (values.defects) {
  const places = all
    .filter(({ severity }) => severity !== "info")
    .flatMap((finding) => [finding, ...(finding.also ?? [])]);
  const defects = readLines(values.defects);
  const missed = defects.filter(
    ({ file, line }) =>
      !places.some((at) => at.file.endsWith(file) && Math.abs(at.line - line) <= LINES_APART),
  );
  console.log(`\nKnown defects found: ${defects.length - missed.length} of ${defects.length}`);
  for (const { file, line, why } of missed) console.log(`Missed ${file}:${line}: ${why}`);
}
