import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { readSourceIfPresent, textOf } from "./disk.js";
import { InputError, inFile } from "./errors.js";
import { existingRealPathOf, realEntryOf, realPathFrom } from "./paths.js";
import type { FileWrite } from "./write-files.js";

export interface FileChange extends FileWrite {
  action: "create" | "update" | "delete";
}

/**
 * A project's files as they will be. Nothing reaches the disk until the changes are written.
 * Files are kept by their real paths, so that edits through a link and its target add up.
 */
export class Edits {
  readonly #originals = new Map<string, string | undefined>();
  readonly #planned = new Map<string, Pick<FileWrite, "path" | "content" | "mode">>();
  readonly #written = new Set<string>();
  readonly #targets = new Map<string, string>();
  readonly #entries = new Map<string, string>();
  readonly #realPaths = new Map<string, string>();

  constructor(readonly root: string) {}

  readIfPresent(path: string): string | undefined {
    const planned = this.#plannedAt(path);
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
    const planned = this.#plannedAt(path);
    if (planned)
      return planned.content !== undefined && !bytes.equals(Buffer.from(planned.content));
    const file = this.#target(path);
    return existsSync(file) && !hasContent(file, bytes);
  }

  /** `mode` gives the permissions of a new file. */
  write(path: string, content: string | Uint8Array, mode?: number): void {
    const planned = { path, content, mode: mode ?? this.#plannedAt(path)?.mode };
    this.#planned.delete(this.#entry(path));
    this.#planned.set(this.#target(path), planned);
    this.#written.add(path);
  }

  /** Deletes the file if it exists, and the folders that this leaves empty. A link's target stays. */
  remove(path: string): void {
    this.#planned.set(this.#entry(path), { path, content: undefined });
    this.#written.delete(path);
  }

  /** Never replaces a file. One that does not exist is passed over. */
  move(from: string, to: string): void {
    const text = this.readIfPresent(from);
    if (text === undefined) return;
    if (this.readIfPresent(to) !== undefined) {
      throw new InputError(`${from} would become ${to}, which exists. Move one of them first.`);
    }
    this.write(to, this.#plannedAt(from)?.content ?? readFileSync(this.#target(from)));
    this.remove(from);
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
    return [...this.#written];
  }

  /** The files that would differ from the disk, each once, by the path at which it really lies. */
  changes(): FileChange[] {
    const root = this.#target(".");
    return [...this.#planned]
      .flatMap(([file, { path: named, content, mode }]): FileChange[] => {
        const original = this.#originals.get(file);
        const exists = this.#originals.has(file) ? original !== undefined : existsSync(file);
        if (content === undefined) {
          if (!exists) return [];
        } else if (content === original || (exists && hasContent(file, content))) return [];
        const action = content === undefined ? "delete" : exists ? "update" : "create";
        const path = realPathFrom(root, file) ?? named;
        return [{ path, content, mode, action, expected: exists ? original : null }];
      })
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  #plannedAt(path: string): Pick<FileWrite, "content" | "mode"> | undefined {
    return this.#planned.get(this.#entry(path)) ?? this.#planned.get(this.#target(path));
  }

  #original(path: string): string | undefined {
    const file = this.#target(path);
    if (!this.#originals.has(file)) {
      this.#originals.set(file, readSourceIfPresent(path, this.root)?.text);
    }
    return this.#originals.get(file);
  }

  #target(path: string): string {
    const entry = this.#entry(path);
    const real = this.#targets.get(path) ?? existingRealPathOf(entry) ?? entry;
    this.#targets.set(path, real);
    return real;
  }

  #entry(path: string): string {
    const real = this.#entries.get(path) ?? realEntryOf(resolve(this.root, path), this.#realPaths);
    this.#entries.set(path, real);
    return real;
  }
}

function hasContent(file: string, content: string | Uint8Array): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size !== Buffer.byteLength(content)) return false;
  return readFileSync(file).equals(Buffer.from(content));
}
