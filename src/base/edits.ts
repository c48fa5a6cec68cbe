import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readSourceIfPresent, textOf } from "./disk.js";
import { InputError, inFile } from "./errors.js";
import type { FileWrite } from "./write-files.js";

export interface FileChange extends FileWrite {
  action: "create" | "update" | "delete";
}

/** A project's files as they will be. Nothing reaches the disk until the changes are written. */
export class Edits {
  readonly #originals = new Map<string, string | undefined>();
  readonly #planned = new Map<string, Pick<FileWrite, "content" | "mode">>();

  constructor(readonly root: string) {}

  readIfPresent(path: string): string | undefined {
    const planned = this.#planned.get(path);
    if (!planned) return this.#original(path);
    const { content } = planned;
    return content instanceof Uint8Array ? textOf(path, content) : content;
  }

  read(path: string): string {
    const text = this.readIfPresent(path);
    if (text === undefined) throw new InputError(`${path} does not exist.`);
    return text;
  }

  /** Whether the file exists or is planned, with other bytes than these. */
  differsFrom(path: string, bytes: Buffer): boolean {
    const file = join(this.root, path);
    const { content } = this.#planned.get(path) ?? {
      content: existsSync(file) ? readFileSync(file) : undefined,
    };
    return content !== undefined && !bytes.equals(Buffer.from(content));
  }

  /** `mode` gives the permissions of a new file. */
  write(path: string, content: string | Uint8Array, mode?: number): void {
    this.#planned.set(path, { content, mode: mode ?? this.#planned.get(path)?.mode });
  }

  /** Deletes the file if it exists, and the folders that this leaves empty. */
  remove(path: string): void {
    this.#planned.set(path, { content: undefined });
  }

  /** An `InputError` from `change` is given the file's name. */
  update(path: string, change: (text: string) => string): void {
    const text = this.read(path);
    this.write(
      path,
      inFile(path, () => change(text)),
    );
  }

  /** The paths that have been written to. */
  writtenPaths(): string[] {
    return [...this.#planned].flatMap(([path, { content }]) => (content === undefined ? [] : path));
  }

  /** The files that would differ from the disk, by path. */
  changes(): FileChange[] {
    return [...this.#planned]
      .flatMap(([path, { content, mode }]): FileChange[] => {
        const wasRead = this.#originals.has(path);
        const original = this.#originals.get(path);
        const exists = wasRead ? original !== undefined : existsSync(join(this.root, path));
        if (content === undefined ? !exists : content === original) return [];
        const action = content === undefined ? "delete" : exists ? "update" : "create";
        return [{ path, content, mode, action, expected: exists ? original : null }];
      })
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  #original(path: string): string | undefined {
    if (!this.#originals.has(path)) {
      this.#originals.set(path, readSourceIfPresent(path, this.root)?.text);
    }
    return this.#originals.get(path);
  }
}
