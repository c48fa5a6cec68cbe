import { locateIn } from "../base/positions.js";
import type { Fence } from "../markdown/model.js";
import { loadModule, type TypeScriptSchema } from "../schema/typescript/load.js";
import { declareObjects } from "../schema/typescript/messages.js";
import { Module } from "../schema/typescript/modules.js";
import { parseStatements } from "../schema/typescript/parse-statements.js";
import type { DeclarationSyntax, Snippet, Statements } from "../schema/typescript/syntax.js";
import { isCounterExample, isTypeScript } from "./document/examples.js";
import { holdsSamples, isDiscussion } from "./prose/sections.js";
import type { SpecFile } from "./spec.js";

/** Proposals mark the members that they add with `+`, and those that they remove with `-`. */
const DIFF_MARK = /^[ \t]*(?:\+\+?|--?[ \t]+[\w"'./-]+\??:[^{}\n]*$)/gm;

/** A code block in TypeScript that is neither a counter-example nor part of a discussion. */
export interface TypeScriptBlock extends Snippet {
  fence: Fence;
  readonly statements: Statements;
}

const statementsByFence = new WeakMap<Fence, Statements>();

export function listTypeScriptBlocks(
  files: readonly Pick<SpecFile, "name" | "document">[],
): TypeScriptBlock[] {
  return files.flatMap(({ name, document }) => {
    let positionOf: ReturnType<typeof locateIn> | undefined;
    return document.fences.filter(mayDefineTypes).map((fence): TypeScriptBlock => {
      return {
        file: name,
        text: fence.text.replace(DIFF_MARK, (mark) => " ".repeat(mark.length)),
        fence,
        get statements() {
          const statements = statementsByFence.get(fence) ?? parseStatements(this);
          statementsByFence.set(fence, statements);
          return statements;
        },
        locate(index) {
          positionOf ??= locateIn(document.text);
          return positionOf(fence.offsetAt(index));
        },
      };
    });
  });
}

/** This needs no parser. */
export function declaresType({ text }: TypeScriptBlock): boolean {
  return /\b(?:interface|type) [A-Z]/.test(text);
}

/** With the messages that are written as objects without a name. */
export function listDeclarations(blocks: readonly TypeScriptBlock[]): DeclarationSyntax[] {
  const named = blocks.flatMap((block) =>
    // A document exports what it shows, except for the variables of its sample code.
    block.statements.declarations.map((declaration) => ({
      ...declaration,
      isExported: !isSampleCode(block) && /^[A-Z]\w*$/.test(declaration.name),
    })),
  );
  return [...named, ...declareObjects(blocks.flatMap(({ statements }) => statements.objects))];
}

/**
 * The blocks share one scope, in which a use of an `unlinked` name is opaque. `schemaOf` gives the
 * messages and settings among the definitions.
 */
export function readTypeScriptBlocks(
  blocks: readonly TypeScriptBlock[],
  unlinked: readonly string[] = [],
): TypeScriptSchema {
  const module = new Module({
    declarations: listDeclarations(blocks),
    imports: blocks.flatMap(({ statements }) => statements.imports),
    unclosed: blocks.flatMap(({ statements }) => statements.unclosed),
  });
  for (const name of unlinked) module.unlinked.add(name);
  const text = blocks.map((block) => block.text).join("\n");
  return loadModule(module, { name: blocks[0]?.file ?? "", text });
}

/** Whether the block shows how to use or implement the extension. */
export function isSampleCode({ statements, fence }: TypeScriptBlock): boolean {
  return statements.hasCode || holdsSamples(fence.section);
}

function mayDefineTypes(fence: Fence): boolean {
  return isTypeScript(fence.language) && !isDiscussion(fence.section) && !isCounterExample(fence);
}
