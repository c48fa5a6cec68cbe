import {
  chmodSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readBytes } from "./disk.js";
import { InputError, messageOf } from "./errors.js";
import { moveFile, removeEmptyFolders } from "./file-system.js";
import { decodeText, encodeLike } from "./source.js";
import { hashOf, hashOfFile, type StagedChange, Staging } from "./staging.js";

export interface PlannedFile {
  /** Relative to the root, with forward slashes. */
  path: string;
  content: string | Uint8Array;
  /** The permissions of a new file, before the umask. An existing file keeps its own. */
  mode?: number;
}

export interface FileWrite extends Omit<PlannedFile, "content"> {
  /** Undefined deletes the file. */
  content: PlannedFile["content"] | undefined;
  /** The text that the plan is based on, or null if there was no file. Anything else is refused. */
  expected?: string | null;
}

const CHANGED_MEANWHILE = "it changed while this command ran. Run the command again.";

/**
 * Writes all of the files or, if one fails, none. A replaced file keeps its encoding and mode.
 * Everything is written to a staging folder first, so that the files change by renames alone.
 */
export function writeFiles(root: string, files: readonly FileWrite[]): void {
  if (files.length === 0) return;
  const staging = new Staging(root);
  let current = files[0]?.path;
  // By target, since links can give one file two paths.
  const steps = new Map<string, StagedChange>();
  const started: StagedChange[] = [];
  const nearestFolders = new Map<string, string>();
  const madeFolders = new Set<string>();
  try {
    staging.create();
    for (const [index, file] of files.entries()) {
      current = file.path;
      const step = stage(root, file, join(staging.folder, String(index)), nearestFolders);
      const twin = steps.get(step.target);
      if (twin && twin.after !== step.after) {
        throw new Error(`it is the same file as ${twin.path}, which gets other content.`);
      }
      steps.set(step.target, step);
    }
    staging.record([...steps.values()]);
    for (const step of steps.values()) {
      current = step.path;
      if (hashOfFile(step.target) !== step.before) throw new Error(CHANGED_MEANWHILE);
    }
    for (const step of steps.values()) {
      current = step.path;
      started.push(step);
      commit(step, madeFolders);
    }
  } catch (error) {
    const failure = `Cannot write ${current}: ${messageOf(error)}`;
    staging.rollBack(started, failure);
    throw new InputError(`${failure}\nNothing was changed.`);
  }
  staging.remove();
  for (const { target, after } of started) {
    if (after === null) removeEmptyFolders(dirname(target), resolve(root));
  }
}

function stage(
  root: string,
  { path, content, mode, expected }: FileWrite,
  slot: string,
  nearestFolders: Map<string, string>,
): StagedChange {
  const named = resolve(root, path);
  const entry = lstatSync(named, { throwIfNoEntry: false });
  if (entry && !existsSync(named)) throw new Error("it is a link that leads nowhere.");
  if (entry && !statSync(named).isFile()) throw new Error("it is not a regular file.");
  const original = entry && readBytes(path, root);
  if (expected !== undefined && expected !== (original ? decodeText(original) : null)) {
    throw new Error(CHANGED_MEANWHILE);
  }

  // A write goes through a link, but a deletion takes only the link.
  const target = original && content !== undefined ? realpathSync(named) : named;
  const [staged, backup] = [`${slot}.new`, `${slot}.old`];
  if (target === named && entry?.isSymbolicLink()) symlinkSync(readlinkSync(target), backup);
  else if (original) copyFileSync(target, backup);

  const bytes = typeof content === "string" ? encode(content, original) : content;
  if (bytes) writeFileSync(staged, bytes, { mode });
  if (bytes && original) chmodSync(staged, statSync(target).mode);
  const [before, after] = [hashOf(original), hashOf(bytes)];
  const existingFolder = nearestFolder(dirname(target), nearestFolders);
  return { path, target, staged, backup, before, after, existingFolder };
}

function commit({ target, staged, after }: StagedChange, madeFolders: Set<string>): void {
  if (after === null) {
    rmSync(target, { force: true });
    return;
  }
  const folder = dirname(target);
  if (!madeFolders.has(folder)) mkdirSync(folder, { recursive: true });
  madeFolders.add(folder);
  moveFile(staged, target);
}

function encode(text: string, original: Buffer | undefined): Buffer {
  if (!original) return Buffer.from(text);
  if (!encodeLike(original, decodeText(original)).equals(original)) {
    throw new Error("it is not valid UTF-8, so rewriting would damage it. Save it as UTF-8.");
  }
  return encodeLike(original, text);
}

function nearestFolder(folder: string, known: Map<string, string>): string {
  const nearest =
    known.get(folder) ?? (existsSync(folder) ? folder : nearestFolder(dirname(folder), known));
  known.set(folder, nearest);
  return nearest;
}
