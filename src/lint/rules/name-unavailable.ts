import type { MethodUse } from "../../extension/document/method-uses.js";
import {
  around,
  introductionOf,
  isAside,
  isDiscussion,
  isForLegacy,
  lineage,
  textOf,
} from "../../extension/document/prose.js";
import type { Section } from "../../markdown/model.js";
import {
  METHODS_BY_ERA,
  TASKS_EXTENSION,
  WITHDRAWN_METHODS,
  WITHDRAWN_NAMES,
} from "../../mcp/methods.js";
import { namespaceOf, OFFICIAL_METHODS } from "../../mcp/names.js";
import { FIRST_MODERN_REVISION } from "../../mcp/revisions.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const withMethod = (method: string) =>
  `- **Protocol revisions**: 2026-07-28\n\nA client MAY watch a shelf with \`${method}\`.`;

const FOR_BOTH_ERAS = "or say that this holds for earlier revisions only";

const say = defineMessages({
  tooNew: (name: string) => ({
    message: `${quote(name)} came with revision ${FIRST_MODERN_REVISION}, which the document does not claim.`,
    hint: "Add that revision to those that the extension works with, or do without the method.",
  }),
  withdrawn: (name: string, { isOfTasks, instead }: { isOfTasks?: boolean; instead?: string }) => ({
    message: `${isOfTasks ? "The Tasks extension" : `Revision ${FIRST_MODERN_REVISION}`} has no ${quote(name)}.`,
    hint: `${instead ? `Use ${quote(instead)}` : "Do without it"}, ${FOR_BOTH_ERAS}.`,
  }),
});

export const nameUnavailable: SpecRule = {
  id: "name-unavailable",
  severity: "warning",
  summary: "The spec relies on a method, header or field that its protocol revision does not have.",
  reason:
    "Revision 2026-07-28 and the Tasks extension withdrew several names of 2025-11-25, and brought others. A spec that names no revision is read as one for the current one. A sentence or section that speaks of earlier revisions may use their names.",
  source: SOURCES.changes,
  example: {
    language: "markdown",
    bad: withMethod("resources/subscribe"),
    good: withMethod("subscriptions/listen"),
  },
  *check(spec) {
    if (spec.isRecord) return;
    const uses = spec.methodUses.filter(({ place }) => /^(?:definition|text|call)$/.test(place));
    if (spec.claims.has("legacy") && !spec.claims.has("modern")) {
      yield* findTooNew(uses);
    } else {
      yield* findWithdrawnMethods(spec, uses);
      if (!spec.claims.has("legacy")) yield* findWithdrawnNames(spec);
    }
  },
};

function* findTooNew(uses: MethodUse[]): Iterable<Problem> {
  for (const { name, start, context } of uses) {
    if (!OFFICIAL_METHODS.has(name) || METHODS_BY_ERA.legacy.has(name)) continue;
    if (context.includes(FIRST_MODERN_REVISION)) continue;
    yield { at: start, cause: name, message: say.tooNew(name) };
  }
}

function* findWithdrawnMethods(spec: Spec, uses: MethodUse[]): Iterable<Problem> {
  const named = new Set([...uses, ...spec.keyUses].map(({ name }) => name));
  const buildsOnTasks = named.has(TASKS_EXTENSION) && spec.identifier !== TASKS_EXTENSION;
  for (const { name, start, context, section } of uses) {
    // `negotiation-revision` reports the handshake, unless the spec is for 2026-07-28 alone.
    if (!WITHDRAWN_METHODS.has(name) || name === "initialize") continue;
    if (name === "notifications/initialized" && !spec.claims.has("modern")) continue;
    if (isExempt(name, context, section)) continue;
    const instead = WITHDRAWN_METHODS.get(name);
    const isOfTasks = namespaceOf(name) === "tasks" && named.has(TASKS_EXTENSION);
    // A spec for both eras rightly names the old beside the new.
    const coversBoth = instead ? named.has(instead) : spec.claims.has("legacy");
    const mayCoverBoth = spec.claims.has("legacy") || (spec.claims.size === 0 && !isOfTasks);
    if (coversBoth && mayCoverBoth && !(isOfTasks && buildsOnTasks)) continue;
    yield { at: start, cause: name, message: say.withdrawn(name, { isOfTasks, instead }) };
  }
}

function* findWithdrawnNames({ document, keyUses, claims }: Spec): Iterable<Problem> {
  // Without a claim, a bare `ping` may belong to another protocol, as it does in MCP Apps.
  const withdrawn = [...WITHDRAWN_NAMES, ...(claims.has("modern") ? ["ping"] : [])];
  const names = new Map(withdrawn.map((name) => [name.toLowerCase(), name]));
  const describe = (name: string, at: number) => ({
    at,
    cause: name,
    message: say.withdrawn(name, {}),
  });
  for (const { name, start, example } of keyUses) {
    if (!example || !withdrawn.includes(name) || isDiscussion(example.fence.section)) continue;
    if (!isExempt(name, introductionOf(example.fence), example.fence.section))
      yield describe(name, start);
  }
  for (const block of document.prose) {
    for (const span of block.codeSpans) {
      const name = names.get(textOf(block, span).toLowerCase());
      if (!name || isAside(block, span)) continue;
      const { before, after } = around(block, span);
      const sentence = before + name + after;
      if (isExempt(name, sentence, block.section)) continue;
      yield describe(name, block.offsetAt(span.start));
    }
  }
}

function isExempt(name: string, sentence: string, section: Section): boolean {
  return (
    isForLegacy(sentence, section) ||
    lineage(section).some(({ title }) => /backwards? compat/i.test(title)) ||
    isDisclaimed(name, sentence)
  );
}

/** As in "does not define `a/b` or `a/c`" and "`a/b` was removed". */
function isDisclaimed(name: string, sentence: string): boolean {
  const before = sentence.slice(0, Math.max(0, sentence.indexOf(name))).slice(-120);
  return (
    /\b(?:not|no|never|without|omits|NOT (?:use|rely|depend|add))(?: \w+){0,4} (?:\S+\/\S+ (?:or |and )?)*$/.test(
      before,
    ) || /\b(?:remove[sd]|withdrawn|drop(?:s|ped))\b/.test(sentence)
  );
}
