import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { InputError } from "../src/base/errors.js";
import { groupBy } from "../src/base/group-by.js";
import { diffSpecSources } from "../src/compare/requirements/diff.js";
import { diffSchemaSources } from "../src/compare/schemas.js";

// Judges real commits: `tsx bench/history.ts [--list] CLONE...`. The labels are model-labelled.
const { values, positionals: clones } = parseArgs({
  allowPositionals: true,
  options: { list: { type: "boolean" } },
});

interface Row {
  set: string;
  repository: string;
  commit: string;
  path: string;
  label: "breaking" | "compatible" | "editorial";
}

const rows: Row[] = readFileSync(new URL("history.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const kindOf = ({ path }: Row) => (/\.mdx?$/.test(path) ? "specs" : "schemas");

function judge(row: Row): "error" | "warning" | "silent" | "refused" | "missing" {
  const { commit, path } = row;
  const clone = clones.find(
    (folder) =>
      spawnSync("git", ["-C", folder, "cat-file", "-e", `${commit}:${path}`]).status === 0,
  );
  if (!clone) return "missing";
  const [old, now] = [`${commit}^:${path}`, `${commit}:${path}`].map((name) => ({
    name,
    text: execFileSync("git", ["-C", clone, "show", name], {
      encoding: "utf8",
      maxBuffer: 2 ** 26,
    }),
  }));
  try {
    const { findings } =
      kindOf(row) === "specs" ? diffSpecSources([old], [now]) : diffSchemaSources(old, now);
    const severities = new Set(findings.map(({ severity }) => severity));
    return severities.has("error") ? "error" : severities.has("warning") ? "warning" : "silent";
  } catch (error) {
    if (error instanceof InputError) return "refused";
    throw error;
  }
}

const judged = rows.map((row) => ({ ...row, verdict: judge(row) }));
const VERDICTS = ["error", "warning", "silent", "refused", "missing"];
console.log(
  `| Commits | Count | ${VERDICTS.join(" | ")} |\n|${" --- |".repeat(VERDICTS.length + 2)}`,
);
const groups = groupBy(
  judged,
  (row) => `${kindOf(row)}, ${row.set} set, ${row.label === "breaking" ? "breaking" : "others"}`,
);
for (const [name, group] of [...groups].sort(([a], [b]) => a.localeCompare(b))) {
  const counts = VERDICTS.map((each) => group.filter(({ verdict }) => verdict === each).length);
  console.log(`| ${name} | ${group.length} | ${counts.join(" | ")} |`);
}

for (const { commit, path, label, verdict } of values.list ? judged : []) {
  if ((label === "breaking") !== (verdict === "error")) console.log(commit, path, label, verdict);
}
const missing = new Set(
  judged.flatMap(({ verdict, repository }) => (verdict === "missing" ? repository : [])),
);
if (missing.size > 0) {
  console.error(
    `\nGive the folders of full clones of these GitHub repositories: ${[...missing].join(", ")}`,
  );
  process.exitCode = 2;
}
