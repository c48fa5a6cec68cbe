/** The grammar of extension identifiers and `_meta` keys. Each check returns the broken rule. */

export const OFFICIAL_PREFIX = "io.modelcontextprotocol";

const LABEL = /^[A-Za-z](?:[A-Za-z0-9-]*[A-Za-z0-9])?$/;
const NAME = /^[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?$/;

export function prefixProblem(prefix: string): string | undefined {
  return prefix.split(".").every((label) => LABEL.test(label))
    ? undefined
    : "a prefix is labels joined by dots; each starts with a letter, ends with a letter or digit, and has only letters, digits and hyphens";
}

export function nameProblem(name: string): string | undefined {
  return NAME.test(name)
    ? undefined
    : "a name starts and ends with a letter or digit, and has only letters, digits, hyphens, underscores and dots";
}

export function identifierProblem(identifier: string): string | undefined {
  const parts = splitIdentifier(identifier);
  if (!parts) return "an identifier is a reverse-domain prefix, a slash and a name";
  return prefixProblem(parts.prefix) ?? nameProblem(parts.name);
}

/** MCP reserves every prefix whose second label is `mcp` or `modelcontextprotocol`. */
export function isReservedPrefix(prefix: string): boolean {
  const second = prefix.split(".")[1]?.toLowerCase();
  return second === "mcp" || second === "modelcontextprotocol";
}

export function splitIdentifier(identifier: string): { prefix: string; name: string } | undefined {
  const slash = identifier.indexOf("/");
  if (slash < 0) return undefined;
  return { prefix: identifier.slice(0, slash), name: identifier.slice(slash + 1) };
}

/** `com.example/x-v3` is the third of the family `com.example/x`. */
export function generationOf(identifier: string): { family: string; number: bigint } {
  const [, family = identifier, number = "1"] = /^(.*)-v(\d+)$/.exec(identifier) ?? [];
  return { family, number: BigInt(number) };
}

export function nextIdentifier(identifier: string): string {
  const { family, number } = generationOf(identifier);
  return `${family}-v${number + 1n}`;
}
