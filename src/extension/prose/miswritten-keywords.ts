import type { ProseBlock, Span } from "../../markdown/model.js";
import { isStrong } from "./blocks.js";
import { DEMANDING_VERB, hasKeyword, type Level, levelOf } from "./keywords.js";
import { isQuoted } from "./quotations.js";

/** Words that look like a keyword and are none. Their span is in indexes. */
export interface Lookalike extends Span {
  written: string;
}

const LOWER_CASE =
  /\b(?:(must|shall|should)(?: not)?|may|required|(?:not )?recommended|optional)\b(?!-)/g;
const ANY_CASE =
  /\b(?:(?:must|shall|should)(?:\s+not\b(?! (?:only|just|merely|necessarily)\b))?|not\s+recommended)\b/gi;
const MISJOINED = new RegExp(String.raw`\b(${DEMANDING_VERB})(?:[-_]?NOT|N['’]T)\b(?!-[a-z])`, "g");
const INTERRUPTED = new RegExp(
  String.raw`\b(${DEMANDING_VERB}) (?:(?:also|then|therefore|thus|still|\w+ly) (?:NOT|not)|be NOT)\b`,
  "g",
);

const FORBID_OR_ALLOW = "`MUST NOT` to forbid it, or say what the peer `MAY` do instead";

/** Those that `needsSubject` are also names, or are capitalised for emphasis. */
const NON_TERMS = [
  { pattern: /MAY\s+(?:NOT|not(?! only)|NEVER|never)|may\s+NOT/, instead: FORBID_OR_ALLOW },
  {
    pattern: /(?:MUST|SHALL|SHOULD)\s+(?:NEVER|never)/,
    instead: "`MUST NOT` or `SHOULD NOT`",
    isClear: true,
  },
  {
    pattern: /(?:WILL|WOULD|CAN|COULD|MIGHT)\s+NOT|CANNOT|(?:CAN|WON)['’]T/,
    instead: FORBID_OR_ALLOW,
  },
  {
    pattern: /NOT\s+(?:ALLOWED|PERMITTED)|FORBIDDEN(?<=(?:is|are) \w+)|PROHIBITED/,
    instead: "`MUST NOT`",
  },
  { pattern: /REQUIRES/, instead: "`MUST` or `REQUIRED`", isClear: true },
  { pattern: /NOT\s+REQUIRED|NEED\s+NOT/, instead: "`OPTIONAL` or `MAY`" },
  { pattern: /NOT\s+OPTIONAL|MANDATORY(?<=(?:is|are) \w+)/, instead: "`REQUIRED`" },
  {
    pattern: /OUGHT|SHOUD|SHOLD|SHOUDL|SHOULDNT|RECC?OMENDED|RECCOMMENDED/,
    instead: "`SHOULD` or `RECOMMENDED`",
  },
  { pattern: /(?:HAS|HAVE|NEEDS?)\s+TO|MSUT|WILL/, instead: "`MUST`", needsSubject: true },
  { pattern: /CAN|COULD|MIGHT/, instead: "`MAY`", needsSubject: true },
];

const ANY_NON_TERM = new RegExp(
  `\\b(?:${NON_TERMS.map(({ pattern }) => `(${pattern.source})`).join("|")})\\b`,
  "g",
);
const SUBJECT = /\b(?:client|server|host|peer|receiver|sender|implementation|it|they)s? $/i;

/** Keywords in lower case throughout. `verbLevel` is set for "must", "shall" and "should". */
export function findLowerCaseKeywords(block: ProseBlock): Array<Lookalike & { verbLevel?: Level }> {
  return matchesIn(block.masked, LOWER_CASE).flatMap((match) => {
    const found = lookalikeOf(match);
    // "must NOT" is in mixed case.
    if (/^ NOT\b/.test(block.text.slice(found.end, found.end + 5))) return [];
    return { ...found, verbLevel: levelOf(match[1]?.toUpperCase() ?? "") };
  });
}

/** As in "MUST not" and "Should". `isHalfKeyword` says that one of its words is a keyword as it stands. */
export function findMixedCaseKeywords(
  block: ProseBlock,
): Array<Lookalike & { term: string; isHalfKeyword: boolean }> {
  return unquotedMatches(block, ANY_CASE).flatMap((match) => {
    const [written] = match;
    if (written === written.toUpperCase() || written === written.toLowerCase()) return [];
    const term = written.toUpperCase().replace(/\s+/, " ");
    return { ...lookalikeOf(match), term, isHalfKeyword: hasKeyword(written) };
  });
}

/** A verb and its NOT that are joined, as in "MUSTN'T", or parted, as in "MUST also NOT". */
export function findBrokenNegations(
  block: ProseBlock,
): Array<Lookalike & { verb: string; isJoined: boolean }> {
  return [MISJOINED, INTERRUPTED].flatMap((pattern) =>
    unquotedMatches(block, pattern).map((match) => ({
      ...lookalikeOf(match),
      verb: match[1] ?? "",
      isJoined: pattern === MISJOINED,
    })),
  );
}

/** Words that are set like a keyword, with what to write `instead`. `isClear` says that readers will agree on their meaning. */
export function findNonTerms(
  block: ProseBlock,
): Array<Lookalike & { instead: string; isClear?: boolean }> {
  return unquotedMatches(block, ANY_NON_TERM).flatMap((match) => {
    const found = lookalikeOf(match);
    const nonTerm = NON_TERMS.find((_, position) => match[position + 1]);
    const before = block.masked.slice(Math.max(0, found.start - 30), found.start);
    const after = block.masked.slice(found.end, found.end + 30);
    // Licences and warnings are written in capitals throughout.
    const isShouted =
      /[A-Z]{2,},? [A-Z]{2,},? $/.test(before) || /^ [A-Z]{2,},? [A-Z]{2,}\b/.test(after);
    if (!nonTerm || isShouted) return [];
    if (nonTerm.needsSubject && !SUBJECT.test(before) && !isStrong(block, found.start)) return [];
    return { ...found, instead: nonTerm.instead, isClear: nonTerm.isClear };
  });
}

function unquotedMatches({ masked }: ProseBlock, pattern: RegExp): RegExpExecArray[] {
  return matchesIn(masked, pattern).filter((match) => !isQuoted(masked, lookalikeOf(match)));
}

/** Most blocks have no match, and `matchAll` would copy the pattern for each. */
function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  return text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)];
}

function lookalikeOf({ 0: written, index }: RegExpExecArray): Lookalike {
  return { written, start: index, end: index + written.length };
}
