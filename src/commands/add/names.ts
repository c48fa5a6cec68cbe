import { capitalize, pascalCase, splitWords } from "../../base/casing.js";
import { InputError } from "../../base/errors.js";
import { LANGUAGES } from "../../emit/languages.js";
import type { FeatureKind } from "../../extension/feature-kinds.js";
import { isReservedPrefix, splitIdentifier } from "../../mcp/identifier.js";
import type { AnyRequest } from "./addition.js";

/** Without accents, and without the prefixes that a whole method name has. */
export function readFeatureName(
  { kind, name: typed }: AnyRequest,
  identifier: string,
  prefix = "",
): string {
  const whole = typed.trim();
  const bare = whole.startsWith(prefix) ? whole.slice(prefix.length) : whole;
  const name = (bare.startsWith(`${identifier}/`) ? bare.slice(identifier.length + 1) : bare)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "");
  if (/^[^/]*\.[^/]*\//.test(name)) {
    throw new InputError(
      `"${typed}" is under another prefix than ${identifier}. Give only the part that follows the identifier, or the exact name with --wire.`,
    );
  }
  if (!/^[\w ./-]*$/.test(name) || !/[A-Za-z]/.test(name)) {
    throw new InputError(
      `"${typed}" cannot be the name of the ${kind}. Use words of ASCII letters and digits, such as "max retries".`,
    );
  }
  return name;
}

/** A project can gain a language later, so the name has to suit them all. */
export function refuseTakenName(kind: FeatureKind, name: string): void {
  if (name === "requestState" || name === "inputResponses") {
    throw takenName(
      kind,
      name,
      "MCP uses that name for requests that take several rounds, and the SDK strips it from params",
    );
  }
  for (const language of Object.values(LANGUAGES)) {
    const problem = language.nameProblem(kind, name);
    if (problem) throw takenName(kind, name, problem);
  }
}

export function takenName(kind: FeatureKind, name: string, reason: string): InputError {
  return new InputError(`The ${kind} cannot be named \`${name}\`: ${reason}. Choose another name.`);
}

export function refuseReservedPrefix(name: string, identifier: string): void {
  const prefix = splitIdentifier(name)?.prefix ?? "";
  if (!isReservedPrefix(prefix) || identifier.startsWith(`${prefix}/`)) return;
  throw new InputError(`MCP reserves the prefix ${prefix}. Use that of ${identifier}.`);
}

/** `maxRetries` and `max_retries` would be two fields on the wire, and one to every reader. */
export function readAlike(a: string, b: string): boolean {
  return splitWords(a).join("") === splitWords(b).join("");
}

export function sentenceOf(name: string): string {
  return capitalize(splitWords(name).join(" "));
}

/** What the names of its definitions start with. */
export function stemOf(name: string): string {
  if (/^\W*\d/.test(name)) throw new InputError(`The name "${name}" has to start with a letter.`);
  return pascalCase(name);
}
