import type { FileChange } from "../base/edits.js";
import { printable } from "../report/printable.js";
import type { Session } from "./session.js";

const ACTION_COLORS = { create: "green", update: "cyan", delete: "red" } as const;

export function printChanges(
  { print, colors }: Session,
  summary: string,
  changes: readonly FileChange[],
  dryRun = false,
): void {
  print(printable(summary));
  for (const { path, action } of changes) {
    print(`  ${colors[ACTION_COLORS[action]](action)}  ${printable(path)}`);
  }
  if (dryRun) print("Dry run: nothing was written.");
}

export function printNotes({ print }: Session, notes: readonly string[]): void {
  if (notes.length > 0) print(`\n${notes.map(printable).join("\n")}`);
}

export function printStale({ print, colors }: Session, stale: readonly FileChange[]): void {
  print("These files no longer match the schema and spec:");
  for (const { path } of stale) print(`  ${colors.red("stale")}  ${printable(path)}`);
  print("Run `generate` to rewrite them.");
}
