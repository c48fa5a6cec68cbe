import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError, messageOf } from "./errors.js";
import { moveFile, removeEmptyFolders } from "./file-system.js";

/** The change of one file. Every path but `path` is absolute. */
export interface StagedChange {
  path: string;
  target: string;
  staged: string;
  backup: string;
  /** Digests of the file's bytes. Null stands for no file. */
  before: string | null;
  after: string | null;
  /** The folders between this one and the target are new. */
  existingFolder: string;
}

interface Journal {
  /** Tells this folder from a copy or a clone of it, whose steps would name another's files. */
  identity: string;
  steps: StagedChange[];
}

/** The folder that holds the new files, copies of the old ones, and a journal of both. */
export class Staging {
  readonly folder: string;
  readonly #journal: string;
  #isOurs = false;

  constructor(root: string) {
    this.folder = resolve(root, ".mcp-extension.staging");
    this.#journal = join(this.folder, "journal.json");
  }

  create(): void {
    mkdirSync(this.folder);
    this.#isOurs = true;
    writeFileSync(join(this.folder, ".gitignore"), "*\n");
  }

  /** No file changes before the journal is whole, or after it is gone. */
  record(steps: StagedChange[]): void {
    const journal: Journal = { identity: this.#identity(), steps };
    writeFileSync(`${this.#journal}.new`, JSON.stringify(journal, null, 2));
    renameSync(`${this.#journal}.new`, this.#journal);
  }

  remove(): void {
    if (!this.#isOurs) return;
    rmSync(this.#journal, { force: true });
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Undoes `steps`. If one cannot be undone, the folder stays and the error starts with `cause`. */
  rollBack(steps: readonly StagedChange[], cause: string): void {
    const failures = steps.toReversed().flatMap((step) => {
      try {
        undo(step);
        return [];
      } catch (error) {
        return `${this.#describe(step)}: ${messageOf(error)}`;
      }
    });
    if (failures.length > 0) {
      const advice = `The next command that writes tries again. To keep the files as they are, delete ${this.folder}.`;
      throw new InputError(
        [cause, "These files could not be restored:", ...failures, advice].join("\n"),
      );
    }
    this.remove();
  }

  /** Undoes what a killed command left half done, and gives the paths of those files. */
  recover(): string[] {
    if (!existsSync(this.folder)) return [];
    this.#isOurs = true;
    const cause = "An earlier command was stopped after it had changed only some of its files.";
    const refusal = (...lines: string[]) =>
      new InputError([cause, ...lines, `Check the files, then delete ${this.folder}.`].join("\n"));
    const steps = existsSync(this.#journal) ? this.#readSteps() : [];
    if (!steps) throw refusal("Its journal is damaged, or was written in another folder.");

    const changed = steps.filter(({ target, before }) => hashOfFile(target) !== before);
    if (changed.some(({ target, after }) => hashOfFile(target) !== after)) {
      const list = changed.map((step) => this.#describe(step));
      throw refusal("Some were edited since, so none was restored. These differ:", ...list);
    }
    this.rollBack(changed, cause);
    return changed.map(({ path }) => path);
  }

  #readSteps(): StagedChange[] | undefined {
    try {
      const { identity, steps }: Journal = JSON.parse(readFileSync(this.#journal, "utf8"));
      return identity === this.#identity() ? steps : undefined;
    } catch {
      return undefined;
    }
  }

  #identity(): string {
    return `${statSync(this.folder, { bigint: true }).ino} ${realpathSync(this.folder)}`;
  }

  #describe({ path, before, backup }: StagedChange): string {
    return `  ${path} (${before === null ? "it is new" : `its old content is in ${backup}`})`;
  }
}

function undo({ target, backup, before, after, existingFolder }: StagedChange): void {
  const now = hashOfFile(target);
  if (now !== before) {
    if (now !== after) throw new Error("it was edited meanwhile.");
    if (before === null) rmSync(target);
    else moveFile(backup, target);
  }
  removeEmptyFolders(dirname(target), existingFolder);
}

export function hashOf(bytes: Uint8Array | undefined): string | null {
  return bytes ? createHash("sha256").update(bytes).digest("base64") : null;
}

export function hashOfFile(path: string): string | null {
  return hashOf(existsSync(path) ? readFileSync(path) : undefined);
}
