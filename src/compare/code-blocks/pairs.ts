import { groupBy } from "../../base/group-by.js";
import type { SpecFile } from "../../extension/spec.js";
import type { Fence } from "../../markdown/model.js";
import { pathOf } from "../requirements/match.js";
import { tokensOf } from "./tokens.js";

/** How many blocks are tried as the successor of one, so that the time stays linear. */
const MAX_TRIES = 20;
/** The share of their tokens that two blocks have in common if one is an edit of the other. */
const MIN_LIKENESS = 0.5;

export class CodeBlock {
  #tokens: string[] | undefined;
  #vocabulary: Set<string> | undefined;

  constructor(
    readonly file: SpecFile,
    readonly fence: Fence,
  ) {}

  get tokens(): string[] {
    this.#tokens ??= tokensOf(this.fence);
    return this.#tokens;
  }

  get vocabulary(): Set<string> {
    this.#vocabulary ??= new Set(this.tokens);
    return this.#vocabulary;
  }
}

/** A block that was edited, removed or added. */
export interface BlockChange {
  old?: CodeBlock;
  now?: CodeBlock;
  /** The new one, if there is one. */
  block: CodeBlock;
}

export function listBlocks(files: readonly SpecFile[]): CodeBlock[] {
  return files.flatMap((file) => file.document.fences.map((fence) => new CodeBlock(file, fence)));
}

/** Leaves out the blocks that have only moved or have another layout, and pairs the edited ones. */
export function findBlockChanges(old: CodeBlock[], now: CodeBlock[]): BlockChange[] {
  const [removed, added] = [new Set(old), new Set(now)];
  const edited: BlockChange[] = [];
  type Choose = (block: CodeBlock, others: CodeBlock[], rivals: number) => CodeBlock | undefined;
  const pairBy = (keyOf: (block: CodeBlock) => string, choose?: Choose) => {
    if (removed.size === 0 || added.size === 0) return;
    const candidates = groupBy([...added].reverse(), keyOf);
    for (const [key, blocks] of groupBy([...removed], keyOf)) {
      const others: CodeBlock[] = candidates.get(key) ?? [];
      for (const [at, block] of blocks.entries()) {
        const successor = choose ? choose(block, others, blocks.length - at) : others.at(-1);
        if (!successor) continue;
        others.splice(others.lastIndexOf(successor), 1);
        removed.delete(block);
        added.delete(successor);
        if (choose) edited.push({ old: block, now: successor, block: successor });
      }
    }
  };
  const sectionOf = ({ fence }: CodeBlock) => pathOf(fence.section);
  pairBy((block) => `${sectionOf(block)}\n${block.fence.text}`);
  pairBy(({ fence }) => fence.text);
  pairBy(({ tokens }) => tokens.join("\n"));
  pairBy(sectionOf, mostAlike);
  pairBy(() => "", mostAlike);
  // A block that was rewritten is still the one at its place.
  pairBy(sectionOf, (_, others, rivals) => (others.length === rivals ? others.at(-1) : undefined));
  return [
    ...edited,
    ...[...removed].map((block) => ({ old: block, block })),
    ...[...added].map((block) => ({ now: block, block })),
  ];
}

/** `others` has the first block last. Of two that are as alike, the first wins. */
function mostAlike({ vocabulary }: CodeBlock, others: CodeBlock[]): CodeBlock | undefined {
  let best: CodeBlock | undefined;
  let highest = MIN_LIKENESS;
  for (const other of others.slice(-MAX_TRIES)) {
    const shared = [...vocabulary].filter((token) => other.vocabulary.has(token)).length;
    const likeness = shared / Math.max(vocabulary.size, other.vocabulary.size);
    if (likeness >= highest) [best, highest] = [other, likeness];
  }
  return best;
}
