import { fold, isNearMiss } from "../../base/near-miss.js";
import type { IdentifierDeclaration } from "../../extension/document/declared-identifier.js";
import { memberAt } from "../../extension/document/json-node.js";
import { isFixable, type KeyUse } from "../../extension/document/keys.js";
import { showsWhatIsRefused, speaksOfOtherTime } from "../../extension/prose/asides.js";
import { introductionOf } from "../../extension/prose/blocks.js";
import { isDiscussion } from "../../extension/prose/sections.js";
import type { Span } from "../../markdown/model.js";
import { identifierProblem, splitIdentifier } from "../../mcp/identifier.js";
import { OFFICIAL_KEYS } from "../../mcp/names.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const withKey = (key: string) =>
  `- **Extension Identifier**: \`com.example/shelves\`\n\n${jsonFence(`{ "capabilities": { "extensions": { "${key}": {} } } }`)}`;

/** Where the identifier that was meant comes from. */
const AUTHORITIES = {
  manifest: "the manifest says",
  document: "the rest of the document says",
  identifier: "the extension's identifier is",
  prefix: "the extension's prefix is",
};

function describe(found: string, meant: string, by: keyof typeof AUTHORITIES): string {
  return `This says ${quote(found)}, but ${AUTHORITIES[by]} ${quote(meant)}.`;
}

export const identifierMessages = defineMessages({
  inDocument: (
    found: string,
    meant: string,
    { by, isCertain }: { by: keyof typeof AUTHORITIES; isCertain: boolean },
  ) => ({
    message: describe(found, meant, by),
    hint: isCertain ? `Write ${quote(meant)}.` : "Use the same identifier in both places.",
  }),
  inSchema: (found: string, meant: string, { method }: { method: string }) => ({
    message: describe(found, meant, "manifest"),
    hint: `Write ${quote(method.replace(found, () => meant))}.`,
  }),
  inTypes: (found: string, meant: string) => ({
    message: describe(found, meant, "manifest"),
    hint: "Run `mcp-extension generate`.",
  }),
});

export const identifierMismatch: SpecRule = {
  id: "identifier-mismatch",
  severity: "error",
  summary: "The identifier is spelled in more than one way.",
  reason:
    "Peers compare identifiers exactly, and ignore one that they do not know. A typo turns the extension off without any error. In a project, the manifest, spec, SEP, schema and generated types must all agree.",
  source: SOURCES.negotiation,
  example: {
    language: "markdown",
    bad: withKey("com.example/shelve"),
    good: withKey("com.example/shelves"),
  },
  *check(spec) {
    const { identifier, expectedIdentifier, declarations, keyUses } = spec;
    if (!identifier || identifierProblem(identifier)) return;
    const [declaration] = declarations;
    const typos = findTypos(spec, identifier);
    const isUsed = (wanted: string) =>
      keyUses.some(({ name, start }) => name === wanted && start !== declaration?.start);
    const isConfirmed = identifier === expectedIdentifier || isUsed(identifier);
    const [rival, otherRival] = new Set(typos.map(({ name }) => name));

    if (declaration && expectedIdentifier && identifier !== expectedIdentifier) {
      const isOnlyPlace = !isConfirmed && isUsed(expectedIdentifier);
      yield mismatch(declaration, expectedIdentifier, "manifest", isOnlyPlace);
    } else if (declaration && !isConfirmed && typos.length > 1 && rival && !otherRival) {
      yield mismatch(declaration, rival, "document", false);
    } else {
      for (const typo of typos) {
        const isCertain =
          isConfirmed && isNearMiss(typo.name, identifier) && "role" in typo && isFixable(typo);
        yield mismatch(typo, identifier, "identifier", isCertain);
      }
      yield* findPrefixTypos(keyUses, identifier, new Set(typos));
    }
  },
};

/** Whether two identifiers are alike enough for one to be written where the other was meant. */
export function areAlike(a: string, b: string): boolean {
  const [first, second] = [splitIdentifier(a), splitIdentifier(b)];
  return first?.prefix === second?.prefix || first?.name === second?.name || isNearMiss(a, b);
}

function mismatch(
  use: Span & { name: string },
  meant: string,
  by: keyof typeof AUTHORITIES,
  isCertain: boolean,
): Problem {
  return {
    at: use.start,
    cause: use.name,
    message: identifierMessages.inDocument(use.name, meant, { by, isCertain }),
    fix: isCertain ? replace(use, meant) : undefined,
  };
}

function findTypos(
  { declarations, keyUses }: Spec,
  identifier: string,
): Array<IdentifierDeclaration | KeyUse> {
  const namesOf = (test: (use: KeyUse) => unknown) =>
    new Set(keyUses.filter(test).map(({ name }) => name));
  const inProse = namesOf(({ prose }) => prose);
  const metaKeys = namesOf(({ role }) => role === "meta");
  const declared = new Set(declarations.map(({ start }) => start));

  const isTypo = ({ name, role, member, example, prose, start }: KeyUse): boolean => {
    if (name === identifier || OFFICIAL_KEYS.has(name) || declared.has(start)) return false;
    if (role !== "other" && identifierProblem(name)) return false;
    const isNear = isNearMiss(name, identifier);
    const statement = prose?.statement ?? (example ? introductionOf(example.fence) : "");
    if (fold(name) === fold(identifier) && showsWhatIsRefused(statement)) return false;
    if (prose) {
      return isNear && !prose.isAside && (!metaKeys.has(name) || fold(name) === fold(identifier));
    }
    // A `_meta` key may rightly be the singular of the identifier.
    if (role !== "extension") {
      return (
        isNear &&
        (fold(name) === fold(identifier) || (!inProse.has(name) && metaKeys.has(identifier)))
      );
    }
    if (!example || isDiscussion(example.fence.section)) return false;
    if (isNear) return true;
    const isExplained = inProse.has(name) && withoutVersion(name) !== withoutVersion(identifier);
    const isAlone = !memberAt(member?.parent, identifier);
    return (
      areAlike(name, identifier) &&
      isAlone &&
      !isExplained &&
      !speaksOfOtherTime(introductionOf(example.fence))
    );
  };
  // A document may define a second extension, and then its examples negotiate both.
  const negotiated = namesOf(({ role }) => role === "extension");
  const isSecond = (name: string) =>
    negotiated.has(name) && negotiated.has(identifier) && !isNearMiss(name, identifier);
  const redeclared = declarations.filter(
    ({ name }) => name !== identifier && !identifierProblem(name) && !isSecond(name),
  );
  return [...redeclared, ...keyUses.filter(isTypo)];
}

function* findPrefixTypos(
  keyUses: KeyUse[],
  identifier: string,
  known: Set<unknown>,
): Iterable<Problem> {
  const prefix = splitIdentifier(identifier)?.prefix ?? "";
  for (const use of keyUses) {
    const parts = splitIdentifier(use.name);
    if (!parts || use.role !== "meta" || known.has(use) || identifierProblem(use.name)) continue;
    if (isNearMiss(parts.prefix, prefix) && !OFFICIAL_KEYS.has(use.name)) {
      yield mismatch({ ...use, name: parts.prefix }, prefix, "prefix", false);
    }
  }
}

function withoutVersion(identifier: string): string {
  return identifier.replace(/[-._]v\d+$/, "");
}
