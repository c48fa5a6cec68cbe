import { locateIn } from "../base/positions.js";
import { frontMatterLength } from "../extension/document/header.js";
import type { Document } from "../markdown/model.js";
import { countWhile } from "../markdown/offset-map.js";
import type { Neighbours } from "./spec.js";

/** The files of a spec are checked as one text. Offsets in findings and edits count in that text. */

export interface SpecText {
  file?: string;
  text: string;
  neighbours?: Neighbours;
}

/** The room between two files. */
const GAP = 64;

/** An empty title, so that a file does not continue the last section of the one before it. */
const TITLE = "\n\n#\n\n";

/** The offset at which each file starts. */
export function startsOf(files: readonly Pick<SpecText, "text">[]): number[] {
  let next = 0;
  return files.map(({ text }) => {
    const start = next;
    next += text.length + GAP;
    return start;
  });
}

export function joinDocuments(documents: readonly Document[]): string {
  return documents
    .map((document, index) =>
      index === 0 ? document.text : gapAfter(documents[index - 1]) + withoutFrontMatter(document),
    )
    .join("");
}

/** It closes a fence that the file leaves open. */
function gapAfter(document: Document | undefined): string {
  const marker = document?.unclosedFence === undefined ? "" : document.fences.at(-1)?.marker;
  const room = GAP - TITLE.length;
  return `\n${marker ?? ""}`.padEnd(room).slice(0, room) + TITLE;
}

/** In the middle of a text it would be read as Markdown. Line breaks keep the offsets. */
function withoutFrontMatter(document: Document): string {
  const length = frontMatterLength(document);
  return "\n".repeat(length) + document.text.slice(length);
}

export function locateAmong(files: readonly SpecText[]) {
  const starts = startsOf(files);
  const locators = files.map(({ text }) => locateIn(text));
  return (offset: number) => {
    const index = countWhile(starts, (start) => start <= offset) - 1;
    const file = files[index]?.file;
    const position = locators[index]?.(offset - (starts[index] ?? 0)) ?? { line: 1, column: 1 };
    return { ...(file === undefined ? {} : { file }), ...position };
  };
}
