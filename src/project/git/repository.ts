import { spawnSync } from "node:child_process";
import { InputError } from "../../base/errors.js";

const MAX_OUTPUT_BYTES = 512 * 1024 * 1024;

/** Runs git at the top of a working tree. It never fetches and never writes. */
export class Repository {
  constructor(readonly root: string) {}

  /** The output, or an `InputError` with git's own explanation. */
  read(args: readonly string[], input?: string): Buffer {
    const { status, stdout, stderr } = this.spawn(args, input);
    if (status === 0) return stdout;
    throw this.refusal(stderr);
  }

  /** The same, but git is stopped once its output is past `bytes`, which gives the start of it. */
  readStart(args: readonly string[], input: string, bytes: number): Buffer {
    const { status, stdout, stderr } = this.spawn(args, input, bytes);
    if (status === 0 || stdout.length > bytes) return stdout;
    throw this.refusal(stderr);
  }

  /** For commands that answer "there is none" with exit code 1. */
  find(args: readonly string[]): string | undefined {
    const { status, stdout, stderr } = this.spawn(args);
    if (status === 0) return stdout.toString().trim();
    if (status === 1) return undefined;
    throw this.refusal(stderr);
  }

  /** For commands whose failure is no reason to stop. */
  tryRead(args: readonly string[]): string | undefined {
    const { status, stdout } = this.spawn(args);
    return status === 0 ? stdout.toString().trim() : undefined;
  }

  isShallow(): boolean {
    return this.find(["rev-parse", "--is-shallow-repository"]) === "true";
  }

  /** `origin`, or else the first remote. */
  remote(): string | undefined {
    const remotes = this.find(["remote"])?.split("\n") ?? [];
    return remotes.includes("origin") ? "origin" : remotes[0] || undefined;
  }

  /** The command that brings `refspec` into this clone, together with all history. */
  fetchCommand(remote: string, refspec: string): string {
    const depth = this.isShallow() ? ["--unshallow"] : [];
    return gitCommand("fetch", ...depth, remote, refspec);
  }

  private spawn(args: readonly string[], input?: string, stopAfter?: number) {
    const maxBuffer = stopAfter ?? MAX_OUTPUT_BYTES;
    const result = spawnSync("git", args, { cwd: this.root, input, maxBuffer });
    const error: NodeJS.ErrnoException | undefined = result.error;
    if (error?.code === "ENOENT") {
      throw new InputError(`git is needed to read the history of ${this.root}. Install git.`);
    }
    if (error?.code === "ENOBUFS" && stopAfter !== undefined) return result;
    // A git that refuses leaves its input unread, and its own message says more than the pipe's.
    if (error && error.code !== "EPIPE") throw new InputError(`Cannot run git: ${error.message}`);
    return result;
  }

  private refusal(stderr: Buffer): InputError {
    const reason = stderr.toString().trim().replaceAll("\t", "  ");
    return new InputError(`git cannot read the repository at ${this.root}:\n${reason}`);
  }
}

/** A command for the user to paste. A branch's name may hold characters that a shell acts on. */
export function gitCommand(...args: string[]): string {
  const quote = (arg: string) => {
    if (/^[\w+:/.@-]+$/.test(arg)) return arg;
    // Double quotes also work in Windows' shells.
    return /^[\w+:/.@*-]+$/.test(arg) ? `"${arg}"` : `'${arg.replaceAll("'", "'\\''")}'`;
  };
  return `  git ${args.map(quote).join(" ")}`;
}

export function branchRefspec(remote: string, branch: string): string {
  return `+refs/heads/${branch}:refs/remotes/${remote}/${branch}`;
}
