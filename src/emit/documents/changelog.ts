import type { AcceptedReason } from "../../compare/accepted.js";
import { listAdditions } from "../../compare/additions.js";
import { FIRST_REVISION } from "../../extension/revision-setting.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { insertBlock } from "../../markdown/edit/insert.js";
import { parseOutline } from "../../markdown/parse.js";
import { findParts } from "../../markdown/parts.js";
import { layoutOf, type Version } from "../../project/layout.js";
import type { Manifest } from "../../project/manifest.js";
import type { FindingData } from "../../report/finding.js";
import { codeSpan, markdownProse } from "../../report/markdown-text.js";
import { describeChange } from "./describe-change.js";
import type { MigrationSection } from "./spec/migration.js";

export const CHANGELOG_FILE = "CHANGELOG.md";

export interface Release {
  date: Version;
  manifest: Manifest;
  schema?: ExtensionSchema;
  hasSpec: boolean;
  accepted: readonly AcceptedReason[];
  /** The value of the `revision` setting. */
  revision?: string;
  /** Absent for the first release. */
  previous?: {
    date: Version;
    identifier: string;
    schema?: ExtensionSchema;
    changes: FindingData[];
  };
}

export function addEntry(changelog: string | undefined, release: Release): string {
  // A revision's own entry, which is above the last release, has listed its breaking changes.
  const since = release.previous ? changelog?.split(` ${release.previous.date}`)[0] : undefined;
  return insertEntry(changelog, describeRelease(release, since?.replaceAll("\r", "") ?? ""));
}

/** A Beta extension need not have releases, and SEP-3392 has it log each break with its revision. */
export function addRevisionEntry(
  changelog: string | undefined,
  manifest: Manifest,
  revision: string,
  { introduction, changes }: MigrationSection,
): string {
  const title = manifest.sharesRoot ? `${markdownProse(manifest.name)} revision` : "Revision";
  const list = changes.length > 0 ? ["### Breaking", changes.join("\n")] : [];
  return insertEntry(changelog, [`## ${title} ${revision}`, introduction, ...list].join("\n\n"));
}

/** Above the earlier entries, and below any "Unreleased". */
function insertEntry(changelog: string | undefined, entry: string): string {
  const text = changelog?.trim() ? changelog : "# Changelog\n";
  const newest = findParts(parseOutline(text), 2).find(({ title }) => !/unreleased/i.test(title));
  return insertBlock(text, newest?.start ?? text.length, entry);
}

function describeRelease(release: Release, logged: string): string {
  const { date, manifest, schema, hasSpec, previous, revision = FIRST_REVISION } = release;
  // Against a release without a schema, everything would seem new.
  const additions =
    schema && (!previous || previous.schema)
      ? listAdditions(previous?.schema, schema, manifest.identifier || manifest.name)
      : [];
  // Edits to the text and code blocks between requirements are for the reviewer, and no news for implementers.
  const isForReviewer = ({ rule, severity }: FindingData) =>
    rule === "prose-changed" ||
    rule === "code-block-changed" ||
    (rule === "example-changed" && severity === "info");
  const changes = previous?.changes.filter((change) => !isForReviewer(change)) ?? [];
  const describe = (finding: FindingData) => describeChange(finding, release.accepted);
  // The requirements that come with a new feature or field would only repeat its entry.
  const comesWithAddition = ({ rule, severity, quotes, section }: FindingData) =>
    rule === "requirement-added" &&
    severity === "info" &&
    additions.some(({ name }) => section === name || quotes?.new?.includes(`\`${name}\``));

  const lists = Object.entries({
    Breaking: changes
      .filter(({ severity }) => severity === "error")
      .map(describe)
      .filter((item) => !logged.includes(item)),
    Added: additions.map(
      ({ label, description }) =>
        `- ${label}${description ? `: ${markdownProse(description)}` : ""}`,
    ),
    Changed: changes
      .filter((change) => change.severity !== "error" && !comesWithAddition(change))
      .map(describe),
  }).filter(([, items]) => items.length > 0);

  const layout = layoutOf(manifest, date);
  const link = (label: string, path = "") =>
    `[${label}](${encodeURI(path).replaceAll(")", "%29").replaceAll("(", "%28")})`;
  const links = [
    hasSpec && link("specification", layout.spec),
    schema && link("schema", layout.schema),
  ]
    .filter(Boolean)
    .join(", ");
  const isUnchanged = previous && lists.length === 0 && changes.length === 0;
  return [
    manifest.sharesRoot ? `## ${markdownProse(manifest.name)} ${date}` : `## ${date}`,
    `${introduce(release)}${revision === FIRST_REVISION ? "" : `, at revision ${markdownProse(revision)}`}: ${links}.`,
    ...(isUnchanged
      ? [`No field, message or requirement has changed since ${previous.date}.`]
      : []),
    ...lists.flatMap(([title, items]) => [`### ${title}`, items.join("\n")]),
  ].join("\n\n");
}

function introduce({ manifest, previous }: Release): string {
  const name = codeSpan(manifest.identifier || manifest.name);
  if (previous?.identifier === manifest.identifier) return `A release of ${name}`;
  const succession = previous ? `, which succeeds ${codeSpan(previous.identifier)}` : "";
  return `The first release of ${name}${succession}`;
}
