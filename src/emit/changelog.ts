import { listAdditions } from "../compare/additions.js";
import type { ExtensionSchema } from "../extension/schema.js";
import { insertBlock } from "../markdown/edit/insert.js";
import { parseOutline } from "../markdown/parse.js";
import { findParts } from "../markdown/parts.js";
import { layoutOf } from "../project/layout.js";
import { isAdopted, type Manifest, nameOf } from "../project/manifest.js";
import type { Version } from "../project/project.js";
import type { Finding } from "../report/finding.js";
import { codeSpan, markdownProse } from "../report/markdown-text.js";
import { describeChange } from "./describe-change.js";

export const CHANGELOG_FILE = "CHANGELOG.md";

export interface Release {
  date: Version;
  manifest: Manifest;
  schema?: ExtensionSchema;
  hasSpec: boolean;
  /** Absent for the first release. */
  previous?: { date: Version; identifier: string; schema?: ExtensionSchema; changes: Finding[] };
}

/** The changelog with the release's entry above the earlier ones, and below any "Unreleased". */
export function addEntry(changelog: string | undefined, release: Release): string {
  const text = changelog?.trim() ? changelog : "# Changelog\n";
  const newest = findParts(parseOutline(text), 2).find(({ title }) => !/unreleased/i.test(title));
  return insertBlock(text, newest?.start ?? text.length, describeRelease(release));
}

function describeRelease(release: Release): string {
  const { date, manifest, schema, hasSpec, previous } = release;
  // Against a release without a schema, everything would seem new.
  const additions =
    schema && (!previous || previous.schema) ? listAdditions(previous?.schema, schema) : [];
  // Edits to the text between requirements are for the reviewer, and no news for implementers.
  const changes = previous?.changes.filter(({ rule }) => rule !== "prose-changed") ?? [];
  const describe = (finding: Finding) => describeChange(finding, manifest.accepted);
  // The requirements that come with a new message or field would only repeat its entry.
  const comesWithAddition = ({ rule, severity, quotes, section }: Finding) =>
    rule === "requirement-added" &&
    severity === "info" &&
    additions.some(({ name }) => section === name || quotes?.new?.includes(`\`${name}\``));

  const lists = Object.entries({
    Breaking: changes.filter(({ severity }) => severity === "error").map(describe),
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
  const isUnchanged = previous && lists.length === 0;
  return [
    isAdopted(manifest) ? `## ${markdownProse(manifest.name)} ${date}` : `## ${date}`,
    `${introduce(release)}: ${links}.`,
    ...(isUnchanged
      ? [`No field, message or requirement has changed since ${previous.date}.`]
      : []),
    ...lists.flatMap(([title, items]) => [`### ${title}`, items.join("\n")]),
  ].join("\n\n");
}

function introduce({ manifest, previous }: Release): string {
  const name = codeSpan(manifest.identifier || nameOf(manifest));
  if (previous?.identifier === manifest.identifier) return `A revision of ${name}`;
  const succession = previous ? `, which succeeds ${codeSpan(previous.identifier)}` : "";
  return `The first release of ${name}${succession}`;
}
