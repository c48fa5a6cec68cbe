import { NearMisses } from "../../base/near-miss.js";
import type { Document } from "../../markdown/model.js";
import { textOf } from "../prose/blocks.js";
import type { SpecFile } from "../spec.js";
import { fieldNameIn } from "./field-tables.js";

export function readDocumentedWords({ document, proseText }: SpecFile): Set<string> {
  const text = [proseText, ...typeDeclarationsIn(document)].join("\n");
  return new Set([...(text.match(/[\w$]+/g) ?? []), ...(text.match(/[\w$-]+/g) ?? [])]);
}

export function readDocumentedFields({ document, fieldTables }: SpecFile): NearMisses {
  const inCode = document.prose.flatMap((block) =>
    block.codeSpans.flatMap((span) => fieldNameIn(textOf(block, span)) ?? []),
  );
  return new NearMisses([...fieldTables.flatMap(({ fields }) => [...fields.keys()]), ...inCode]);
}

export function readTypeMembers({ document }: SpecFile): Set<string> {
  return new Set(
    typeDeclarationsIn(document)
      // A message has `properties` only within a tool's own schema.
      .filter((text) => !text.includes('"jsonrpc":'))
      .flatMap((text) => text.match(/(?<![\w$])[\w$]+(?="?\??:)/g) ?? []),
  );
}

function typeDeclarationsIn({ fences }: Document): string[] {
  return fences
    .map(({ text }) => text)
    .filter((text) => /\b(?:interface|type|class) \w|"properties"/.test(text));
}
