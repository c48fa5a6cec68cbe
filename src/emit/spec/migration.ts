import { withLineBreaksOf } from "../../base/line-breaks.js";
import type { Acceptance } from "../../compare/accepted.js";
import { insertBlock } from "../../markdown/edit/insert.js";
import type { Outline, Span } from "../../markdown/model.js";
import { parseOutline } from "../../markdown/parse.js";
import { findParts } from "../../markdown/parts.js";
import type { Manifest } from "../../project/manifest.js";
import type { Finding } from "../../report/finding.js";
import { codeSpan } from "../../report/markdown-text.js";
import { describeChange } from "../describe-change.js";

const TITLE = "Migrating from";

interface Comparison {
  baseline?: { identifier: string };
  breaking: Finding[];
  accepted: readonly Acceptance[];
}

/** The sections that record earlier identifiers. */
export function findMigrations(outline: Outline): Span[] {
  return findParts(outline).filter(({ title }) => title.startsWith(TITLE));
}

/** A second bump against the same baseline finds again what the first one has written down. */
export function withoutListedChanges<Result extends Comparison>(
  comparison: Result,
  specText: string,
  manifest: Manifest,
): Result {
  if (comparison.baseline?.identifier === manifest.identifier) return comparison;
  const { accepted } = comparison;
  const breaking = comparison.breaking.filter(
    (finding) => !specText.includes(withLineBreaksOf(specText, describeChange(finding, accepted))),
  );
  return { ...comparison, breaking };
}

/** The spec, with a section on the move from the manifest's identifier to `next`. */
export function addMigration(
  specText: string,
  manifest: Manifest,
  next: string,
  { baseline, breaking, accepted }: Comparison,
): string {
  const chapters = findParts(parseOutline(specText), 2);
  const versioning = chapters.find(({ title }) => /versioning|compatib/i.test(title));
  const [from, to] = [codeSpan(manifest.identifier), codeSpan(next)];
  const origin = codeSpan(baseline?.identifier ?? manifest.identifier);

  const section = [
    `${versioning ? "###" : "##"} ${TITLE} ${from}`,
    `${to} succeeds ${from}. To a peer they are two extensions: declaring one says nothing about the other. To keep working with older peers, an implementation can declare and serve both.`,
    ...(breaking.length > 0
      ? [
          `These changes break compatibility with ${origin}:`,
          breaking.map((finding) => describeChange(finding, accepted)).join("\n"),
        ]
      : [
          "> **TODO(author):** The comparison found no breaking change. Say what has changed, and what an implementation has to do about it.",
        ]),
  ];
  const security = chapters.find(({ title }) => /security/i.test(title));
  return insertBlock(
    specText,
    versioning?.end ?? security?.start ?? specText.length,
    section.join("\n\n"),
  );
}
