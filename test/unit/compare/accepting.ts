import { matchAccepted } from "../../../src/commands/check/match-accepted.js";
import { applyAccepted, candidateIn } from "../../../src/compare/accepted.js";
import { compareSpecs } from "../../../src/compare/requirements/diff.js";
import { compareSchemas } from "../../../src/compare/schemas.js";
import { readSchema } from "../../../src/extension/schema.js";
import { SpecFile } from "../../../src/extension/spec.js";
import { sourceOf } from "../schema/support/cases.js";

const digests = "with text";

/** The findings between two specs, as `check` has them. */
export function inSpec(...texts) {
  const [old, now] = texts.map((text) => [new SpecFile({ name: "spec.md", text })]);
  const { findings } = compareSpecs(old, now, { schemaIsCompared: true, digests });
  return findings.map((finding) => candidateIn("spec.md", finding));
}

export function inSchema(old, now) {
  const [before, after] = [old, now].map((schema) => readSchema(sourceOf(schema)));
  const { findings } = compareSchemas(before, after, { digests });
  return findings.map((finding) => candidateIn("schema.json", finding));
}

/** The entries that `check --accept` would store. */
export function accept(candidates) {
  return candidates
    .filter(({ finding }) => finding.severity === "error")
    .map(({ entry }) => JSON.parse(JSON.stringify({ ...entry, reason: "Agreed." })));
}

/** The entries for the rows `[rule, section or pointer, digest]` of a file in test/stored. */
export function storedEntries(file, rows) {
  return rows.map(([rule, within, change]) => {
    return { rule, place: within === null ? file : `${file}#${within}`, change, reason: "Agreed." };
  });
}

/** The errors that the entries leave open, and the entries that cover nothing. */
export async function judge(candidates, entries) {
  const { covering } = await matchAccepted(candidates, entries);
  const { findings, stale } = applyAccepted(candidates, entries, covering);
  const open = findings.filter(({ severity }) => severity === "error");
  return { open: open.map(({ message }) => message.text), stale };
}

export const GREEN = { open: [], stale: [] };
