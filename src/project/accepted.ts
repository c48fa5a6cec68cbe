import { applyEdits, findNodeAtLocation, parseTree } from "jsonc-parser";
import { readSource } from "../base/disk.js";
import { locateIn } from "../base/positions.js";
import type { FileWrite } from "../base/write-files.js";
import type { Finding } from "../report/finding.js";
import { type AcceptedFinding, MANIFEST_FILE } from "./manifest.js";
import type { Project } from "./project.js";

/** The manifest with `entries` added to `accepted`, and every other byte as it was. */
export function planAcceptance({ root }: Project, entries: readonly AcceptedFinding[]): FileWrite {
  const { text } = readSource(MANIFEST_FILE, root);
  const tree = parseTree(text);
  const list = tree && findNodeAtLocation(tree, ["accepted"]);
  const newline = /\r\n/.test(text) ? "\r\n" : "\n";
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const print = (value: unknown, depth: number) =>
    JSON.stringify(value, null, indent).replaceAll("\n", newline + indent.repeat(depth));
  // jsonc-parser's own `modify` would also reformat the line before the insertion.
  const last = (list ?? tree)?.children?.at(-1);
  const edit =
    list && !last
      ? { offset: list.offset, length: list.length, content: print(entries, 1) }
      : {
          offset: last ? last.offset + last.length : 0,
          length: 0,
          content: list
            ? entries.map((entry) => `,${newline}${indent.repeat(2)}${print(entry, 2)}`).join("")
            : `,${newline}${indent}"accepted": ${print(entries, 1)}`,
        };
  return { path: MANIFEST_FILE, content: applyEdits(text, [edit]), expected: text };
}

/** A warning for each of the manifest's `stale` entries, at its place in the file. */
export function reportStale(
  { root, manifest }: Project,
  stale: readonly AcceptedFinding[],
): Finding[] {
  const { text } = readSource(MANIFEST_FILE, root);
  const tree = parseTree(text);
  const locate = locateIn(text);
  return stale.map((entry) => {
    const path = ["accepted", manifest.accepted?.indexOf(entry) ?? 0];
    return {
      rule: "acceptance-stale",
      severity: "warning",
      message: `The accepted \`${entry.rule}\` at \`${entry.place}\` is stale: it matches no change since the baseline.`,
      hint: "Delete this entry.",
      file: MANIFEST_FILE,
      ...locate((tree && findNodeAtLocation(tree, path)?.offset) ?? 0),
    };
  });
}
