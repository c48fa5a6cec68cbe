import { isNotificationMethod, namespaceOf, OFFICIAL_METHODS } from "../../mcp/names.js";
import type { MethodUse } from "../lint/method-uses.js";
import { NearMisses } from "../lint/near-miss.js";
import { jsonFence, quote, replace, type SpecRule } from "../lint/rule.js";
import { SOURCES } from "../lint/sources.js";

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
    const standings = rankMethods(uses, [...OFFICIAL_METHODS, ...(schema?.methods.keys() ?? [])]);
    const known = [...standings]
      .filter(
        ([name, { weight }]) => weight > 0 && (name.includes("/") || OFFICIAL_METHODS.has(name)),
      )
      .sort((a, b) => b[1].weight - a[1].weight);
    const nearMisses = new NearMisses(known.map(([name]) => name));
    const documented = known
      .filter(([name, { isInText }]) => isInText && !OFFICIAL_METHODS.has(name))
      .map(([name]) => name);
    const byNamespace = new Map(
      [...OFFICIAL_METHODS, ...documented.toReversed()].map((name) => [namespaceOf(name), name]),
    );
    const byLastSegment = new Map(documented.map((name) => [lastSegmentOf(name), name]));
    const byStem = new Map(
      known.map(([name]) => [stemOf(name), name]).reverse() as Array<[string, string]>,
    );

    for (const use of uses) {
      const own = standings.get(use.name);
      // A core method is taken for an own one without its namespace only outside the core protocol.
      const isBare = use.place === "call" && (use.isOutsideCore || !OFFICIAL_METHODS.has(use.name));
      const whole = isBare ? byLastSegment.get(use.name) : undefined;
      if (whole) {
        yield {
          at: use.start,
          message: `${quote(use.name)} looks like the method ${quote(whole)} without its namespace.`,
          hint: `Write ${quote(whole)}.`,
          severity: "warning",
        };
        continue;
      }
      if (!own || own.isSettled || use.place === "aside") continue;
      // Outside an example, `…/created` is the event that follows `…/create`.
      const isEventOf = (name: string) =>
        use.place !== "call" && use.name === `${name}d` && !isNotificationMethod(name);
      const isStronger = (name: string) =>
        (standings.get(name)?.weight ?? 0) > own.weight && !isEventOf(name);
      const sameStem =
        use.place === "call" && !own.isInText ? byStem.get(stemOf(use.name)) : undefined;
      const [meant, rival] = [
        ...new Set([...nearMisses.of(use.name), ...(sameStem ? [sameStem] : [])]),
      ].filter(isStronger);
      const sibling =
        byNamespace.get(namespaceOf(use.name)) ?? byLastSegment.get(lastSegmentOf(use.name));
      if (meant) {
        // Certain where the other spelling stands in several places, and this one is never defined.
        const isCertain =
          !rival &&
          (standings.get(meant)?.weight ?? 0) > WEIGHTS.definition &&
          (!own.isInText || own.weight <= WEIGHTS.text);
        yield {
          at: use.start,
          message: `${quote(use.name)} looks like a slip for the method ${quote(meant)}.`,
          hint: `Write ${quote(meant)}, or correct the other places if this one is right.`,
          fix: isCertain ? replace(use, meant) : undefined,
          severity: use.place === "call" ? undefined : "warning",
        };
      } else if (use.place === "call" && !own.isInText && sibling && use.name.includes("/")) {
        yield {
          at: use.start,
          message: `The example uses the method ${quote(use.name)}, which the text never names.`,
          hint: `Use a method that MCP or the text defines, such as ${quote(sibling)}, or describe this one.`,
          severity: "warning",
        };
      }
    }
  },
};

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
