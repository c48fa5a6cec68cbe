import { mkdirSync, readdirSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { codeOf, InputError, messageOf } from "./errors.js";
import { removeEmptyFolders } from "./file-system.js";

export interface LockOwner {
  pid: number;
  isRunning(pid: number): boolean;
  /** Tells the user something that is not part of the command's result. */
  notify(message: string): void;
}

const LOCK_FOLDER = ".mcp-extension.lock";

/** The id of a process, a random word, and the name of the machine. */
const CLAIM = /^\d+@\w+@/;

/**
 * Ends a claim whose process cannot be asked about: one on another machine, or one whose id was
 * given out again. A command that is merely slow loses no edit by this, as its write is refused.
 */
const MAX_CLAIM_MS = 60_000;

const QUIET_WAIT_MS = 2_000;

/**
 * Waits until no other command holds the absolute `folder`, and gives the function that frees it.
 *
 * A claim is an empty folder, which git does not show. Each command makes its own and then looks
 * for others, stepping back if there is one. Since no name is used twice, anyone can delete a dead
 * claim without the risk of deleting a newer one.
 */
export async function lockFolder(
  folder: string,
  owner: LockOwner,
  signal: AbortSignal,
): Promise<() => void> {
  const claims = join(folder, LOCK_FOLDER);
  const host = encodeURIComponent(hostname());
  let boundary = folder;
  const start = Date.now();
  let hasNotified = false;

  const isDead = (name: string) => {
    const [pid, , claimHost] = name.split("@");
    if (claimHost === host && !owner.isRunning(Number(pid))) return true;
    const stats = statSync(join(claims, name), { throwIfNoEntry: false });
    return !stats || Math.abs(Date.now() - stats.mtimeMs) > MAX_CLAIM_MS;
  };

  for (;;) {
    signal.throwIfAborted();
    const own = [owner.pid, Math.random().toString(36).slice(2), host].join("@");
    const release = () => removeEmptyFolders(join(claims, own), boundary);
    try {
      // For a new project this also makes `folder`, which must not stay if nothing is written.
      const first = mkdirSync(join(claims, own), { recursive: true });
      if (first && first.length <= boundary.length) boundary = dirname(first);
      const others = readdirSync(claims).filter((name) => name !== own && CLAIM.test(name));
      const dead = others.filter(isDead);
      for (const name of dead) removeEmptyFolders(join(claims, name), claims);
      if (dead.length === others.length) return release;
      release();
    } catch (error) {
      release();
      // No command can write here, and one that has nothing to write should still pass.
      if (["EACCES", "EPERM", "EROFS"].includes(codeOf(error) ?? "")) return () => {};
      // Another command may remove the empty lock folder just as this one enters it.
      if (codeOf(error) !== "ENOENT" || Date.now() - start > MAX_CLAIM_MS) {
        throw new InputError(`Cannot write in ${folder}: ${messageOf(error)}`);
      }
    }
    if (!hasNotified && Date.now() - start > QUIET_WAIT_MS) {
      owner.notify(`Waiting for another command to finish in ${folder}.`);
      hasNotified = true;
    }
    await setTimeout(10 + Math.random() * 40);
  }
}
