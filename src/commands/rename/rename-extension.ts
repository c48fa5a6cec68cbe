import { posix } from "node:path";
import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { readEditable, setMember } from "../../base/json-edit.js";
import { locateIn } from "../../base/positions.js";
import type { TextEdit } from "../../base/text-edits.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { catchUp } from "../../emit/follow/follow.js";
import { recordSchema } from "../../emit/follow/state.js";
import { codeProblems, languagesOf } from "../../emit/languages.js";
import { regenerate } from "../../emit/regenerate.js";
import { findWords, isChange, type NameChange, shift } from "../../emit/renaming.js";
import type { Extension } from "../../extension/extension.js";
import { findRenames } from "../../extension/rename.js";
import { parseOutline } from "../../markdown/parse.js";
import { splitIdentifier } from "../../mcp/identifier.js";
import type { CiContext } from "../../project/git/starting-point.js";
import { checksPath, schemaPath, specPath } from "../../project/layout.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import { parseManifest } from "../../project/manifest-schema.js";
import { OwnFiles } from "../../project/own-files.js";
import { type Project, projectWithRegions, releaseDates, sepPaths } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { isSpecPath } from "../../project/spec-paths.js";
import { isTakenByMcp } from "../bump/move-identifier.js";
import { editFiles, listAuthorsFiles } from "../bump/rename-files.js";
import { acceptOwnChange } from "../check/own-change.js";
import { readName, titleOf } from "../create/name.js";
import { describeLeftovers } from "./leftovers.js";

/** Moves all that peers cannot depend on. */
export async function planExtensionRename(project: Project, typed: string, ci?: CiContext) {
  const reading = readName(typed);
  if ("problem" in reading) throw new InputError(reading.problem);
  const { root, manifest } = project;
  const name = String(reading.value);
  const edits = new Edits(root);
  // The regions are edited too, so this is the last moment to find an author's edit in one.
  const caughtUp = await catchUp(project, edits);
  const extension = readDraft(project, edits);
  const isReleased = releaseDates(project).length > 0;
  const isPublished = isReleased || manifest.isPublished;
  const wanted = `${splitIdentifier(manifest.identifier)?.prefix}/${name}`;
  if (wanted !== manifest.identifier && isTakenByMcp(wanted)) {
    throw new InputError(`MCP already uses ${wanted}. Choose another name.`);
  }
  const identifier = isPublished ? manifest.identifier : wanted;
  // A release is found by the name that its files have.
  const fileName = isReleased ? manifest.name : name;
  edits.update(MANIFEST_FILE, (text) =>
    setMember(setMember(text, ["identifier"], identifier), ["answers", "name"], fileName),
  );
  const text = edits.read(MANIFEST_FILE);
  const edited = projectWithRegions({ root, ...parseManifest({ name: MANIFEST_FILE, text }) });

  const { drafts, seps } = listMoves(project, edited);
  const files = [...drafts, ...seps];
  const packages = (
    await Promise.all(languagesOf(project).map((language) => language.renamePackage(edits, name)))
  ).flatMap((change) => change ?? []);
  const words = [
    ...files.map(({ from, to }) => ({ from: posix.basename(from), to: posix.basename(to) })),
    ...packages,
  ];
  const names = listPrefixed(extension, identifier);
  const title = { from: findTitle(extension, manifest.name), to: titleOf(name) };
  const authors = listAuthorsFiles(new OwnFiles(root), edits);
  const paths = [...new Set([...files.map(({ from }) => from), ...authors])];
  editFiles(edits, paths, (content, path) => [
    ...names.flatMap(({ from, to }) => findRenames(content, from, to)),
    ...findWords(content, words),
    ...(isSpecPath(path) ? findInTitle(content, title) : []),
  ]);
  edits.update(schemaPath(), (schema) =>
    readEditable(schema).title === title.from ? setMember(schema, ["title"], title.to) : schema,
  );
  for (const { from, to } of drafts) edits.move(from, to);
  regenerate(edited, edits, { force: true });
  updateChecks(edited, edits);
  recordSchema(edited, edits);
  // Regenerating looks for the SEPs on the disk, so they move last.
  for (const { from, to } of seps) edits.move(from, to);
  if (edits.changes().length === 0) throw new InputError("The extension has that name already.");

  const newPaths = paths.map((path) => files.find(({ from }) => from === path)?.to ?? path);
  const notes = [
    ...caughtUp,
    identifier !== wanted &&
      `Peers know the extension as ${identifier}, so the identifier stays. To move it, with a migration for them, run \`bump --to ${wanted}\`.`,
    fileName !== name && `The spec keeps the file name that it has in the releases.`,
    ...packages.map(({ from, to }) =>
      isPublished
        ? `The package ${from} is now ${to}. Tell those who have installed it.`
        : `The package is now ${to}.`,
    ),
    ...(isChange(title) ? describeTitles(edits, newPaths, title) : []),
    ...codeProblems(edited, edits),
    ...(await acceptOwnChange(project, edits, { ci, edited })),
  ].filter((note) => typeof note === "string");
  return { edits, summary: `the extension to ${name}`, notes };
}

function listMoves(project: Project, edited: Project): Record<"drafts" | "seps", NameChange[]> {
  const [old, now] = [project.manifest, edited.manifest];
  const seps = sepPaths(project).flatMap((from) => {
    const [, start, rest] = /^(.*\/\d+-)(.*)$/.exec(from) ?? [];
    return rest === `${old.name}.md` ? { from, to: `${start}${now.name}.md` } : [];
  });
  const drafts = [
    { from: specPath(old), to: specPath(now) },
    { from: checksPath(old), to: checksPath(now) },
  ];
  return { drafts: drafts.filter(isChange), seps: seps.filter(isChange) };
}

/** The identifier, and the `_meta` keys that are made of it. */
function listPrefixed({ identifier, validSchema }: Extension, to: string): NameChange[] {
  const keys = validSchema.meta
    .flatMap(({ carrier }) => carrier.key ?? [])
    .filter((key) => key.startsWith(`${identifier}.`));
  return [identifier, ...keys]
    .map((from) => ({ from, to: to + from.slice(identifier.length) }))
    .filter(isChange);
}

function findTitle({ files }: Extension, name: string): string {
  const { headings } = parseOutline(files.spec?.[0]?.text ?? "");
  const title = headings.find(({ level }) => level === 1)?.title ?? titleOf(name);
  return findWords(title, [{ from: titleOf(name), to: "" }]).length > 0 ? titleOf(name) : title;
}

function findInTitle(text: string, title: NameChange): TextEdit[] {
  if (!text.includes(title.from)) return [];
  const { content } = parseOutline(text).headings.find(({ level }) => level === 1) ?? {};
  if (!content) return [];
  return findWords(text.slice(content.start, content.end), [title])
    .slice(0, 1)
    .map((edit) => shift(edit, content.start));
}

function describeTitles(edits: Edits, paths: readonly string[], title: NameChange): string[] {
  const leftovers = paths.filter(isSpecPath).flatMap((path) => {
    const text = edits.readIfPresent(path) ?? "";
    const locate = locateIn(text);
    return findWords(text, [title])
      .filter(({ start }) => !text.startsWith(title.to, start))
      .map(({ start }) => ({ path, line: locate(start).line }));
  });
  return describeLeftovers(leftovers, `"${title.from}"`);
}
