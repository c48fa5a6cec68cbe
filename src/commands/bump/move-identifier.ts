import { join } from "node:path";
import { InputError } from "../../base/errors.js";
import { setMember } from "../../base/json-edit.js";
import { realPathOf } from "../../base/paths.js";
import { identifierMigration } from "../../emit/documents/spec/migration.js";
import { type Extension, sourcesOf } from "../../extension/extension.js";
import { ownMessagesOf } from "../../extension/schema.js";
import {
  identifierProblem,
  isReservedPrefix,
  nextIdentifier,
  OFFICIAL_PREFIX,
  splitIdentifier,
} from "../../mcp/identifier.js";
import { OFFICIAL_EXTENSIONS, OFFICIAL_KEYS } from "../../mcp/names.js";
import { ownExamples } from "../../project/example-files.js";
import { checksPath } from "../../project/layout.js";
import { MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import { OwnFiles } from "../../project/own-files.js";
import { sepPaths } from "../../project/project.js";
import { isUsedBy, wasCommitted } from "../../project/used-identifiers.js";
import type { Move, MoveContext } from "./move.js";
import { listAuthorsFiles, renameInFiles } from "./rename-files.js";

/** `wanted` if it is valid and new, or without it the next identifier that is. */
export function chooseIdentifier(
  { project, plan: { onDisk, past } }: MoveContext,
  wanted?: string,
): string {
  const { draft, releases } = onDisk;
  const editions = [draft, ...releases, ...(past ? [past.draft, ...past.releases] : [])];
  const isUsed = (identifier: string) =>
    isUsedBy(editions, identifier) || (past && wasCommitted(project.root, past, identifier));
  if (wanted === undefined) {
    let next = nextIdentifier(project.manifest.identifier);
    while (isUsed(next)) next = nextIdentifier(next);
    return next;
  }

  const refuse = (why: string) => new InputError(`Cannot move to "${wanted}": ${why}.`);
  const problem = identifierProblem(wanted);
  if (problem) throw refuse(problem);
  const prefix = splitIdentifier(wanted)?.prefix ?? "";
  if (isReservedPrefix(prefix) && prefix !== OFFICIAL_PREFIX) {
    throw refuse(`MCP reserves that prefix, and its own extensions are under ${OFFICIAL_PREFIX}/`);
  }
  if (wanted === project.manifest.identifier) throw refuse("the draft has that identifier already");
  if (isUsed(wanted)) {
    throw refuse(
      "it was used before, or comes before one that was, so peers may know it with another meaning",
    );
  }
  // A repository that the tool only shares may be that extension's own.
  if (!project.manifest.sharesRoot && isTakenByMcp(wanted)) throw refuse("MCP already uses it");
  return wanted;
}

export function moveIdentifier({ project, edits, plan, changes }: MoveContext, to: string): Move {
  const { manifest } = project;
  const from = manifest.identifier;
  const { extension } = plan.onDisk.draft;
  const others = findNamesToMove(extension, to);
  const checks = [checksPath(manifest)].filter((path) => edits.readIfPresent(path) !== undefined);
  const examples = ownExamples(project, extension.schema).map(({ path }) => path);
  const own = new OwnFiles(project.root);
  // These have to change, so one that is not the project's own stops the command.
  const draft = sourcesOf(extension.files)
    .map(({ name }) => name)
    .concat(sepPaths(project), checks, examples)
    .filter((path) => !own.isIgnored(realPathOf(join(project.root, path))));
  // In a shared folder, other files may be history or belong to another extension.
  const paths = manifest.sharesRoot ? draft : [...draft, ...listAuthorsFiles(own, edits)];
  renameInFiles(edits, new Map([[from, to], ...others]), paths);
  edits.update(MANIFEST_FILE, (text) => setMember(text, memberPath(manifest, "identifier"), to));

  const isNewlyOfficial = isOfficial(to) && !isOfficial(from);
  const notes = [
    others.size > 0 && `These moved to the new prefix too: ${[...others.keys()].join(", ")}.`,
    isNewlyOfficial &&
      `${OFFICIAL_PREFIX}/ is for extensions that MCP has taken up. Publish under it only once that is so.`,
    manifest.sharesRoot &&
      "Only the draft's spec, schema, example files and SEPs were changed. Move the code and other documents yourself.",
  ].filter((note) => typeof note === "string");
  return {
    from,
    to,
    identifier: to,
    migration: identifierMigration(from, to, others, changes),
    notes,
  };
}

/** The schema's own `_meta` keys, members and methods that are under the old prefix, but not the identifier. */
function findNamesToMove({ identifier, schema }: Extension, to: string): Map<string, string> {
  const [old, now] = [identifier, to].map((each) => splitIdentifier(each)?.prefix);
  if (!schema || old === now) return new Map();
  const declared = [
    ...schema.attachments.flatMap(({ carrier }) => carrier.key ?? []),
    ...ownMessagesOf(schema).map(({ method }) => method.replace(/^notifications\//, "")),
  ];
  const moves = new Map<string, string>();
  for (const [prefix, name] of declared.map((each) => each.split("/"))) {
    const [before, after] = [`${prefix}/${name}`, `${now}/${name}`];
    if (prefix !== old || before === identifier || isTakenByMcp(before)) continue;
    if (after === to || isTakenByMcp(after)) {
      throw new InputError(`${before} would become ${after}, which is taken. Rename it first.`);
    }
    moves.set(before, after);
  }
  return moves;
}

function isOfficial(identifier: string): boolean {
  return identifier.startsWith(`${OFFICIAL_PREFIX}/`);
}

export function isTakenByMcp(name: string): boolean {
  return OFFICIAL_EXTENSIONS.has(name) || OFFICIAL_KEYS.has(name);
}
