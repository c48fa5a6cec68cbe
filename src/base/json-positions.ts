import { splitPointer } from "./json-pointer.js";
import { locateIn, type Position } from "./positions.js";

/** It may also stop before a string. The count is limited, since each turn takes room on a stack. */
const UNTIL_BRACKET = /[^"{}[\]]*(?:"[^"\\]*"[^"{}[\]]*){0,1000}/y;

interface MemberOffsets {
  /** Where its key starts or, in an array, its value. */
  start: number;
  valueStart: number;
}

/**
 * Finds JSON pointers in a text that is known to be valid JSON. It indexes only the containers on
 * the way, since a syntax tree of a large schema takes more memory than the whole comparison.
 * jsonc-parser's scanner needs no tree, but takes several times as long as these patterns.
 */
export function indexPositions(text: string): (pointer: string) => Position {
  const positionOf = locateIn(text);
  const containers = new Map<number, Map<string, MemberOffsets>>();
  return (pointer) => {
    const root = text.search(/\S/);
    let member: MemberOffsets = { start: root, valueStart: root };
    for (const segment of splitPointer(pointer)) {
      const members = containers.get(member.valueStart) ?? membersAt(text, member.valueStart);
      containers.set(member.valueStart, members);
      const next = members.get(segment);
      if (!next) break;
      member = next;
    }
    return positionOf(member.start);
  };
}

function membersAt(text: string, opening: number): Map<string, MemberOffsets> {
  const members = new Map<string, MemberOffsets>();
  const isArray = text[opening] === "[";
  if (!isArray && text[opening] !== "{") return members;
  const skipBlanks = (from: number) => endOfMatch(/[\s:]*/y, text, from);
  for (let start = skipBlanks(opening + 1); text[start] !== "]" && text[start] !== "}"; ) {
    const keyEnd = isArray ? start : endOfString(text, start);
    const valueStart = skipBlanks(keyEnd);
    members.set(isArray ? String(members.size) : JSON.parse(text.slice(start, keyEnd)), {
      start,
      valueStart,
    });
    const end = endOfValue(text, valueStart);
    start = text[end] === "," ? skipBlanks(end + 1) : end;
  }
  return members;
}

/** The offset of the comma or bracket that follows the value. */
function endOfValue(text: string, start: number): number {
  let depth = 0;
  for (let at = start; ; ) {
    at = endOfMatch(depth === 0 ? /[^"{}[\],]*/y : UNTIL_BRACKET, text, at);
    const char = text[at];
    if (char === '"') at = endOfString(text, at) - 1;
    else if (char === "{" || char === "[") depth++;
    else if (depth === 0) return at;
    else depth--;
    at++;
  }
}

function endOfString(text: string, opening: number): number {
  const untilSpecial = /[^"\\]*/y;
  let at = endOfMatch(untilSpecial, text, opening + 1);
  while (text[at] === "\\") at = endOfMatch(untilSpecial, text, at + 2);
  return at + 1;
}

function endOfMatch(sticky: RegExp, text: string, from: number): number {
  sticky.lastIndex = from;
  sticky.test(text);
  return sticky.lastIndex;
}
