import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError, messageOf } from "./errors.js";
import { decodeText } from "./source.js";

export interface PlannedFile {
  /** Relative to the root, with forward slashes. */
  path: string;
  content: string | Uint8Array;
}

type Undo = () => void;

/** Writes all of the files or, if one fails, none. A replaced file keeps its encoding and mode. */
export function writeFiles(root: string, files: readonly PlannedFile[]): void {
  const undos: Undo[] = [];
  for (const file of files) {
    try {
      const target = resolve(root, file.path);
      if (existsSync(target)) replaceFile(realpathSync(target), file.content, undos);
      else createFile(target, file.content, undos);
    } catch (error) {
      for (const undo of undos.reverse()) undo();
      throw new InputError(`Cannot write ${file.path}: ${messageOf(error)}\nNothing was changed.`);
    }
  }
}

function createFile(target: string, content: string | Uint8Array, undos: Undo[]): void {
  createFolder(dirname(target), undos);
  try {
    writeFileSync(target, content, { flag: "wx" });
  } catch (error) {
    // A full disk leaves a partial file; a name that was taken meanwhile is not ours to remove.
    if ((error as NodeJS.ErrnoException).code === "ENOSPC") rmSync(target, { force: true });
    throw error;
  }
  undos.push(() => rmSync(target));
}

function createFolder(folder: string, undos: Undo[]): void {
  if (existsSync(folder)) return;
  createFolder(dirname(folder), undos);
  mkdirSync(folder);
  undos.push(() => rmdirSync(folder));
}

function replaceFile(target: string, content: string | Uint8Array, undos: Undo[]): void {
  const original = readFileSync(target);
  if (typeof content === "string" && !encodeLike(original, decodeText(original)).equals(original)) {
    throw new Error("it is not valid UTF-8, so rewriting would damage it. Save it as UTF-8.");
  }
  swapIn(target, typeof content === "string" ? encodeLike(original, content) : content);
  undos.push(() => swapIn(target, original));
}

/** A rename is atomic, so an interruption never leaves half a file. */
function swapIn(target: string, bytes: Uint8Array): void {
  const temporary = `${target}.${Math.random().toString(36).slice(2)}.tmp`;
  try {
    writeFileSync(temporary, bytes, { flag: "wx" });
    chmodSync(temporary, statSync(target).mode);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

function encodeLike(original: Uint8Array, text: string): Buffer {
  const encoding = getBOMEncoding(original);
  if (!encoding) return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
