import picocolors from "picocolors";
import { printable } from "../report/printable.js";

function wantsColor(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== "0";
  return stream.isTTY === true && TERM !== "dumb";
}

export const colors = picocolors.createColors(wantsColor(process.stdout));

// A reader such as `head` may close the pipe early; the exit code still tells the result.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

export function print(text = ""): void {
  process.stdout.write(`${text}\n`);
}

export function printError(message: string): void {
  const { red } = picocolors.createColors(wantsColor(process.stderr));
  process.stderr.write(`${red(message.split("\n").map(printable).join("\n"))}\n`);
}
