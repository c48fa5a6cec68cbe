import { capitalize } from "../../base/casing.js";
import { nameProblem } from "../../mcp/identifier.js";
import type { AnswerReading } from "./answers.js";

const MAX_LENGTH = 64;

/** Windows takes these for devices, whatever follows a dot. The name is that of a folder and a file. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/;

/** Reads an extension name that was typed as a name, as words, or in camel case. */
export function readName(input: string): AnswerReading {
  const typed = input.trim();
  if (typed === "") return { problem: "A name is needed, such as rate-hints." };
  const words = /[\s._-]/.test(typed) ? typed : typed.replace(/([a-z])([A-Z])/g, "$1 $2");
  const name = words.toLowerCase().replace(/\s+(-\s*)?/g, "-");
  if (name.length > MAX_LENGTH) return { problem: `A name has at most ${MAX_LENGTH} characters.` };
  const rule = nameProblem(name);
  if (rule) return { problem: `${typed} is not valid: ${rule}. Try ${repair(name)}.` };
  return DEVICE.test(name)
    ? { problem: `No file can be called ${name}.md on Windows. Try ${repair(name)}.` }
    : { value: name };
}

export function titleOf(name: string): string {
  return name
    .split(/[._-]+/)
    .map(capitalize)
    .join(" ");
}

function repair(name: string): string {
  // Someone who types a whole identifier means what follows the prefix.
  const words = name
    .replace(/^[^/]+\.[^/]+\//, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join("-").replace(DEVICE, "$1-extension") ?? "rate-hints";
}
