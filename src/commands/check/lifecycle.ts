import { allowBreak, type Candidate, type VersionChange } from "../../compare/accepted.js";
import type { Extension } from "../../extension/extension.js";
import { readProtocolRevisions } from "../../extension/requirements/wire-names.js";
import {
  compareRevisions,
  REVISION,
  readRevision,
  statesRevisionRule,
} from "../../extension/revision-setting.js";
import type { Comparison } from "../../project/baselines.js";
import type { Edition } from "../../project/editions.js";
import type { Past } from "../../project/history.js";
import { DRAFT } from "../../project/layout.js";
import { MANIFEST_FILE, type Manifest, NO_IDENTIFIER } from "../../project/manifest.js";
import type { FindingData } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";

const CHANGE_NAMES: Record<VersionChange, string> = {
  identifier: "a new identifier",
  revision: "a higher `revision`",
  "protocol revision": "a later protocol revision",
};

const say = defineMessages({
  unknownToPeers: (revision: string, { baseline }: { baseline: string }) => ({
    message: `The spec of ${baseline} does not tell peers to leave the extension off for a \`${REVISION}\` that they do not know. They will ignore \`${revision}\`, enable the extension, and meet the breaking changes.`,
    hint: "Move to a new identifier instead or, if no such peer is in use, accept this.",
  }),
});

/** What the lifecycle makes of the findings of one comparison. */
export interface LifecycleResult {
  /** The findings without those that only record a move of the `revision`. */
  changes: FindingData[];
  /** The findings to report: breaks are allowed, or have a hint that names `versionChanges`. */
  findings: FindingData[];
  versionChanges: VersionChange[];
  /** An error in the version change that was taken. */
  revisionError?: Candidate;
  note?: string;
}

export function applyLifecycle(
  findings: FindingData[],
  comparison: Comparison,
  manifest: Manifest,
  past: Past | undefined,
): LifecycleResult {
  const { old, now, hasNewIdentifier, description } = comparison;
  if (!findings.some(isBreak)) return { changes: findings, findings, versionChanges: [] };
  const [from, to] = [readRevision(old.extension).value, readRevision(now.extension).value];
  const changes = from === to ? findings : findings.filter((each) => !recordsRevision(each));
  const pass = (why: string, note?: string): LifecycleResult => ({
    changes,
    findings: changes.map((each) => (isBreak(each) ? allowBreak(each, `Allowed ${why}.`) : each)),
    versionChanges: [],
    note,
  });
  if (hasNewIdentifier) return pass(`under the new identifier \`${now.extension.identifier}\``);

  const isStable = isHeldToStable(manifest, past);
  const protocol = isStable ? findLaterProtocol(comparison) : undefined;
  if (protocol) {
    return pass(
      `from protocol revision \`${protocol}\` on`,
      `The draft applies only from protocol revision \`${protocol}\` on, so breaking changes pass.`,
    );
  }

  const isKnownToPeers = statesRevisionRule(old.extension);
  const move = `The \`${REVISION}\` setting moved from \`${from}\` to \`${to}\``;
  const flaw = from !== to && findRevisionFlaw(comparison, manifest, past);
  if (from !== to && !flaw) {
    const why = `under the new revision \`${to}\``;
    if (isKnownToPeers) return pass(why, `${move}, so breaking changes pass.`);
    const revisionError = missingRevisionRule(now.extension.identifier, to, description);
    return { ...pass(why, `${move}, but old peers do not know that setting.`), revisionError };
  }

  const hasIdentifier = manifest.identifier !== NO_IDENTIFIER;
  const versionChanges: VersionChange[] = [
    ...(hasIdentifier ? (["identifier"] as const) : []),
    ...(isStable ? (["protocol revision"] as const) : []),
    ...(hasIdentifier && !isStable && isKnownToPeers ? (["revision"] as const) : []),
  ];
  return {
    changes,
    findings: findings.map((finding) => withVersionChanges(finding, versionChanges)),
    versionChanges,
    note: flaw ? `${move}, but ${flaw}, so breaking changes fail.` : undefined,
  };
}

/** Peers rely on the stage that the work started from, so lowering it takes effect afterwards. */
export function isHeldToStable(manifest: Manifest, past: Past | undefined): boolean {
  return manifest.stage === "stable" || past?.manifest.stage === "stable";
}

/** The one error to accept where a revision is raised on peers that were never told of revisions. */
export function missingRevisionRule(
  identifier: string,
  revision: string,
  baseline: string,
): Candidate {
  const [rule, change] = ["revision-rule-missing", `${identifier} ${revision}`];
  return {
    entry: { rule, place: MANIFEST_FILE, change },
    finding: {
      rule,
      severity: "error",
      message: say.unknownToPeers(revision, { baseline }),
      file: MANIFEST_FILE,
      line: 1,
      column: 1,
      change,
    },
    versionChanges: ["identifier"],
  };
}

/** The revisions of this identifier that peers of `editions` may have. */
export function revisionsAmong(editions: readonly Edition[], identifier: string): string[] {
  return editions
    .filter(({ extension }) => extension.identifier === identifier)
    .map(({ extension }) => readRevision(extension).value);
}

function findRevisionFlaw(
  { old, now, earlier }: Comparison,
  manifest: Manifest,
  past: Past | undefined,
): string | undefined {
  const { identifier } = now.extension;
  const { value, isInSchema, isDisputed } = readRevision(now.extension);
  if (isHeldToStable(manifest, past)) return "a Stable extension cannot break that way";
  if (old.extension.identifier !== identifier) return "the identifier went back";
  if (isDisputed) return "not in the spec and both peers' settings alike";
  // The generated runtime declares what the schema says.
  if (!isInSchema && manifest.languages.length > 0 && compareRevisions(value, "1") > 0) {
    return "not in the schema";
  }
  const steps = (editions: readonly Edition[]) =>
    revisionsAmong(editions, identifier).map((used) => compareRevisions(value, used));
  // The starting point may have this revision already. The comparison with it then finds later breaks.
  const isNew =
    steps([old, ...earlier]).every((step) => step > 0) &&
    steps(past ? [past.draft] : []).every((step) => step >= 0);
  return isNew ? undefined : "that is not above every earlier one";
}

/** The first protocol revision of `now`, if it is later than all that published peers work with. */
function findLaterProtocol({ old, now, earlier }: Comparison): string | undefined {
  const [first] = protocolRevisionsOf(now.extension);
  // Changes for the next protocol revision accumulate in the draft until it is released.
  const releases = [old, ...earlier].filter(
    ({ version, extension }) =>
      version !== DRAFT && extension.identifier === now.extension.identifier,
  );
  const isLater = (releases.length > 0 ? releases : [old]).every(({ extension, version }) => {
    // MCP names the releases of a Stable extension after protocol revisions.
    const last = protocolRevisionsOf(extension).at(-1) ?? (version === DRAFT ? undefined : version);
    return first !== undefined && last !== undefined && first > last;
  });
  return isLater ? first : undefined;
}

/** Oldest first. A claim that is open towards the past begins with the empty string. */
function protocolRevisionsOf({ spec }: Extension): string[] {
  const claims = spec ? readProtocolRevisions(spec) : [];
  const isOpen = claims.some(({ block }) =>
    /\b(?:earlier|older|before|prior|previous|up to|until|all|any)\b/i.test(block?.text ?? ""),
  );
  return [...(isOpen ? [""] : []), ...claims.map(({ name }) => name).sort()];
}

/** Whether a finding is only about the setting, in the schema, a requirement or an example. */
function recordsRevision({ definition, message, quotes }: FindingData): boolean {
  if (definition !== undefined) {
    // One finding stands for the same edit at several paths, and any of them may be another field.
    const paths = message.subject;
    return (
      /^\w*(?:Settings|Capability)\.revision$/.test(paths[0] ?? "") &&
      paths.every((path) => path.endsWith(`.${REVISION}`))
    );
  }
  const rest = (text = "") =>
    text.replace(/[^.\n]*`revision`[^.\n]*\.?|"revision"\s*:\s*"[^"]*"/g, "").replace(/[\s,]/g, "");
  return quotes !== undefined && rest(quotes.old) === rest(quotes.new);
}

function withVersionChanges(
  finding: FindingData,
  versionChanges: readonly VersionChange[],
): FindingData {
  if (versionChanges.join() === "identifier") return finding;
  const names = versionChanges.map((change) => CHANGE_NAMES[change]).join(" or ");
  const advice = names ? `move to ${names}` : "accept the break";
  return { ...finding, message: finding.message.withVersionAdvice(advice) };
}

function isBreak({ severity }: FindingData): boolean {
  return severity === "error";
}
