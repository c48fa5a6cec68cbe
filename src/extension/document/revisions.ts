import type { Document } from "../../markdown/model.js";
import { type Era, eraOf } from "../../mcp/revisions.js";
import type { Field } from "./header.js";
import { around, isDiscussion } from "./prose.js";

const REVISION_LABEL =
  /revisions?$|(?:protocol|mcp|spec\w*|core) versions?$|^(?:mcp|protocol|requires|targets?|applies to)$/i;
const CLAIM =
  /\b(?:supports?|targets?|requires|applies to|defined for|works with|compatible with|designed for|builds on|extends)\b/i;
const DISCLAIMER = /\b(?:not|no|until|yet|future|planned|before|prior|earlier than)\b/i;

/** The eras of the protocol revisions that a document claims to work with, and the offset of each claim. */
export function readClaims(document: Document, fields: Field[]): Map<Era, number> {
  const claims = new Map<Era, number>();
  for (const [revision, offset] of readClaimedRevisions(document, fields)) {
    const era = eraOf(revision);
    if (era && !claims.has(era)) claims.set(era, offset);
  }
  return claims;
}

/** The protocol revisions that a document claims to work with, and the offset of each claim. */
export function readClaimedRevisions({ prose }: Document, fields: Field[]): Map<string, number> {
  const claims = new Map<string, number>();
  const note = (
    text: string,
    offsetAt: (index: number) => number,
    isClaim: (index: number) => boolean,
  ) => {
    for (const { 0: date, index } of text.matchAll(/\d{4}-\d\d-\d\d/g)) {
      if (eraOf(date) && !claims.has(date) && isClaim(index)) claims.set(date, offsetAt(index));
    }
  };
  for (const { label, value, block, span, isInHeader } of fields) {
    if (!isInHeader || !REVISION_LABEL.test(label)) continue;
    const isClaim = (index: number) =>
      !DISCLAIMER.test(
        value
          .slice(Math.max(0, index - 30), index + 30)
          .replace(/and (?:earlier|before|prior)/, ""),
      );
    note(value, (index) => block.offsetAt(span.start + index), isClaim);
  }
  if (claims.size > 0) return claims;
  for (const block of prose) {
    note(block.text, block.offsetAt, (index) => {
      const { before, after } = around(block, { start: index, end: index });
      const isAboutItself =
        /\b(?:this|the) (?:extension|specification|document|SEP)\b|^ ?It\b/i.test(before);
      return (
        isAboutItself &&
        CLAIM.test(before) &&
        !DISCLAIMER.test(before + after) &&
        !isDiscussion(block.section)
      );
    });
  }
  return claims;
}
