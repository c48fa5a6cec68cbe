import { capitalize } from "../../base/casing.js";
import type { AcceptedReason } from "../../compare/accepted.js";
import { nameFeatures, withDescription } from "../../compare/additions.js";
import { FIRST_REVISION } from "../../extension/revision-setting.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { insertBlock } from "../../markdown/edit/insert.js";
import { parseOutline } from "../../markdown/parse.js";
import { findParts } from "../../markdown/parts.js";
import { layoutOf, type Version } from "../../project/layout.js";
import type { Manifest } from "../../project/manifest.js";
import type { FindingData, Subject, SummaryGroup } from "../../report/finding.js";
import { codeSpan, markdownProse } from "../../report/markdown-text.js";
import { quote } from "../../report/message.js";
import { describeSummary, groupChanges, summarize } from "../../report/summary.js";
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
  const lists = Object.entries(listChanges(release, logged)).filter(
    ([, items]) => items.length > 0,
  );
  const layout = layoutOf(manifest, date);
  // The list may start with a file that only earlier releases have.
  const main = layoutOf(manifest).schema.indexOf(schema?.graph.root.file.source.name ?? "");
  const link = (label: string, path = "") =>
    `[${label}](${encodeURI(path).replaceAll(")", "%29").replaceAll("(", "%28")})`;
  const links = [
    hasSpec && link("specification", layout.spec[0]),
    schema && link("schema", layout.schema[Math.max(main, 0)]),
  ]
    .filter(Boolean)
    .join(", ");
  const isUnchanged = previous && groupChanges(previous.changes).size === 0;
  return [
    manifest.sharesRoot ? `## ${markdownProse(manifest.name)} ${date}` : `## ${date}`,
    `${introduce(release)}${revision === FIRST_REVISION ? "" : `, at revision ${markdownProse(revision)}`}: ${links}.`,
    ...(isUnchanged
      ? [`No field, message or requirement has changed since ${previous.date}.`]
      : []),
    ...lists.flatMap(([title, items]) => [`### ${title}`, items.join("\n")]),
  ].join("\n\n");
}

/** The list that opens a report, in full. A first release has only its features. */
function listChanges({ manifest, schema, previous, accepted }: Release, logged: string) {
  if (!previous) {
    const features = schema ? nameFeatures(schema, manifest.identifier || undefined) : [];
    return { Added: features.map(({ subject, node }) => itemOf(withDescription(subject, node))) };
  }
  const groups = groupChanges(previous.changes);
  const items = (group: SummaryGroup) =>
    (groups.get(group) ?? []).flatMap(
      (finding) => finding.subjects?.map(itemOf) ?? describeChange(finding, accepted),
    );
  const informative = summarize(groups.get("informative") ?? []);
  const [, edited] = (informative && describeSummary(informative)[0]) ?? [];
  return {
    Breaking: items("broken").filter((item) => !logged.includes(item)),
    Changed: [
      ...items("changed"),
      ...(edited ? [`- Informative edits: ${markdownProse(edited)}`] : []),
    ],
    Deprecated: items("deprecated"),
    Added: items("added"),
  };
}

function itemOf({ label, description, copies = [] }: Subject): string {
  const others = copies.length > 0 ? `, also at ${copies.map(quote).join(", ")}` : "";
  return `- ${markdownProse(capitalize(label) + others)}${description ? `: ${markdownProse(description)}` : ""}`;
}

function introduce({ manifest, previous }: Release): string {
  const name = codeSpan(manifest.identifier || manifest.name);
  if (previous?.identifier === manifest.identifier) return `A release of ${name}`;
  const succession = previous ? `, which succeeds ${codeSpan(previous.identifier)}` : "";
  return `The first release of ${name}${succession}`;
}
