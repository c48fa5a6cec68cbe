import { insertBlock } from "../../../markdown/edit/insert.js";
import type { Outline, Span } from "../../../markdown/model.js";
import { parseOutline } from "../../../markdown/parse.js";
import { findParts } from "../../../markdown/parts.js";
import { MIGRATION_TITLE } from "../../../project/used-identifiers.js";
import { codeSpan } from "../../../report/markdown-text.js";

/** What implementers are told about one move, all in Markdown. */
export interface MigrationSection {
  /** What they move from. */
  origin: string;
  introduction: string;
  /** List items. */
  changes: string[];
}

/** The sections that record earlier identifiers and revisions. */
export function findMigrations(outline: Outline): Span[] {
  return findParts(outline).filter(({ title }) => title.startsWith(MIGRATION_TITLE));
}

/** `renamed` has the other names that move to the new prefix. */
export function identifierMigration(
  from: string,
  to: string,
  renamed: ReadonlyMap<string, string>,
  changes: string[],
): MigrationSection {
  const [origin, successor] = [codeSpan(from), codeSpan(to)];
  return {
    origin,
    introduction: `${successor} succeeds ${origin}. To a peer they are two extensions: declaring one says nothing about the other. To keep working with older peers, an implementation can declare and serve both.`,
    changes: [
      ...[...renamed].map(([old, now]) => `- ${codeSpan(old)} is now ${codeSpan(now)}.`),
      ...changes,
    ],
  };
}

export function revisionMigration(
  from: string,
  to: string,
  isKnownToPeers: boolean,
  changes: string[],
): MigrationSection {
  const outcome = isKnownToPeers
    ? "Between peers of different revisions, the extension stays off."
    : "Peers that were built before this specification had the `revision` setting ignore it. They enable the extension although the other peer does not, so update them first.";
  return {
    origin: `revision ${from}`,
    introduction: `Revision ${to} succeeds revision ${from} under the same identifier. An implementation declares \`"revision": "${to}"\` in its settings once it has made the changes. ${outcome}`,
    changes,
  };
}

export function addMigration(
  specText: string,
  { origin, introduction, changes }: MigrationSection,
): string {
  const chapters = findParts(parseOutline(specText), 2);
  const versioning = chapters.find(({ title }) => /versioning|compatib/i.test(title));
  const section = [
    `${versioning ? "###" : "##"} ${MIGRATION_TITLE} ${origin}`,
    introduction,
    ...(changes.length > 0
      ? ["These changes break compatibility:", changes.join("\n")]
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
