import { groupBy } from "../../base/group-by.js";
import { isNotificationMethod, namespaceOf } from "../../mcp/methods.js";
import { OFFICIAL_METHODS } from "../../mcp/names.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const withMethods = (last: string) =>
  ["shelves/add-row", "shelves/drop-row", last].map((name) => `## \`${name}\``).join("\n\n");

/** One of the document's own methods, at the place that defines it. */
interface OwnMethod {
  name: string;
  at: number;
  isNotification: boolean;
}

const DIFFERENCES = {
  segment: "does not have `notifications/` in the place",
  joiner: "does not join its words in the way",
  namespace: "does not spell the namespace in the way",
};

const say = defineMessages({
  odd: (name: string, trait: keyof typeof DIFFERENCES, { usual }: { usual: string }) => ({
    message: `${quote(name)} ${DIFFERENCES[trait]} that ${quote(usual)} does.`,
    hint: "Name them alike.",
  }),
});

export const methodPattern: SpecRule = {
  id: "method-pattern",
  severity: "warning",
  summary: "One method is named in another way than the document's others.",
  reason:
    "Implementers route and filter by the pattern, and write the odd name as the others lead them to expect. Compared are the place of `notifications`, the way that words are joined, and the singular or plural of the namespace.",
  source: SOURCES.messages,
  example: {
    language: "markdown",
    bad: withMethods("shelves/moveRow"),
    good: withMethods("shelves/move-row"),
  },
  *check(spec) {
    const methods = findOwnMethods(spec);
    const notifications = methods.filter(({ isNotification }) => isNotification);
    const requests = methods.filter(({ isNotification }) => !isNotification);
    const placeOfSegment = (name: string) => String(name.split("/").indexOf("notifications"));
    yield* findOddOnes(notifications, placeOfSegment, "segment");
    // MCP itself has camelCase in requests and snake_case in notifications.
    for (const kind of [requests, notifications]) yield* findOddOnes(kind, joinerOf, "joiner");
    const families = groupBy(methods, ({ name }) => namespaceOf(name).replace(/s$/, ""));
    for (const family of families.values()) {
      yield* findOddOnes(family, namespaceOf, "namespace", 1);
    }
  },
};

/** Those that a heading, a table or a type defines, or that text and examples share. */
function findOwnMethods({ methodUses, messages, keyUses }: Spec): OwnMethod[] {
  const keys = new Set(keyUses.filter(({ role }) => role !== "other").map(({ name }) => name));
  const withoutId = new Set(
    messages
      .filter(({ id, isWhole, result, error }) => isWhole && !id && !result && !error)
      .map(({ method }) => method),
  );
  return [...groupBy(methodUses, ({ name }) => name)].flatMap(([name, uses]) => {
    if (OFFICIAL_METHODS.has(name) || keys.has(name) || !name.includes("/")) return [];
    const find = (wanted: string) => uses.find(({ place }) => place === wanted);
    const use = find("definition") ?? (find("text") && find("call"));
    const isNotification = isNotificationMethod(name) || withoutId.has(name);
    return use ? { name, at: use.start, isNotification } : [];
  });
}

function joinerOf(name: string): string | undefined {
  const last = name.slice(name.lastIndexOf("/") + 1);
  return /[-_]/.exec(last)?.[0] ?? (/[a-z][A-Z]/.test(last) ? "capital" : undefined);
}

/** A method is odd if it alone has its trait, and at least `least` others share another. */
function* findOddOnes(
  methods: OwnMethod[],
  traitOf: (name: string) => string | undefined,
  trait: keyof typeof DIFFERENCES,
  least = 2,
): Iterable<Problem> {
  const groups = groupBy(methods, ({ name }) => traitOf(name));
  groups.delete(undefined);
  const [usual, ...rest] = [...groups.values()].sort((a, b) => b.length - a.length);
  if (!usual || usual.length < least) return;
  for (const [odd, another] of rest) {
    if (another) continue;
    yield { at: odd.at, message: say.odd(odd.name, trait, { usual: usual[0].name }) };
  }
}
