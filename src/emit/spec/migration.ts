import { withLineBreaksOf } from "../../base/line-breaks.js";
import type { CheckResult } from "../../commands/check/check.js";
import { insertBlock } from "../../markdown/edit/insert.js";
import { findHeadings, findSections, type Line, splitLines } from "../../markdown/edit/lines.js";
import type { Manifest } from "../../project/manifest.js";
import { codeSpan } from "../../report/markdown-text.js";
import { describeChange } from "../describe-change.js";

const TITLE = "Migrating from";

/** Whether the line at an index belongs to a migration section, which records earlier identifiers. */
export function inMigrationSection(lines: readonly Line[]): (index: number) => boolean {
  const levels = new Set(findHeadings(lines).map(({ level }) => level));
  const sections = [...levels]
    .flatMap((level) => findSections(lines, level))
    .filter(({ title }) => title.startsWith(TITLE));
  return (index) => sections.some(({ start, bodyEnd }) => start <= index && index < bodyEnd);
}

/** A second bump against the same baseline finds again what the first one has written down. */
export function withoutListedChanges(
  comparison: CheckResult,
  specText: string,
  manifest: Manifest,
): CheckResult {
  if (comparison.baseline?.identifier === manifest.identifier) return comparison;
  const breaking = comparison.breaking.filter(
    (finding) => !specText.includes(withLineBreaksOf(specText, describeChange(finding, manifest))),
  );
  return { ...comparison, breaking };
}

/** The spec, with a section on the move from the manifest's identifier to `next`. */
export function addMigration(
  specText: string,
  manifest: Manifest,
  next: string,
  { baseline, breaking }: CheckResult,
): string {
  const lines = splitLines(specText);
  const chapters = findSections(lines, 2);
  const versioning = chapters.find(({ title }) => /versioning|compatib/i.test(title));
  const [from, to] = [codeSpan(manifest.identifier), codeSpan(next)];
  const origin = codeSpan(baseline?.identifier ?? manifest.identifier);

  const section = [
    `${versioning ? "###" : "##"} ${TITLE} ${from}`,
    `${to} succeeds ${from}. To a peer they are two extensions: declaring one says nothing about the other. To keep working with older peers, an implementation can declare and serve both.`,
    ...(breaking.length > 0
      ? [
          `These changes break compatibility with ${origin}:`,
          breaking.map((finding) => describeChange(finding, manifest)).join("\n"),
        ]
      : [
          "> **TODO(author):** The comparison found no breaking change. Say what has changed, and what an implementation has to do about it.",
        ]),
  ];
  const security = chapters.find(({ title }) => /security/i.test(title));
  return insertBlock(
    lines,
    versioning?.bodyEnd ?? security?.start ?? lines.length,
    section.join("\n\n"),
  );
}
