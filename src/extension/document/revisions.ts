import type { Document, ProseBlock } from "../../markdown/model.js";
import { type Era, eraOf } from "../../mcp/revisions.js";
import type { Field } from "./header.js";
import { around, isDiscussion } from "./prose.js";

const REVISION_LABEL =
  /revisions?$|(?:protocol|mcp|spec\w*|core) versions?$|^(?:\w+ )?(?:protocol|mcp)\b|^(?:requires|targets?|applies to)$/i;
const CLAIM =
  /\b(?:supports?|targets?|requires|applies to|defined for|works with|compatible with|designed for|builds on|extends)\b/i;
const DISCLAIMER = /\b(?:not|no|until|yet|future|planned|before|prior|earlier than)\b/i;
const DATE = /\d{4}-\d\d-\d\d/g;
/** Where a header line turns to other revisions, so that what it says of them is said of no earlier one. */
const NEXT_CLAUSE = /(?=(?:[;(]|\. |\bbut\b|, not?\b)[^;(]{0,60}\d{4}-\d\d-\d\d)/;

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
  for (const { revision, offset } of readHeaderRevisions(fields)) {
    if (eraOf(revision) && !claims.has(revision)) claims.set(revision, offset);
  }
  if (claims.size > 0) return claims;
  for (const block of prose) {
    for (const { 0: date, index } of block.text.matchAll(DATE)) {
      if (eraOf(date) && !claims.has(date) && isClaimedInSentence(block, index)) {
        claims.set(date, block.offsetAt(index));
      }
    }
  }
  return claims;
}

/** The dates that the header claims as revisions, whether or not this tool knows them. */
export function readHeaderRevisions(fields: Field[]) {
  return fields
    .filter(({ isInHeader, label }) => isInHeader && REVISION_LABEL.test(label))
    .flatMap((field) => {
      let next = field.span.start;
      return field.value.split(NEXT_CLAUSE).flatMap((clause) => {
        const start = next;
        next += clause.length;
        return [...clause.matchAll(DATE)]
          .filter(({ index }) => !isDisclaimed(clause.slice(Math.max(0, index - 30), index + 30)))
          .map(({ 0: revision, index }) => ({
            revision,
            field,
            offset: field.block.offsetAt(start + index),
          }));
      });
    });
}

function isDisclaimed(context: string): boolean {
  return DISCLAIMER.test(context.replace(/and (?:earlier|before|prior)/, ""));
}

function isClaimedInSentence(block: ProseBlock, index: number): boolean {
  const { before, after } = around(block, { start: index, end: index });
  const isAboutItself = /\b(?:this|the) (?:extension|specification|document|SEP)\b|^ ?It\b/i.test(
    before,
  );
  return (
    isAboutItself &&
    CLAIM.test(before) &&
    !DISCLAIMER.test(before + after) &&
    !isDiscussion(block.section)
  );
}
