import { membersOf } from "../lint/json-node.js";
import { jsonFence, quote, type SpecRule } from "../lint/rule.js";
import { SOURCES } from "../lint/sources.js";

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
  *check({ examples }) {
    for (const { faults, nodes, isJson, fence } of examples) {
      yield* faults;
      // With comments or diff markers, a repeated name shows alternatives.
      if (!isJson || /^[+-]|(?:^|\s)\/[/*]/m.test(fence.text)) continue;
      for (const node of nodes.filter(({ isAbridged }) => !isAbridged)) {
        const names = new Set<string>();
        for (const { key } of membersOf(node)) {
          if (names.has(key.name)) {
            yield {
              at: key.start,
              message: `This object has ${quote(key.name)} twice.`,
              hint: "Keep one: parsers disagree on which of them counts.",
            };
          }
          names.add(key.name);
        }
      }
    }
  },
};
