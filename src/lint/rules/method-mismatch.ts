import { fold, NearMisses } from "../../base/near-miss.js";
import type { MethodUse } from "../../extension/document/method-uses.js";
import { isNotificationMethod, namespaceOf, OFFICIAL_METHODS } from "../../mcp/names.js";
import { type Problem, quote } from "../../report/problem.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withMethod = (method: string) =>
  `## \`shelves/list\`\n\n${jsonFence(`{ "jsonrpc": "2.0", "id": 1, "method": "${method}" }`)}`;

export const methodMismatch: SpecRule = {
  id: "method-mismatch",
  severity: "error",
  summary: "A method is spelled in more than one way, or only an example has it.",
  reason:
    'Implementers copy examples. One who copies a wrong method name gets "Method not found" from everyone who followed the text.',
  source: SOURCES.messages,
  example: {
    language: "markdown",
    bad: withMethod("shelves/lists"),
    good: withMethod("shelves/list"),
  },
  *check({ methodUses, keyUses, identifier, schema }) {
    const keys = new Set([
      identifier,
      ...keyUses.filter(({ role }) => role !== "other").map(({ name }) => name),
    ]);
    const uses = methodUses.filter(({ name }) => !keys.has(name));
    const methods = indexMethods(uses, [...OFFICIAL_METHODS, ...(schema?.messages.keys() ?? [])]);
    for (const use of uses) {
      const problem =
        checkNamespace(use, methods) ?? checkSpelling(use, methods) ?? checkDescribed(use, methods);
      if (problem) yield problem;
    }
  },
};

function checkNamespace(use: MethodUse, { byLastSegment }: MethodIndex): Problem | undefined {
  // A core method is taken for an own one without its namespace only outside the core protocol.
  const mayBeBare = use.place === "call" && (use.isOutsideCore || !OFFICIAL_METHODS.has(use.name));
  const whole = byLastSegment.get(use.name);
  if (!mayBeBare || !whole) return undefined;
  return {
    at: use.start,
    message: `${quote(use.name)} looks like the method ${quote(whole)} without its namespace.`,
    hint: `Write ${quote(whole)}.`,
    severity: "warning",
  };
}

function checkSpelling(
  use: MethodUse,
  { standings, nearMisses, byStem }: MethodIndex,
): Problem | undefined {
  const own = standings.get(use.name);
  if (!own || own.isSettled || use.place === "aside") return undefined;
  const isCall = use.place === "call";
  const weightOf = (name: string) => standings.get(name)?.weight ?? 0;
  // Outside an example, `…/created` is the event that follows `…/create`.
  const isEventOf = (name: string) =>
    !isCall && use.name === `${name}d` && !isNotificationMethod(name);
  const candidates = new Set(nearMisses.of(use.name));
  const sameStem = byStem.get(stemOf(use.name));
  if (sameStem && isCall && !own.isInText) candidates.add(sameStem);
  const [meant, rival] = [...candidates].filter(
    (name) => weightOf(name) > own.weight && !isEventOf(name),
  );
  if (!meant) return undefined;
  // In the text, `…/stats` beside `…/state` may be a method that is named only once.
  const mayBeAnother =
    own.isInText && (own.weight > WEIGHTS.text || fold(meant) !== fold(use.name));
  const isCertain = !rival && !mayBeAnother && weightOf(meant) > WEIGHTS.definition;
  return {
    at: use.start,
    message: `${quote(use.name)} looks like a typo for the method ${quote(meant)}.`,
    hint: `Write ${quote(meant)}, or correct the other places if this one is right.`,
    fix: isCertain ? replace(use, meant) : undefined,
    severity: isCall ? undefined : "warning",
  };
}

function checkDescribed(
  { name, place, start }: MethodUse,
  methods: MethodIndex,
): Problem | undefined {
  const own = methods.standings.get(name);
  if (place !== "call" || own?.isSettled || own?.isInText || !name.includes("/")) return undefined;
  const sibling =
    methods.byNamespace.get(namespaceOf(name)) ?? methods.byLastSegment.get(lastSegmentOf(name));
  if (!sibling) return undefined;
  return {
    at: start,
    message: `The example uses the method ${quote(name)}, which the text never names.`,
    hint: `Use a method that MCP or the text defines, such as ${quote(sibling)}, or describe this one.`,
    severity: "warning",
  };
}

type MethodIndex = ReturnType<typeof indexMethods>;

/** Where several methods share a key, the index holds the best attested. */
function indexMethods(uses: MethodUse[], given: string[]) {
  const standings = rankMethods(uses, given);
  const known = [...standings]
    .filter(
      ([name, { weight }]) => weight > 0 && (name.includes("/") || OFFICIAL_METHODS.has(name)),
    )
    .sort(([, a], [, b]) => b.weight - a.weight)
    .map(([name]) => name);
  const documented = known.filter(
    (name) => standings.get(name)?.isInText && !OFFICIAL_METHODS.has(name),
  );
  const indexBy = (keyOf: (name: string) => string, names: string[]) =>
    new Map(names.toReversed().map((name) => [keyOf(name), name]));
  return {
    standings,
    nearMisses: new NearMisses(known),
    byNamespace: indexBy(namespaceOf, [...documented, ...OFFICIAL_METHODS]),
    byLastSegment: indexBy(lastSegmentOf, documented),
    byStem: indexBy(stemOf, known),
  };
}

interface Standing {
  /** How much speaks for this spelling. */
  weight: number;
  isInText: boolean;
  /** Text and examples agree on it, or it is known from elsewhere. */
  isSettled: boolean;
}

const WEIGHTS = { definition: 4, text: 3, call: 2, mention: 0, aside: 0 };

function rankMethods(uses: MethodUse[], given: string[]): Map<string, Standing> {
  const places = new Map<string, { kinds: Set<MethodUse["place"]>; weight: number }>();
  for (const { name, place } of uses) {
    const { kinds, weight } = places.get(name) ?? { kinds: new Set(), weight: 0 };
    places.set(name, { kinds: kinds.add(place), weight: weight + WEIGHTS[place] });
  }
  const standings = new Map<string, Standing>();
  for (const [name, { kinds, weight }] of places) {
    const isDescribed = kinds.has("definition") || kinds.has("text");
    standings.set(name, {
      weight,
      isInText: isDescribed || kinds.has("aside"),
      isSettled: isDescribed && kinds.has("call"),
    });
  }
  for (const name of given)
    standings.set(name, {
      weight: Number.MAX_SAFE_INTEGER,
      isInText: places.has(name),
      isSettled: true,
    });
  return standings;
}

function lastSegmentOf(method: string): string {
  return method.slice(method.lastIndexOf("/") + 1);
}

/** The same for a method whose `notifications` segment is missing, misspelled or misplaced. */
function stemOf(method: string): string {
  return method.replace(/(?<=^|\/)notifications?\//, "");
}
