import { count } from "../base/count.js";
import { type MockOptions, mock } from "../commands/mock/index.js";
import { printable } from "../report/printable.js";
import type { Session } from "./session.js";
import { catchSignals } from "./write-options.js";

/** A host may never read the log. Lines are dropped while this much waits to be written. */
const MAX_UNREAD_LOG = 2 ** 20;
const FLUSH_MS = 2000;

export async function runMock(
  session: Session,
  flags: Omit<MockOptions, "cwd" | "host">,
): Promise<void> {
  const { stdin, stdout, stderr } = process;
  const end = new AbortController();
  const stopCatching = catchSignals(() => end.abort());
  // The client has gone.
  if (flags.http === undefined) stdout.on("error", () => end.abort());
  // The log's reader has gone, and the client may still be there.
  stderr.on("error", () => {});

  let dropped = 0;
  const log = (lines: string[]) => {
    if (stderr.writableLength > MAX_UNREAD_LOG) {
      dropped += lines.length;
      return;
    }
    if (dropped > 0) session.printNotice(`(${count(dropped, "line")} left out: nobody read them.)`);
    dropped = 0;
    // A line break in a client's text must not start a line of the log.
    session.printNotice(lines.map(printable).join("\n"));
  };
  try {
    await mock({ ...flags, cwd: session.cwd, host: { stdin, stdout, log, signal: end.signal } });
  } finally {
    stopCatching();
  }
  // Other commands wait until their output is read. For this one, that may be never.
  setTimeout(() => process.exit(), FLUSH_MS).unref();
}
