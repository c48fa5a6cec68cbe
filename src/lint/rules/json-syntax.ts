import { type JsonNode, membersOf } from "../../extension/document/json-node.js";
import { missingComma } from "../../extension/document/loose-json.js";
import { spanAround } from "../../markdown/offset-map.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const BARE_OBJECT = /^\{[ \t]*[\r\n]{1,2}[ \t]*"[^"\r\n]{1,200}":/gm;

const say = defineMessages({
  notFenced: () => ({
    message: "This JSON is not in a code block, so it is shown as running text and not checked.",
    hint: "Put it in a code fence marked `json`.",
  }),
  repeatedName: (name: string) => ({
    message: `This object has ${quote(name)} twice.`,
    hint: "Keep one: parsers disagree on which of them counts.",
  }),
});

export const jsonSyntax: SpecRule = {
  id: "json-syntax",
  severity: "error",
  summary: "A JSON example is broken.",
  reason:
    "Examples are pasted into tests, and a bracket in the wrong place changes what they teach. Comments, trailing commas, `...`, placeholders, unions, lone members and several values in one block are all fine.",
  source: SOURCES.json,
  example: {
    language: "markdown",
    bad: jsonFence('{\n  "shelf": "spring"\n  "row": 2\n}'),
    good: jsonFence('{\n  "shelf": "spring",\n  "row": <a number>,\n  ...\n}'),
  },
  *check({ examples, document }) {
    for (const { index } of document.text.matchAll(BARE_OBJECT)) {
      if (!spanAround(document.prose, index)) continue;
      yield { at: index, cause: "no code block", message: say.notFenced(), severity: "warning" };
    }
    for (const { faults, nodes, isJson, fence } of examples) {
      yield* faults;
      if (/^(?:|http)$/.test(fence.language)) yield* findMissingCommas(nodes, document.text);
      // With comments or diff markers, a repeated name shows alternatives.
      if (!isJson || /^[+-]|(?:^|\s)\/[/*]/m.test(fence.text)) continue;
      for (const node of nodes.filter(({ isAbridged }) => !isAbridged)) {
        const names = new Set<string>();
        for (const { key } of membersOf(node)) {
          if (names.has(key.name)) {
            yield { at: key.start, message: say.repeatedName(key.name) };
          }
          names.add(key.name);
        }
      }
    }
  },
};

/** A fence that does not say it is JSON may be a sketch, so only this plain typo is reported. */
function* findMissingCommas(nodes: JsonNode[], text: string): Iterable<Problem> {
  for (const members of nodes.map(membersOf)) {
    for (const [position, { type, end }] of members.entries()) {
      const next = members[position + 1];
      if (!next || type === "placeholder" || !/^\s+"$/.test(text.slice(end, next.key.start)))
        continue;
      yield { ...missingComma(end), severity: "warning" };
    }
  }
}
