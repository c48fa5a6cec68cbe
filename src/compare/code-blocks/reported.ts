import { groupBy } from "../../base/group-by.js";
import { lineage } from "../../extension/prose/sections.js";
import { codeOf } from "../../extension/requirements/code.js";
import { namesIn } from "../../extension/requirements/mentions.js";
import {
  listDeclarations,
  listTypeScriptBlocks,
  type TypeScriptBlock,
} from "../../extension/typescript-blocks.js";
import type { Fence } from "../../markdown/model.js";
import type { FindingData } from "../../report/finding.js";
import type { Cause } from "../requirements/causes.js";
import type { SpecEdition } from "../requirements/edition.js";
import { missingFrom } from "../sequences.js";
import type { BlockChange, CodeBlock } from "./pairs.js";
import { areSameTokens, isInComment, tokensOf } from "./tokens.js";

/** What the other parts of the comparison have found. */
export interface OtherResults {
  causes: readonly Cause[];
  /** Those about TypeScript declarations. */
  declared: readonly FindingData[];
  findings: readonly FindingData[];
}

/** Tells which changes of code blocks another finding shows, so that one edit is one finding. */
export class ReportedBlocks {
  /** Fences, and sections that came or went whole. */
  private readonly reported: Set<object | undefined>;
  private readonly lostNames: Set<string>;
  private readonly typeScript: Map<Fence, TypeScriptBlock>;
  private readonly declaredByFile: Map<string | undefined, FindingData[]>;
  private readonly removedTypes: Set<string | undefined>;

  constructor(old: SpecEdition, now: SpecEdition, { causes, declared }: OtherResults) {
    const statements = causes
      .flatMap(({ changes }) => changes)
      .flatMap((change) => [change.old ?? [], change.now ?? []].flat());
    this.reported = new Set([
      ...causes.map(({ section }) => section),
      ...statements.map(({ sentence }) => sentence),
    ]);
    this.lostNames = new Set(causes.flatMap(({ names }) => names.map(({ name }) => name)));
    this.typeScript = new Map(
      listTypeScriptBlocks([...old.files, ...now.files]).map((block) => [block.fence, block]),
    );
    this.declaredByFile = groupBy(declared, ({ file }) => file);
    this.removedTypes = new Set(
      declared.flatMap(({ rule, definition }) => (rule === "definition-removed" ? definition : [])),
    );
  }

  has(change: BlockChange): boolean {
    const { old, now, block } = change;
    if (this.hasBlock(change)) return true;
    if (this.isOfTypesAlone(change) && this.hasTypeFinding(change)) return true;
    if (old && now) return this.onlyReplacesLostNames(old, now);
    return lineage(block.fence.section).some((section) => this.reported.has(section));
  }

  /** Whether the block is part of a statement that has a finding. */
  hasBlock({ old, now }: BlockChange): boolean {
    return [old, now].some((each) => each && this.reported.has(each.fence));
  }

  /** Whether the comparison of types has judged all that changed, and could have found no break. */
  isCompatibleType(change: BlockChange): boolean {
    const { old, now } = change;
    const lost = old && now ? missingFrom(old.tokens, now.tokens) : [];
    const isCompared = (block?: CodeBlock) =>
      !block || this.typeScript.get(block.fence)?.statements.hasCode === false;
    return isCompared(old) && isCompared(now) && !lost.some(isInComment) && hasSameCode(change);
  }

  private isOfTypesAlone(change: BlockChange): boolean {
    const blocks = [change.old ?? [], change.now ?? []]
      .flat()
      .map(({ fence }) => this.typeScript.get(fence));
    return blocks.every((each) => each && (!each.statements.hasCode || hasSameCode(change)));
  }

  private hasTypeFinding({ old, now }: BlockChange): boolean {
    const [before, after] = [old, now].map((each) => each && this.typeScript.get(each.fence));
    const declarations = before ? listDeclarations([before]) : [];
    if (declarations.some(({ name }) => this.removedTypes.has(name))) return true;
    if (!after) return false;
    const [first, last] = [after.locate(0).line, after.locate(after.text.length - 1).line];
    const inFile = this.declaredByFile.get(after.file) ?? [];
    return inFile.some(({ line = 0 }) => first <= line && line <= last);
  }

  private onlyReplacesLostNames(old: CodeBlock, now: CodeBlock): boolean {
    const isLost = (token: string) => namesIn(token).some((name) => this.lostNames.has(name));
    return (
      old.tokens.length === now.tokens.length &&
      old.tokens.every((token, at) => token === now.tokens[at] || isLost(token))
    );
  }
}

/** Whether all is the same outside comments and TypeScript's declarations. */
function hasSameCode({ old, now }: BlockChange): boolean {
  const codeIn = (block?: CodeBlock) =>
    block ? tokensOf({ language: block.fence.language, text: codeOf(block.fence) }) : [];
  return areSameTokens(codeIn(old), codeIn(now));
}
