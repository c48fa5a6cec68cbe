import { parseBlocks } from "../markup.js";

/**
 * Checksums are stored in users' documents. A change to anything in this file makes them outdated.
 */

const CONTAINER_MARKS = /^(?:[\s>]|[-+*]\s|\d{1,9}[.)]\s)*/;
const FENCE_MARK = /```|~~~/;
const RULE = /^[-*_=:|>\s]*$/;

/**
 * Each line of some Markdown, without what a formatter is free to change: spacing, table padding,
 * escapes, list numbers, the choice of bullets, quotes and emphasis marks, and the layout of code.
 */
export function normalizeLines(markdown: string): string[] {
  const lines = markdown.split(/\r\n?|\n/);
  const isCode: boolean[] = [];
  for (const { type, map } of FENCE_MARK.test(markdown) ? parseBlocks(markdown, {}) : []) {
    if (type === "fence" && map) for (let line = map[0]; line < map[1]; line++) isCode[line] = true;
  }
  return lines.map((line, index) => (isCode[index] ? normalizeCode(line) : normalizeProse(line)));
}

function normalizeCode(line: string): string {
  return line.replace(/[\s,;()|'"`~\\]+/g, "");
}

/** It ends in a space, so that it makes no difference where a paragraph is wrapped. */
function normalizeProse(line: string): string {
  if (RULE.test(line)) return "";
  const words = line
    .replace(CONTAINER_MARKS, (marks) => (/[^\s>]/.test(marks) ? "- " : ""))
    .replaceAll("\\", "")
    .replaceAll("*", "_")
    .replaceAll("'", '"');
  return `${words} `.replace(/[\s|]+/g, " ").trimStart();
}

/** 32-bit FNV-1a. It only has to tell an edit by accident. */
export function checksumOf(normalizedLines: readonly string[]): string {
  const text = normalizedLines.join("");
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}
