import { printable } from "../report/printable.js";
import { flagName } from "./command.js";

/** The text as one argument of a command that the user can paste. */
export function shellWord(text: string): string {
  const word = printable(text);
  if (/^[\w./-][\w./:=,-]*$/.test(word)) return word;
  return process.platform === "win32"
    ? `"${word.replaceAll('"', '\\"')}"`
    : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Flags as they are typed, from their values by key. */
export function flagWords(flags: Record<string, unknown>): string[] {
  return Object.entries(flags).flatMap(([key, values]) =>
    [values].flat().flatMap((value) => {
      const flag = `--${flagName(key)}`;
      if (value === undefined || value === false) return [];
      if (value === true) return flag;
      const word = shellWord(String(value));
      return String(value).startsWith("-") ? `${flag}=${word}` : [flag, word];
    }),
  );
}
