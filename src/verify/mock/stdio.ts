import { once } from "node:events";
import { addAbortSignal, type Readable, type Writable } from "node:stream";
import { MESSAGE_TOO_LARGE } from "../wire/limits.js";
import { LineReader } from "../wire/lines.js";
import { type Incoming, type MockExchange, malformed, readIncoming } from "./exchange.js";

export interface StdioStreams {
  stdin: Readable;
  stdout: Writable;
  signal: AbortSignal;
}

/** Answers each line, until the input ends or `signal` aborts. */
export async function serveStdio(
  answer: (incoming: Incoming) => MockExchange,
  { stdin, stdout, signal }: StdioStreams,
): Promise<void> {
  const reader = new LineReader();
  const take = async (chunk: Buffer) => {
    for (const line of reader.read(chunk)) {
      if (line?.toString().trim() === "") continue;
      const tooLarge = { body: "", fault: malformed(`The client ${MESSAGE_TOO_LARGE}.`) };
      for (const message of answer(line ? readIncoming(line) : tooLarge).sent) {
        // A client that does not read gets to wait, and does not fill the memory.
        if (!stdout.write(`${JSON.stringify(message)}\n`)) await once(stdout, "drain", { signal });
      }
    }
  };
  try {
    for await (const chunk of addAbortSignal(signal, stdin)) await take(chunk);
    await take(Buffer.from("\n"));
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
