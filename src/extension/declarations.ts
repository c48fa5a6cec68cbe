import { locateIn } from "../base/positions.js";
import type { Fence } from "../markdown/model.js";
import { loadModule, type TypeScriptSchema } from "../schema/typescript/load.js";
import { declareObjects } from "../schema/typescript/messages.js";
import { Module } from "../schema/typescript/modules.js";
import { parseStatements } from "../schema/typescript/parse-statements.js";
import type { Snippet } from "../schema/typescript/syntax.js";
import type { SpecFile } from "./spec.js";

/** A code block in TypeScript that is part of what a spec defines. */
export interface TypeScriptBlock extends Snippet {
  fence: Fence;
}

export function listTypeScriptBlocks(files: readonly SpecFile[]): TypeScriptBlock[] {
  return files.flatMap(({ name, document }) => {
    let positionOf: ReturnType<typeof locateIn> | undefined;
    return document.fences.filter(definesTypes).map((fence) => ({
      file: name,
      text: fence.text,
      fence,
      locate(index) {
        positionOf ??= locateIn(document.text);
        return positionOf(fence.offsetAt(index));
      },
    }));
  });
}

/** The blocks share one scope. `schemaOf` gives the messages and settings among the definitions. */
export function readTypeScriptBlocks(blocks: readonly TypeScriptBlock[]): TypeScriptSchema {
  const parsed = blocks.map(parseStatements);
  const module = new Module({
    declarations: [
      ...parsed.flatMap(({ declarations }) => declarations),
      ...declareObjects(parsed.flatMap(({ objects }) => objects)),
    ],
    imports: parsed.flatMap(({ imports }) => imports),
    objects: [],
    unclosed: parsed.flatMap(({ unclosed }) => unclosed),
  });
  const text = blocks.map((block) => block.text).join("\n");
  return loadModule(module, { name: blocks[0]?.file ?? "", text });
}

function definesTypes({ language }: Fence): boolean {
  return language === "ts" || language === "typescript";
}
