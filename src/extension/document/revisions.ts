import type { Document, ProseBlock } from "../../markdown/model.js";
import { findRevision, newestFirst, revisionOf } from "../../mcp/revisions/index.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { isDiscussion } from "../prose/sections.js";
import { around } from "../prose/sentences.js";
import type { LabelledField } from "./header.js";

const REVISION_LABEL =
  /revisions?$|(?:protocol|mcp|spec\w*|core) versions?$|^(?:\w+ )?(?:protocol|mcp)\b|^(?:requires|targets?|applies to)$/i;
const CLAIM =
  /\b(?:supports?|targets?|requires|applies to|defined for|works with|compatible with|designed for|builds on|extends)\b/i;
const DISCLAIMER = /\b(?:not|no|until|yet|future|planned|before|prior|earlier than)\b/i;
const DATE = /\d{4}-\d\d-\d\d/g;
/** Where a header line turns to other revisions, so that what it says of them is said of no earlier one. */
const NEXT_CLAUSE = /(?=(?:[;(]|\. |\bbut\b|, not?\b)[^;(]{0,60}\d{4}-\d\d-\d\d)/;

/** What stands before a date that is given as MCP's revision, alone or in a list of such. */
const INTRODUCES_REVISION =
  /(?<!\bextension )\b(?:MCP|protocol|core)(?: (?:spec\w*|revisions?|versions?))*[ :≥>=]+(?:[\d-]{10}(?: \([^()]*\))?(?:,? (?:and|or|through|to)|[,;]) )*$/i;

/** A protocol revision that a document claims to work with. */
export interface ClaimedRevision extends Revision {
  /** Where it first does so. */
  offset: number;
}

/** From the header or, failing that, from the document's sentences about itself. The newest first. */
export function readClaims({ prose }: Document, fields: LabelledField[]): ClaimedRevision[] {
  const claims = new Map<string, ClaimedRevision>();
  const claim = (date: string, offset: number, before: string) => {
    // An extension's own releases have dates too, so one that is not known must be called MCP's.
    const isRevision = findRevision(date) || INTRODUCES_REVISION.test(before.slice(-200));
    if (isRevision && !claims.has(date)) claims.set(date, { ...revisionOf(date), offset });
  };
  for (const { revision, offset, before } of readHeaderRevisions(fields)) {
    claim(revision, offset, before);
  }
  for (const block of claims.size > 0 ? [] : prose) {
    for (const { 0: date, index } of block.text.matchAll(DATE)) {
      if (isClaimedInSentence(block, index)) {
        claim(date, block.offsetAt(index), block.text.slice(0, index));
      }
    }
  }
  return [...claims.values()].sort(newestFirst);
}

/** The dates in the header that may be protocol revisions which it claims. */
export function readHeaderRevisions(fields: LabelledField[]) {
  return fields
    .filter(({ isInHeader, label }) => isInHeader && REVISION_LABEL.test(label))
    .flatMap((field) => {
      let next = 0;
      return field.value.split(NEXT_CLAUSE).flatMap((clause) => {
        const start = next;
        next += clause.length;
        return [...clause.matchAll(DATE)]
          .filter(({ index }) => !isDisclaimed(clause.slice(Math.max(0, index - 30), index + 30)))
          .map(({ 0: revision, index }) => ({
            revision,
            field,
            offset: field.block.offsetAt(field.span.start + start + index),
            before: `${field.label} ${field.value.slice(0, start + index)}`,
          }));
      });
    })
    .filter(({ revision, field, before }) => isOfProtocol(revision, field.label, before));
}

/** A plain "Release" or "Revision" dates the document. Other labels may do so too, unless they say whose it is. */
function isOfProtocol(date: string, label: string, before: string): boolean {
  if (/\b(?:protocol|mcp)\b/i.test(label) || INTRODUCES_REVISION.test(before.slice(-200)))
    return true;
  return findRevision(date) !== undefined && !/^(?:release|revision)$/i.test(label);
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
