import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError, messageOf } from "./errors.js";
import { decodeText, type Source } from "./source.js";

/** Reads the file at `path`, which is relative to `root` and is also its name in reports. */
export function readSource(path: string, root = "."): Source {
  const source = readSourceIfPresent(path, root);
  if (!source) throw new InputError(`${path} does not exist.`);
  return source;
}

export function readSourceIfPresent(path: string, root = "."): Source | undefined {
  const bytes = readBytes(path, root);
  return bytes && sourceOf(path, root, bytes);
}

/** For a caller that needs the bytes too. A pipe cannot be read twice. */
export function sourceOf(path: string, root: string, bytes: Uint8Array): Source {
  return {
    name: path,
    text: textOf(path, bytes),
    openRelative(relative) {
      const target = join(dirname(path), relative);
      // The user may name a pipe, but a file must not make us wait on one.
      return isFile(resolve(root, target)) ? readSourceIfPresent(target, root) : undefined;
    },
  };
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

export function refuseLargeFile(name: string, size: number): void {
  if (size > MAX_FILE_BYTES) {
    throw new InputError(`${name} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
  }
}

export function textOf(name: string, bytes: Uint8Array): string {
  refuseLargeFile(name, bytes.length);
  const text = decodeText(bytes);
  if (text.includes("\0")) throw new InputError(`${name} is a binary file, not text.`);
  return text;
}

/** Undefined if there is no such file. */
export function readBytes(path: string, root = "."): Buffer | undefined {
  const absolute = resolve(root, path);
  try {
    const stats = statSync(absolute, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isDirectory()) throw new InputError(`${path} is a folder, not a file.`);
    refuseLargeFile(path, stats.size);
    return readUpToLimit(path, absolute, stats.size);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

const CHUNK_BYTES = 64 * 1024;

/** `size` is only a start: a pipe or a device states none, and a file can grow. */
function readUpToLimit(name: string, file: string, size: number): Buffer {
  const descriptor = openSync(file, "r");
  try {
    let buffer = Buffer.allocUnsafe(size > 0 ? size + 1 : CHUNK_BYTES);
    for (let length = 0; ; ) {
      if (length === buffer.length) {
        buffer = Buffer.concat([buffer], Math.min(2 * length, MAX_FILE_BYTES + 1));
      }
      const count = readSync(descriptor, buffer, length, buffer.length - length, null);
      if (count === 0) return buffer.subarray(0, length);
      length += count;
      refuseLargeFile(name, length);
    }
  } finally {
    closeSync(descriptor);
  }
}
