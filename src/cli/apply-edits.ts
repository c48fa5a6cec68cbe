import type { Edits } from "../base/edits.js";
import { writeFiles } from "../base/write-files.js";
import { printable } from "../report/printable.js";
import { colors, print } from "./terminal.js";

/** Writes the edits, unless this is a dry run, and lists the files either way. */
export function applyEdits(edits: Edits, dryRun: boolean, summary: string): void {
  const changes = edits.changes();
  if (!dryRun) writeFiles(edits.root, changes);
  print(printable(summary));
  for (const { path, isNew } of changes) {
    print(`  ${isNew ? colors.green("create") : colors.cyan("update")}  ${printable(path)}`);
  }
  if (dryRun) print("Dry run: nothing was written.");
}

export function printNotes(notes: readonly string[]): void {
  if (notes.length > 0) print(`\n${notes.map(printable).join("\n")}`);
}

export function printStale(regenerated: Edits): void {
  print("These files no longer match the schema and spec:");
  for (const { path } of regenerated.changes())
    print(`  ${colors.red("stale")}  ${printable(path)}`);
  print("Run the `generate` script to rewrite them.");
}
