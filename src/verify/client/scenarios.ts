import type { JsonObject } from "../../base/json.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { asObject } from "../../schema/example.js";
import type { Behavior, Reply } from "../mock/replies.js";
import type { ClientRequest, Samples, ServerData } from "../mock/samples.js";
import type { MockScript } from "../mock/server.js";
import { UNKNOWN_REVISION } from "../values.js";
import { UNKNOWN_METHOD_ERROR } from "../wire/message.js";

/** What the mock does for one run of the client, and what the client is asked to do. */
export interface Scenario extends MockScript {
  name: string;
  calls: ClientRequest[];
  /** In place of the usual ones. */
  notifications?: ClientRequest[];
}

/** Enough to tell a client that follows the list of calls from one with a routine of its own. */
const PLAIN_REPEATS = 3;

/**
 * Each method meets the behaviors that concern it, one request after another, so a client that
 * ignores the list of calls still meets the first. A last tool call shows whether it went on.
 */
export function scenarioOf(
  samples: Samples,
  revision: Revision,
  { name, declaration }: Pick<Scenario, "name" | "declaration">,
  behaviors: Behavior[],
): Scenario {
  const otherwise: Behavior = behaviors.includes("no-data") ? "no-data" : "correct";
  const calls = samples.calls.filter(
    ({ method }) => !CORE_REQUESTS.has(method) || revision.methods.has(method),
  );
  const turns = new Map(calls.map(({ method }) => [method, turnsOf(samples, method, behaviors)]));
  const rounds = Math.max(...[...turns.values()].map(({ length }) => length));
  const asked = Array.from({ length: rounds }, (_, round) =>
    calls.filter(({ method }) => turns.get(method)?.[round]),
  );
  return {
    name,
    declaration,
    calls: [...asked.flat(), ...calls.slice(0, 1)],
    reply({ method, declaration: clientSettings }) {
      const turn = turns.get(method)?.shift() ?? { behavior: otherwise };
      return replyOf(samples, method, clientSettings !== undefined, turn);
    },
  };
}

/** How the mock treats one request. */
interface Turn {
  behavior: Behavior;
  /** The one thing that it changes, so that a failure names it. Undefined for all that it affects. */
  only?: ServerData;
  /** Which of the invalid values, or of the errors, it sends. */
  variant?: number;
}

function turnsOf({ data }: Samples, method: string, behaviors: Behavior[]): Turn[] {
  return behaviors.flatMap((behavior): Turn[] => {
    if (["correct", "no-data", "unknown-fields"].includes(behavior)) {
      return Array.from({ length: PLAIN_REPEATS }, () => ({ behavior }));
    }
    return data
      .filter((source) => source.carriers.includes(method) && affects(behavior, source))
      .flatMap((only): Turn | Turn[] => {
        const each = (_: unknown, variant: number) => ({ behavior, only, variant });
        if (behavior === "own-error") return only.errors.map(each);
        return behavior.startsWith("invalid-") ? only.invalid.map(each) : { behavior, only };
      });
  });
}

export function replyOf(
  samples: Samples,
  method: string,
  isDeclared: boolean,
  { behavior, only, variant = 0 }: Turn = { behavior: "correct" },
): Reply {
  const sources = samples.data.filter(
    ({ carriers, kind }) =>
      carriers.includes(method) && (kind === "result" || (isDeclared && behavior !== "no-data")),
  );
  const affected = sources.filter((source) => (only ? source === only : affects(behavior, source)));
  const changed = affected.flatMap(({ about }) => about);
  if (behavior === "unknown-method" && affected.length > 0) {
    return { behavior, changed, data: [], error: UNKNOWN_METHOD_ERROR };
  }
  const own = behavior === "own-error" ? only?.errors[variant] : undefined;
  if (own) {
    const { name } = own.feature.definition;
    return { behavior, changed: [...changed, name], data: [], error: own.error };
  }
  const data = sources.flatMap((source) => {
    const { valid, extended, invalid } = source;
    if (!affected.includes(source)) return { source, value: valid, isValid: true };
    if (behavior.startsWith("missing-")) return [];
    if (behavior === "unknown-fields") return { source, value: extended, isValid: true };
    return { source, value: invalid[variant] ?? null, isValid: false };
  });
  return { behavior, changed, data };
}

export function affects(behavior: Behavior, source: ServerData): boolean {
  const { kind, isRequired, invalid, valid, extended } = source;
  if (behavior === "unknown-fields") return extended !== valid;
  if (behavior === "unknown-method") return kind === "result";
  if (behavior === "own-error") return source.errors.length > 0;
  if (behavior === `missing-${isRequired ? "required" : kind}`) return true;
  return behavior === `invalid-${kind}` && invalid.length > 0;
}

export function withUnknownRevision({ settings }: Samples): JsonObject {
  return { ...asObject(settings.valid), revision: UNKNOWN_REVISION };
}
