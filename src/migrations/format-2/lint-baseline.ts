import { ifReadable } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { setMember } from "../../base/json-edit.js";
import {
  type BaselineEntry,
  baselineOf,
  countsOf,
  type FindingIdentity,
  type Identify,
  identityOf,
  keyOf,
  mergeEntries,
} from "../../lint/baseline.js";
import { MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import type { FindingData } from "../../report/finding.js";
import type { MigrationContext } from "../migration.js";
import { AND_MORE, namesIn } from "./quoted-names.js";

function isOfFormat2({ kind }: BaselineEntry): boolean {
  return kind === undefined;
}

/** The finding as an entry of format 2 names it. `entries` may have the rest of its names. */
function format2IdentityOf(
  { rule, message }: FindingData,
  entries: readonly BaselineEntry[],
): FindingIdentity {
  const names = namesIn(rule, message);
  const about = names.filter((name) => name !== AND_MORE).join(" ");
  const longer =
    names.includes(AND_MORE) &&
    entries.find((entry) => entry.rule === rule && `${entry.about} `.startsWith(`${about} `));
  return about ? { rule, about: longer ? longer.about : about } : { rule };
}

/**
 * An empty name, or a value with backticks, made 0.2.0 store pieces of the message itself. Only the
 * words can give those again.
 */
function identityInWords({ rule, message }: FindingData): FindingIdentity {
  const about = [...message.text.matchAll(/`([^`]+)`/g)].map(([, name]) => name).join(" ");
  return { rule, about };
}

/** Names every finding as format 2 does, and as the baseline does where that has it. */
export function identifyInFormat2(baseline: readonly BaselineEntry[]): Identify {
  const entries = baseline.filter(isOfFormat2);
  const keys = new Set(entries.map(keyOf));
  return (finding) => {
    const inWords = identityInWords(finding);
    return keys.has(keyOf(inWords)) ? inWords : format2IdentityOf(finding, entries);
  };
}

/** For a baseline that may have entries of format 2, which keep the findings that they name. */
export function identifyFor(baseline: readonly BaselineEntry[]): Identify {
  const keys = new Set(baseline.filter(isOfFormat2).map(keyOf));
  if (keys.size === 0) return identityOf;
  const inFormat2 = identifyInFormat2(baseline);
  return (finding) => {
    const identity = inFormat2(finding);
    return keys.has(keyOf(identity)) ? identity : identityOf(finding);
  };
}

/** Version 0.2.0 took some of an extension's own codes for stale ones, which `error-code-range` reports now. */
function moveOwnCodes(
  baseline: readonly BaselineEntry[],
  findings: readonly FindingData[],
): BaselineEntry[] {
  const allowed = countsOf(baseline);
  const present = countsOf(baselineOf(findings, identifyInFormat2(baseline)));
  const surplusOf = (identity: FindingIdentity) =>
    (present.get(keyOf(identity)) ?? 0) - (allowed.get(keyOf(identity)) ?? 0);
  return mergeEntries(
    baseline.flatMap((entry) => {
      if (entry.rule !== "error-code-stale" || !isOfFormat2(entry)) return entry;
      const own = { rule: "error-code-range", about: String(entry.about).split(" ")[0] };
      const count = Math.min(-surplusOf(entry), surplusOf(own));
      if (count <= 0) return entry;
      const rest = { ...entry, count: entry.count - count };
      return [{ ...own, count }, ...(rest.count > 0 ? [rest] : [])];
    }),
  );
}

/**
 * Replaces each entry with those for the findings that it covers. If there are more or fewer than
 * it counts, nothing tells which ones it meant. It then stays, and goes on working as it did.
 */
export function migrateBaseline(
  baseline: readonly BaselineEntry[],
  findings: readonly FindingData[],
): BaselineEntry[] {
  const identify = identifyFor(baseline);
  const present = countsOf(baselineOf(findings, identify));
  const covered = groupBy(findings, (finding) => keyOf(identify(finding)));
  return mergeEntries(
    baseline.flatMap((entry) =>
      isOfFormat2(entry) && present.get(keyOf(entry)) === entry.count
        ? baselineOf(covered.get(keyOf(entry)) ?? [])
        : entry,
    ),
  );
}

export function migrateLintBaseline({ project, edits, lint }: MigrationContext): string[] {
  const { name, lintBaseline = [] } = project.manifest;
  if (!lintBaseline.some(isOfFormat2)) return [];
  const findings = ifReadable(() => lint(project)).flat();
  const migrated = migrateBaseline(moveOwnCodes(lintBaseline, findings), findings);
  const left = migrated.filter(isOfFormat2).length;
  if (left < lintBaseline.filter(isOfFormat2).length) {
    const path = memberPath(project.manifest, "lintBaseline");
    edits.update(MANIFEST_FILE, (text) => setMember(text, path, migrated));
  }
  if (left === 0) return [];
  return [
    `The lint baseline of ${name} counts other places than \`lint\` finds now, so ${left} of its entries stayed in the old form. Fix what \`lint\` reports, then run \`mcp-extension lint --update-baseline\`.`,
  ];
}
