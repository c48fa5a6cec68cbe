import type { Edits } from "../base/edits.js";
import { InputError } from "../base/errors.js";
import { Extension } from "../extension/extension.js";
import {
  type Edition,
  type Editions,
  editionsAfter,
  editionsOnDisk,
  hasFiles,
} from "./editions.js";
import type { CiContext } from "./git/starting-point.js";
import { type Past, readPast } from "./history.js";
import { adviseOnMissing, DRAFT, type LayoutPart, PARTS } from "./layout.js";
import type { Manifest } from "./manifest.js";
import { type Project, requireListedPaths } from "./project.js";
import { isUsedBy, wasCommitted } from "./used-identifiers.js";

export interface BaselineOptions {
  /** A git revision, or the date of a release, to compare the draft with. */
  against?: string;
  /** The git revision that the work started from, where git and CI cannot tell. */
  base?: string;
  ci?: CiContext;
  /** Set by `check`, whose pass vouches for the work: CI must have a baseline from before it. */
  isGate?: boolean;
  /** Takes the manifest's word for a new identifier, which `bump` tries before the spec has it. */
  isTrial?: boolean;
  /** Judges the draft as these will leave it. */
  edits?: Edits;
}

/** Two editions, of which `now` has to stay compatible with `old`. */
export interface Comparison {
  old: Edition;
  now: Edition;
  /** The releases before `old`. */
  earlier: readonly Edition[];
  /** Where `old` comes from, such as "release 2026-03-01" or "main (1a2b3c4)". */
  description: string;
  /** Whether `now` has an identifier that no peer of `old` or of an earlier release has seen. */
  hasNewIdentifier: boolean;
}

export interface ComparisonPlan {
  /** Undefined while the project has neither a release nor a commit. */
  draft?: Comparison;
  /** Releases that the work under review has made. Each could otherwise hide a break. */
  freshReleases: Comparison[];
  /**
   * The starting point's draft, against each edition that has its identifier and is compared with a
   * release above. Peers may have been built from what the default branch has gained since then.
   */
  unreleased: Comparison[];
  /** Releases from before the work, and what has become of them. */
  frozenReleases: Array<{ old: Edition; now?: Edition }>;
  past?: Past;
}

/** With the editions that it was made from, so that no command reads them again. */
export interface ProjectPlan extends ComparisonPlan {
  onDisk: Editions;
}

/** A plan of this one comparison. */
export function planOf(draft: Comparison, past?: Past): ComparisonPlan {
  return { draft, freshReleases: [], unreleased: [], frozenReleases: [], past };
}

/** A plan that shows every change between two editions, even under a new identifier. */
export function planBetween(old: Edition, now: Edition): ComparisonPlan {
  return planOf({ old, now, earlier: [], description: "", hasNewIdentifier: false });
}

export function planComparisons(project: Project, options: BaselineOptions): ProjectPlan {
  const { against, base, ci, isGate, isTrial, edits } = options;
  const onDisk = edits ? editionsAfter(project, edits) : editionsOnDisk(project);
  const { releases } = onDisk;
  const { manifest } = project;
  requireParts(manifest, onDisk.draft);
  const namedRelease = releases.find(({ version }) => version === against);
  const namedRevision = namedRelease ? undefined : against;
  // A release that is named is a baseline without git, unless a pull request may have edited it.
  const isCi = isGate && ci?.isCi && (!namedRelease || ci.targetBranch !== undefined);
  const past = readPast(project, namedRevision ?? base, { ...ci, isCi });
  const known = past ? [past.draft, ...releases] : releases;
  const draft = isTrial ? onDisk.draft : asPeersSeeIt(onDisk.draft, known, manifest);
  const frozenReleases = (past?.releases ?? []).map((old) => ({
    old,
    now: releases.find(({ version }) => version === old.version),
  }));
  const isFrozen = ({ version }: Edition) => past?.releases.some((old) => old.version === version);
  requireListedPaths(project);
  requireNamedParts(onDisk, past);
  const ifDraft = (comparison?: Comparison) => (hasFiles(draft) ? comparison : undefined);

  const compare = (old: Edition, now: Edition, description: string, earlier: Edition[]) => {
    const { identifier } = now.extension;
    const hasNewIdentifier =
      !isUsedBy([old, ...earlier], identifier) &&
      // The starting point's own identifier is in its history, and may still be new to a release.
      (!past || shareIdentifier(past.draft, now) || !wasCommitted(project.root, past, identifier));
    return { old, now, earlier, description, hasNewIdentifier };
  };
  const withPast = (now: Edition) =>
    past && compare(past.draft, now, past.description, past.releases);
  const withRelease = (old: Edition, now: Edition) => {
    // What a frozen release has lost is a finding of its own.
    if (!isFrozen(old)) requireParts(manifest, old);
    const earlier = releases.filter(({ version }) => version < old.version);
    return compare(old, now, `release ${old.version}`, earlier);
  };
  const withPredecessor = (now: Edition, earlier: readonly Edition[]) => {
    // Peers of an identifier know its last release, even if later ones had another identifier.
    const own = earlier.findLast((release) => shareIdentifier(release, now));
    // The starting point has an identifier that no release has, so it is the nearer baseline.
    const hasMovedOn = past && !earlier.some((release) => shareIdentifier(release, past.draft));
    const old = own ?? (hasMovedOn ? undefined : earlier.at(-1));
    // The draft had broken this release before the repository was adopted.
    const isLeftBehind = old?.version === manifest.aheadOf && past && hasFiles(past.draft);
    return old && !isLeftBehind ? withRelease(old, now) : withPast(now);
  };

  const plan = { onDisk, past, frozenReleases, freshReleases: [], unreleased: [] };
  if (namedRevision !== undefined) return { ...plan, draft: ifDraft(withPast(draft)) };
  const freshReleases = releases.flatMap((release, index) =>
    past && !isFrozen(release) ? (withPredecessor(release, releases.slice(0, index)) ?? []) : [],
  );
  if (namedRelease) {
    return { ...plan, draft: ifDraft(withRelease(namedRelease, draft)), freshReleases };
  }
  const usual = ifDraft(withPredecessor(draft, releases));
  const lastFrozen = past?.releases.at(-1)?.version ?? "";
  const unreleased = [...freshReleases, ...(usual ? [usual] : [])].flatMap(({ old, now }) => {
    const isLater = now.version === DRAFT || now.version > lastFrozen;
    const isDue = past && isLater && old !== past.draft && shareIdentifier(past.draft, now);
    return (isDue && withPast(now)) || [];
  });
  return { ...plan, draft: usual, freshReleases, unreleased };
}

/** Peers are built from the spec, so a new identifier in the manifest alone moves nothing. */
function asPeersSeeIt(draft: Edition, known: readonly Edition[], manifest: Manifest): Edition {
  if (known.some((edition) => shareIdentifier(edition, draft))) return draft;
  const { spec, files } = draft.extension;
  const isUnsaid =
    !manifest.requiresIdentifier &&
    ![...(files.spec ?? []), ...(files.schema ?? [])].some((file) =>
      file.text.includes(draft.extension.identifier),
    );
  const identifier =
    spec?.declaredIdentifier ?? (isUnsaid ? known[0]?.extension.identifier : undefined);
  if (!identifier || !known.some(({ extension }) => extension.identifier === identifier))
    return draft;
  return { ...draft, extension: new Extension(draft.extension.files, { identifier }) };
}

function shareIdentifier(a: Edition, b: Edition): boolean {
  return a.extension.identifier === b.extension.identifier;
}

function requireParts(manifest: Manifest, { layout, extension }: Edition): void {
  const missing = manifest.requiredParts.find((part) => !extension.files[part]);
  if (missing) throw missingPath(manifest, missing, layout[missing][0]);
}

/** A part may exist in releases only. One that the draft had may leave it only for a new release. */
function requireNamedParts({ manifest, draft, releases }: Editions, past?: Past): void {
  const fresh = releases.filter(
    ({ version }) => !past?.releases.some((old) => old.version === version),
  );
  for (const part of PARTS) {
    const holders = [draft, ...(past?.draft.extension.files[part] ? fresh : releases)];
    const isHeld = holders.some(({ extension }) => extension.files[part]);
    const paths = draft.layout[part];
    if (paths.length > 0 && !isHeld) throw missingPath(manifest, part, paths[0]);
  }
}

function missingPath(manifest: Manifest, part: LayoutPart, path?: string): InputError {
  return new InputError(
    `${path} does not exist, so there is nothing to judge it by. ${adviseOnMissing(manifest, part)}`,
  );
}
