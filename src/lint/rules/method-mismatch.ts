import { groupBy } from "../../base/group-by.js";
import { fold, NearMisses } from "../../base/near-miss.js";
import type { MethodUse } from "../../extension/document/method-uses.js";
import { showsWhatIsRefused } from "../../extension/prose/asides.js";
import { hasKeyword } from "../../extension/prose/keywords.js";
import {
  APPS_EXTENSION,
  APPS_METHODS,
  isNotificationMethod,
  namespaceOf,
} from "../../mcp/methods.js";
import { OFFICIAL_METHODS } from "../../mcp/names.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withMethod = (method: string) =>
  `## \`shelves/list\`\n\n${jsonFence(`{ "jsonrpc": "2.0", "id": 1, "method": "${method}" }`)}`;

/** Otherwise `resources/icons` may be a folder. */
const USES_METHOD =
  /\b(?:call|sen[dt]|request|respon|result|method|notif|poll|invok|emit|receiv|return|answer|via\b|us(?:e|ing))/i;

const SAYS_NOTIFICATION = /\bnotifications?\b(?!\/)/;

const say = defineMessages({
  lacksNamespace: (name: string, { whole }: { whole: string }) => ({
    message: `${quote(name)} looks like the method ${quote(whole)} without its namespace.`,
    hint: `Write ${quote(whole)}.`,
  }),
  misspelled: (name: string, { meant }: { meant: string }) => ({
    message: `${quote(name)} looks like a typo for the method ${quote(meant)}.`,
    hint: `Write ${quote(meant)}, or correct the other places if this one is right.`,
  }),
  undescribed: (name: string, { sibling }: { sibling: string }) => ({
    message: `The example uses the method ${quote(name)}, which the text never names.`,
    hint: `Use a method that MCP or the text defines, such as ${quote(sibling)}, or describe this one.`,
  }),
  notDefined: (name: string, { sibling }: { sibling: string }) => ({
    message: `A requirement uses the method ${quote(name)}, which the document does not define.`,
    hint: `Use one that it defines, such as ${quote(sibling)}, or define this one.`,
  }),
  unknown: (name: string, { sibling }: { sibling: string }) => ({
    message: `MCP has no method ${quote(name)}, and the document does not define it.`,
    hint: `Define it, or use the method that MCP has for this. Its namespace has ${quote(sibling)}, for example.`,
  }),
});

export const methodMismatch: SpecRule = {
  id: "method-mismatch",
  severity: "error",
  summary: "A method is spelled in more than one way, or nothing defines it.",
  reason:
    'Implementers copy examples. One who copies a wrong method name gets "Method not found" from everyone who followed the text.',
  source: SOURCES.messages,
  example: {
    language: "markdown",
    bad: withMethod("shelves/lists"),
    good: withMethod("shelves/list"),
  },
  *check({ methodUses, keyUses, identifier, schema, isRecord }) {
    const keys = new Set([
      identifier,
      "ui/resourceUri",
      ...keyUses.filter(({ role }) => role !== "other").map(({ name }) => name),
    ]);
    const uses = methodUses.filter(({ name }) => !keys.has(name));
    const buildsOnApps =
      identifier !== APPS_EXTENSION && keyUses.some(({ name }) => name === APPS_EXTENSION);
    const inherited = [...OFFICIAL_METHODS, ...(buildsOnApps ? APPS_METHODS : [])];
    const methods = indexMethods(uses, [...inherited, ...(schema?.messages.keys() ?? [])]);
    for (const use of uses) {
      const problem =
        checkNamespace(use, methods) ??
        checkSpelling(use, methods) ??
        checkDescribed(use, methods) ??
        (isRecord ? undefined : checkExists(use, methods, inherited)) ??
        checkDefined(use, methods);
      if (problem) yield { ...problem, cause: use.name };
    }
  },
};

function checkNamespace(use: MethodUse, { byLastSegment }: MethodIndex): Problem | undefined {
  // A core method is taken for an own one without its namespace only outside the core protocol.
  const isOwn = use.name === "initialize" ? use.protocol !== "core" : use.protocol === "other";
  const mayBeBare = use.place === "call" && (isOwn || !OFFICIAL_METHODS.has(use.name));
  const whole = byLastSegment.get(use.name);
  if (!mayBeBare || !whole) return undefined;
  return { at: use.start, message: say.lacksNamespace(use.name, { whole }), severity: "warning" };
}

function checkSpelling(
  use: MethodUse,
  { spellings, nearMisses, bySegments }: MethodIndex,
): Problem | undefined {
  const own = spellings.get(use.name);
  if (!own || use.place === "aside" || OFFICIAL_METHODS.has(use.name)) return undefined;
  const isCall = use.place === "call";
  const weightOf = (name: string) => spellings.get(name)?.weight ?? 0;
  // Outside an example, `…/created` is the event that follows `…/create`.
  const isEventOf = (name: string) =>
    !isCall && use.name === `${name}d` && !isNotificationMethod(name);
  const candidates = new Set(nearMisses.of(use.name));
  const reordered = bySegments.get(segmentsOf(use.name));
  const isSwapped = reordered?.length === use.name.length && OFFICIAL_METHODS.has(reordered);
  // In passing, "a `tools/list_changed` notification" is clear enough.
  const isBinding = isCall ? !own.isInText : hasKeyword(use.context) && use.place === "text";
  const isShorthand =
    !isCall && spellings.get(reordered ?? "")?.isInText && SAYS_NOTIFICATION.test(use.context);
  if (reordered && (isSwapped || (isBinding && !isShorthand))) candidates.add(reordered);
  const [meant, rival] = [...candidates].filter(
    (name) =>
      weightOf(name) > own.weight &&
      !isEventOf(name) &&
      // Text and examples may agree on one of MCP's names with its segments in the wrong order.
      (!own.isSettled || (name === reordered && isSwapped)),
  );
  if (!meant) return undefined;
  const differsInForm = fold(meant) === fold(use.name);
  if (differsInForm && showsWhatIsRefused(use.context)) return undefined;
  const isCertain =
    use.isFixable && !rival && !own.isInText && weightOf(meant) > WEIGHTS.definition;
  return {
    at: use.start,
    message: say.misspelled(use.name, { meant }),
    fix: isCertain ? replace(use, meant) : undefined,
    severity: isCall && !own.isSettled ? undefined : "warning",
  };
}

function checkDescribed(
  { name, place, start, context }: MethodUse,
  methods: MethodIndex,
): Problem | undefined {
  const own = methods.spellings.get(name);
  if (place !== "call" || own?.isSettled || own?.isInText || !name.includes("/")) return undefined;
  const sibling =
    methods.byFamily.get(familyOf(name)) ?? methods.byLastSegment.get(lastSegmentOf(name));
  if (!sibling) return undefined;
  // A requirement that leads into the example defines it, unless a described method lacks one.
  const isBesideOwn = !OFFICIAL_METHODS.has(sibling) && methods.spellings.get(sibling)?.isSettled;
  const isIntroduced = hasKeyword(context) && !context.includes("/");
  if (isIntroduced && (isBesideOwn || isNotificationMethod(name))) return undefined;
  return { at: start, message: say.undescribed(name, { sibling }), severity: "warning" };
}

/** A name in a namespace of MCP's, which the text uses as a method, but which nothing defines. */
function checkExists(
  { name, place, start, context }: MethodUse,
  { introduced, bySegments }: MethodIndex,
  inherited: string[],
): Problem | undefined {
  if (place !== "text" || introduced.has(name) || !USES_METHOD.test(context)) return undefined;
  const reordered = bySegments.get(segmentsOf(name));
  if (reordered !== name && SAYS_NOTIFICATION.test(context)) return undefined;
  const family = inherited.filter((known) => familyOf(known) === familyOf(name));
  const overlaps = (known: string) => known.startsWith(`${name}/`) || name.startsWith(`${known}/`);
  if (!family[0] || family.some(overlaps)) return undefined;
  return { at: start, message: say.unknown(name, { sibling: family[0] }), severity: "warning" };
}

/** A name that one requirement alone has, beside methods that have a definition and an example. */
function checkDefined(
  { name, place, start, context }: MethodUse,
  { introduced, spellings, bySegments, definedByNamespace }: MethodIndex,
): Problem | undefined {
  const isAlone = place === "text" && spellings.get(name)?.weight === WEIGHTS.text;
  if (!isAlone || introduced.has(name)) return undefined;
  // `checkSpelling` judges another form of a known name.
  if (bySegments.get(segmentsOf(name)) !== name) return undefined;
  const siblings = definedByNamespace.get(namespaceOf(name));
  const overlaps = (known: string) => known.startsWith(`${name}/`) || known.endsWith(`/${name}`);
  if (!siblings || siblings.some(overlaps) || !hasKeyword(context)) return undefined;
  return {
    at: start,
    message: say.notDefined(name, { sibling: siblings[0] }),
    severity: "warning",
  };
}

type MethodIndex = ReturnType<typeof indexMethods>;

/** Where several methods share a key, the index holds the best attested. */
function indexMethods(uses: MethodUse[], given: string[]) {
  const spellings = rankMethods(uses, given);
  const known = [...spellings]
    .filter(
      ([name, { weight }]) => weight > 0 && (name.includes("/") || OFFICIAL_METHODS.has(name)),
    )
    .sort(([, a], [, b]) => b.weight - a.weight)
    .map(([name]) => name);
  const documented = known.filter(
    (name) => spellings.get(name)?.isInText && !OFFICIAL_METHODS.has(name),
  );
  const namesAt = (wanted: MethodUse["place"]) =>
    new Set(uses.filter(({ place }) => place === wanted).map(({ name }) => name));
  const [called, titled] = [namesAt("call"), namesAt("definition")];
  const defined = documented.filter((name) => called.has(name) && titled.has(name));
  const indexBy = (keyOf: (name: string) => string, names: string[]) =>
    new Map(names.toReversed().map((name) => [keyOf(name), name]));
  return {
    spellings,
    introduced: new Set([...given, ...uses.filter(introduces).map(({ name }) => name)]),
    nearMisses: new NearMisses(known),
    byFamily: indexBy(familyOf, [...documented, ...OFFICIAL_METHODS]),
    byLastSegment: indexBy(lastSegmentOf, documented),
    definedByNamespace: groupBy(defined, namespaceOf),
    bySegments: indexBy(segmentsOf, known),
  };
}

function introduces({ place, context }: MethodUse): boolean {
  return (
    place === "definition" ||
    place === "call" ||
    /\b(?:new|adds?|added|introduc|defin|propos|e\.g\.|such as|not?\b)/i.test(context)
  );
}

interface Spelling {
  /** How much speaks for this spelling. */
  weight: number;
  isInText: boolean;
  /** Text and examples agree on it, or it is known from elsewhere. */
  isSettled: boolean;
}

const WEIGHTS = { definition: 4, text: 3, call: 2, mention: 0, aside: 0 };

function rankMethods(uses: MethodUse[], given: string[]): Map<string, Spelling> {
  const places = new Map<string, { kinds: Set<MethodUse["place"]>; weight: number }>();
  for (const { name, place } of uses) {
    const { kinds, weight } = places.get(name) ?? { kinds: new Set(), weight: 0 };
    places.set(name, { kinds: kinds.add(place), weight: weight + WEIGHTS[place] });
  }
  const spellings = new Map<string, Spelling>();
  for (const [name, { kinds, weight }] of places) {
    const isDescribed = kinds.has("definition") || kinds.has("text");
    spellings.set(name, {
      weight,
      isInText: isDescribed || kinds.has("aside"),
      isSettled: isDescribed && kinds.has("call"),
    });
  }
  for (const name of given)
    spellings.set(name, {
      weight: Number.MAX_SAFE_INTEGER,
      isInText: places.has(name),
      isSettled: true,
    });
  return spellings;
}

function lastSegmentOf(method: string): string {
  return method.slice(method.lastIndexOf("/") + 1);
}

/** The same for the requests of a namespace, and the same for its notifications. */
function familyOf(method: string): string {
  return `${namespaceOf(method)} ${isNotificationMethod(method)}`;
}

/** The same whatever the order of the segments, and with or without `notifications`. */
function segmentsOf(method: string): string {
  return method
    .split("/")
    .filter((segment) => !/^notifications?$/.test(segment))
    .sort()
    .join("/");
}
