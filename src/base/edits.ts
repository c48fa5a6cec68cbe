import { existsSync } from "node:fs";
import { join } from "node:path";
import { readSourceIfPresent } from "./disk.js";
import { InputError } from "./errors.js";
import type { PlannedFile } from "./write-files.js";

export interface Change extends PlannedFile {
  isNew: boolean;
}

/** A project's files as they will be. Nothing reaches the disk until the changes are written. */
export class Edits {
  readonly #originals = new Map<string, string | undefined>();
  readonly #contents = new Map<string, string | Uint8Array>();

  constructor(readonly root: string) {}

  readIfPresent(path: string): string | undefined {
    const content = this.#contents.get(path);
    return typeof content === "string" ? content : this.#original(path);
  }

  read(path: string): string {
    const text = this.readIfPresent(path);
    if (text === undefined) throw new InputError(`${path} does not exist.`);
    return text;
  }

  write(path: string, content: string | Uint8Array): void {
    this.#contents.set(path, content);
  }

  /** An `InputError` from `change` is given the file's name. */
  update(path: string, change: (text: string) => string): void {
    const text = this.read(path);
    try {
      this.write(path, change(text));
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
    }
  }

  /** The files that would differ from the disk, by path. */
  changes(): Change[] {
    return [...this.#contents]
      .filter(([path, content]) => content !== this.#originals.get(path))
      .map(([path, content]) => ({ path, content, isNew: !existsSync(join(this.root, path)) }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  #original(path: string): string | undefined {
    if (!this.#originals.has(path)) {
      this.#originals.set(path, readSourceIfPresent(path, this.root)?.text);
    }
    return this.#originals.get(path);
  }
}
