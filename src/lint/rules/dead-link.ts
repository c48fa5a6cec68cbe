import { decodeFragment } from "../../base/decode-fragment.js";
import { splitDestination } from "../../markdown/edit/links.js";
import type { Document } from "../../markdown/model.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import type { FileRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Neighbours } from "../spec.js";

/** After a word or another bracket, it is an index, as in `rows[1][2]`. */
const UNRESOLVED = /(?<![\w\]\uFFFC])\[[^[\]]{1,200}\]\[([^[\]]{0,100})\]/g;

const NOT_A_LABEL = /^\[(?:[^a-z\uFFFC]+\]\[|\^?(?:\w-\w)+[^\]a-z]*\])/;

const say = defineMessages({
  undefinedLabel: (link: string) => ({
    message: `The link ${quote(link)} has no definition, so it is shown as text.`,
    hint: "Add a line of the form `[label]: URL`.",
  }),
  missingFile: (path: string) => ({
    message: `The link leads to ${quote(path)}, which does not exist.`,
    hint: "Correct the path, or add the file.",
  }),
  outsideRepository: (path: string) => ({
    message: `The link to ${quote(path)} leads nowhere from here.`,
    hint: "If this is a copy, lint the document in its repository to check its links.",
  }),
});

export const deadLink: FileRule = {
  id: "dead-link",
  severity: "warning",
  summary: "A link leads to a file that does not exist, or has no definition.",
  reason:
    "What the reader was sent to is often a part of the spec. Files are looked for within the project or git repository. Outside one, the document may be a copy, so missing files are only info.",
  source: SOURCES.links,
  example: {
    language: "markdown",
    bad: "See [the labels][labels].",
    good: "See [the labels][labels].\n\n[labels]: https://example.com/labels",
  },
  isPerFile: true,
  *check({ document, neighbours }) {
    yield* findUndefinedLabels(document);
    if (neighbours) yield* findMissingFiles(document, neighbours);
  },
};

function* findUndefinedLabels({ prose, text }: Document): Iterable<Problem> {
  for (const block of prose) {
    for (const { 0: whole, 1: label, index } of block.masked.matchAll(UNRESOLVED)) {
      const at = block.offsetAt(index);
      // Escaped brackets, citations such as [1][2] and character classes are meant as they stand.
      if (text[at - 1] === "\\" || NOT_A_LABEL.test(whole)) continue;
      const written = block.text.slice(index, index + whole.length);
      yield { at, cause: label || written, message: say.undefinedLabel(written) };
    }
  }
}

function* findMissingFiles(
  { text, destinations }: Document,
  { isInRepository, lacks }: Neighbours,
): Iterable<Problem> {
  for (const { start, end } of destinations) {
    const [written] = splitDestination(text.slice(start, end).replace(/^<|>$/g, ""));
    // Only the site knows what a path from its root leads to.
    if (!written || /^\/|[{}$…&]|^\.\.\.$/.test(written)) continue;
    const path = decodeFragment(written.replace(/\\(?=[^\w\s])/g, ""));
    // Sites leave out the ending of a page.
    const candidates = [path, `${path}.md`, `${path}.mdx`];
    if (!candidates.every(lacks)) continue;
    yield isInRepository
      ? { at: start, cause: path, message: say.missingFile(path) }
      : {
          at: start,
          cause: "away from its repository",
          message: say.outsideRepository(path),
          severity: "info",
        };
  }
}
