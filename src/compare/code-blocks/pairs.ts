import { groupBy } from "../../base/group-by.js";
import { findRewordings, likenessOf } from "../../extension/prose/rewordings.js";
import type { Word } from "../../extension/prose/words.js";
import type { SpecFile } from "../../extension/spec.js";
import type { Fence } from "../../markdown/model.js";
import { Matching } from "../matching.js";
import { pathOf } from "../requirements/match.js";
import { asWords } from "../requirements/statement-words.js";
import { tokensOf } from "./tokens.js";

export class CodeBlock {
  #tokens: string[] | undefined;
  #words: Word[] | undefined;

  constructor(
    readonly file: SpecFile,
    readonly fence: Fence,
  ) {}

  get tokens(): string[] {
    this.#tokens ??= tokensOf(this.fence);
    return this.#tokens;
  }

  get words(): Word[] {
    this.#words ??= asWords(this.tokens);
    return this.#words;
  }
}

/** A block in the old spec, in the new one, or in both. */
export interface BlockChange {
  old?: CodeBlock;
  now?: CodeBlock;
  /** The new one, if there is one. */
  block: CodeBlock;
}

export function listBlocks(files: readonly SpecFile[]): CodeBlock[] {
  return files.flatMap((file) => file.document.fences.map((fence) => new CodeBlock(file, fence)));
}

/** Each block with its successor, if it has one. */
export function pairBlocks(old: CodeBlock[], now: CodeBlock[]): BlockChange[] {
  const matching = new Matching(old, now);
  const sectionOf = ({ fence }: CodeBlock) => pathOf(fence.section);
  matching.pairBy((block) => `${sectionOf(block)}\n${block.fence.text}`);
  matching.pairBy((block) => `${sectionOf(block)}\n${block.tokens.join("\n")}`);
  matching.pairBy(({ tokens }) => tokens.join("\n"));
  matching.pair(
    findRewordings(
      matching.removed,
      matching.added,
      ({ words }) => words,
      (before, after) => {
        const isInPlace = sectionOf(before) === sectionOf(after);
        return {
          likeness: likenessOf(before.words, after.words),
          distance: isInPlace ? "sameSection" : "elsewhere",
          sharedTraits: Number(isInPlace),
        };
      },
    ),
  );
  // A block that was rewritten is still the one at its place.
  const [gone, fresh] = [matching.removed, matching.added].map((each) => groupBy(each, sectionOf));
  matching.pairBy(
    sectionOf,
    (block) => gone?.get(sectionOf(block))?.length === fresh?.get(sectionOf(block))?.length,
  );
  return [
    ...old.map((block) => {
      const successor = matching.successors.get(block);
      return { old: block, now: successor, block: successor ?? block };
    }),
    ...matching.added.map((block) => ({ now: block, block })),
  ];
}
