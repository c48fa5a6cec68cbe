import { existsSync, realpathSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Interrupted } from "./errors.js";
import { type LockOwner, lockFolder } from "./lock.js";
import { Staging } from "./staging.js";
import { type FileWrite, writeFiles } from "./write-files.js";

/** What writing needs of the process that it runs in. */
export interface ProcessControl extends LockOwner {
  /** Until the returned function is called, a signal goes to `listener` and does not end the process. */
  catchSignals(listener: (signal: NodeJS.Signals) => void): () => void;
}

export interface WriteOptions {
  /** The absolute working folder. */
  cwd: string;
  dryRun?: boolean;
  control: ProcessControl;
}

/**
 * Runs `work`, which reads and then writes once, while no other command writes in the absolute
 * `folders`. A signal takes effect before or after the write. A dry run locks and writes nothing.
 */
export async function transact<Result>(
  folders: readonly string[],
  { dryRun, control }: WriteOptions,
  work: (write: (root: string, files: readonly FileWrite[]) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  if (dryRun) return work(async () => {});

  let state: "unchanged" | "writing" | "written" = "unchanged";
  const interruption = new AbortController();
  const stopCatching = control.catchSignals((signal) => {
    const outcome =
      state === "written" ? "Every file had already been written." : "Nothing was changed.";
    interruption.abort(new Interrupted(`Stopped by ${signal}. ${outcome}`, signal));
  });
  const stopIfSignalled = async () => {
    // Signals arrive in the event loop's poll phase, which lies between any two of these.
    await setImmediate();
    await setImmediate();
    interruption.signal.throwIfAborted();
  };

  const releases: Array<() => void> = [];
  try {
    // Each once and in one order, so that no command waits for itself or for one that waits for it.
    const realFolders = folders.map((path) => (existsSync(path) ? realpathSync(path) : path));
    for (const folder of [...new Set(realFolders)].sort()) {
      releases.push(await lockFolder(folder, control, interruption.signal));
      const { length } = new Staging(folder).recover();
      if (length > 0) {
        control.notify(
          `An earlier command was stopped halfway. Undid its changes to ${length} of its files.`,
        );
      }
    }
    const result = await work(async (root, files) => {
      await stopIfSignalled();
      state = "writing";
      writeFiles(root, files);
      state = files.length > 0 ? "written" : "unchanged";
    });
    await stopIfSignalled();
    return result;
  } catch (error) {
    // Ctrl-C also ends a git that is running, whose failure is then not the cause.
    if (state === "unchanged") await stopIfSignalled();
    throw error;
  } finally {
    for (const release of releases.reverse()) release();
    stopCatching();
  }
}
