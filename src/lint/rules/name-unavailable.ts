import type { MethodUse } from "../../extension/document/method-uses.js";
import { isAside } from "../../extension/prose/asides.js";
import { introductionOf, textOf } from "../../extension/prose/blocks.js";
import { speaksOfRevision } from "../../extension/prose/revision-mentions.js";
import { isDiscussion, lineage } from "../../extension/prose/sections.js";
import { around } from "../../extension/prose/sentences.js";
import type { Section } from "../../markdown/model.js";
import { namespaceOf, TASKS_EXTENSION } from "../../mcp/methods.js";
import { NEWEST_REVISION, REVISIONS } from "../../mcp/revisions/index.js";
import { type Revision, revisionName } from "../../mcp/revisions/revision.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const withMethod = (method: string) =>
  `- **Protocol revisions**: ${NEWEST_REVISION.date}\n\nA client MAY watch a shelf with \`${method}\`.`;

interface Withdrawal {
  revision: string;
  isOfTasks?: boolean;
  instead?: string;
}

const say = defineMessages({
  tooNew: (name: string, { revision }: { revision: string }) => ({
    message: `${quote(name)} came with revision ${revision}, which the document does not claim.`,
    hint: "Add that revision to those that the extension works with, or do without the method.",
  }),
  withdrawn: (name: string, { revision, isOfTasks, instead }: Withdrawal) => ({
    message: `${isOfTasks ? "The Tasks extension" : `Revision ${revision}`} has no ${quote(name)}.`,
    hint: `${instead ? `Use ${quote(instead)}` : "Do without it"}, or say that this holds for earlier revisions only.`,
  }),
});

export const nameUnavailable: SpecRule = {
  id: "name-unavailable",
  severity: "warning",
  summary: "The spec relies on a method, header or field that its protocol revision does not have.",
  reason:
    "Protocol revisions and the Tasks extension withdraw names, and bring others. A spec that names no revision is read as one for the newest. A sentence or section that speaks of earlier revisions may use their names.",
  source: SOURCES.changes,
  example: {
    language: "markdown",
    bad: withMethod("resources/subscribe"),
    good: withMethod("subscriptions/listen"),
  },
  *check(spec) {
    if (spec.isRecord) return;
    const uses = spec.methodUses.filter(({ place }) => /^(?:definition|text|call)$/.test(place));
    yield* findTooNew(spec, uses);
    yield* findWithdrawnMethods(spec, uses);
    yield* findWithdrawnNames(spec);
  },
};

function* findTooNew({ claims }: Spec, uses: MethodUse[]): Iterable<Problem> {
  const [newest] = claims;
  for (const { name, start, context } of newest && !newest.readAs ? uses : []) {
    const first = REVISIONS.findLast(({ methods }) => methods.has(name));
    if (!first || claims.some(({ date }) => date >= first.date) || context.includes(first.date))
      continue;
    yield { at: start, cause: name, message: say.tooNew(name, { revision: first.date }) };
  }
}

function isWithdrawnIn({ withdrawnMethods, withdrawnNames }: Revision, name: string): boolean {
  return withdrawnMethods.has(name) || withdrawnNames.includes(name);
}

/** The first of the revisions that a spec is for which has withdrawn a name. */
function firstWithout(name: string, spec: Spec): Revision | undefined {
  return spec.possibleRevisions.findLast((each) => isWithdrawnIn(each, name));
}

function* findWithdrawnMethods(spec: Spec, uses: MethodUse[]): Iterable<Problem> {
  const { claims } = spec;
  const named = new Set([...uses, ...spec.keyUses].map(({ name }) => name));
  const buildsOnTasks = named.has(TASKS_EXTENSION) && spec.identifier !== TASKS_EXTENSION;
  for (const { name, start, context, section } of uses) {
    const without = firstWithout(name, spec);
    // `negotiation-revision` reports the handshake, and its second half too where nothing is claimed.
    if (!without || name === "initialize") continue;
    if (name === "notifications/initialized" && claims.length === 0) continue;
    if (isExempt(name, context, section)) continue;
    const instead = without.withdrawnMethods.get(name);
    const isOfTasks = namespaceOf(name) === "tasks" && named.has(TASKS_EXTENSION);
    // A spec for revisions with and without it rightly names the old beside the new.
    const isClaimed = claims.some(({ methods }) => methods.has(name));
    const coversBoth = instead ? named.has(instead) : isClaimed;
    const mayCoverBoth = isClaimed || (claims.length === 0 && !isOfTasks);
    if (coversBoth && mayCoverBoth && !(isOfTasks && buildsOnTasks)) continue;
    const revision = revisionName(without);
    yield {
      at: start,
      cause: name,
      message: say.withdrawn(name, { revision, isOfTasks, instead }),
    };
  }
}

function* findWithdrawnNames(spec: Spec): Iterable<Problem> {
  const { document, keyUses, claims } = spec;
  // Without a claim, a bare `ping` may belong to another protocol, as it does in MCP Apps.
  const bareMethods = [...(claims[0]?.withdrawnMethods.keys() ?? [])].filter(
    (method) => !method.includes("/") && method !== "initialize",
  );
  const withdrawn = [...NEWEST_REVISION.withdrawnNames, ...bareMethods].filter((name) =>
    claims.every((revision) => isWithdrawnIn(revision, name)),
  );
  const names = new Map(withdrawn.map((name) => [name.toLowerCase(), name]));
  const describe = (name: string, at: number) => ({
    at,
    cause: name,
    message: say.withdrawn(name, {
      revision: revisionName(firstWithout(name, spec) ?? NEWEST_REVISION),
    }),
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
    speaksOfRevision(sentence, section, (revision) => !isWithdrawnIn(revision, name)) ||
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
