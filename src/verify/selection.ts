import { InputError } from "../base/errors.js";
import { fold, isNearMiss } from "../base/near-miss.js";
import type { Peer } from "../mcp/peers.js";
import { GENERIC_CHECKS, type GenericCheck, sideOfCheck } from "./generic-checks.js";
import { impliedChecksOf } from "./implied-checks.js";
import type { TestPlan } from "./plan.js";
import type { Verification } from "./results.js";

/** For each id of `--only`, the requirements that it stands for on the tested side. */
export type Selection = Map<string, string[]>;

const MAX_SUGGESTIONS = 3;

/** Like the checks for every extension, these also judge what is sent for other rows. */
const JUDGING_ALL_MESSAGES: GenericCheck[] = [
  "adds-meta",
  "names-missing-extension",
  "notifies-before-result",
  "client-declares-in-notifications",
];

/** An id of the other side's is left out if that side has a run of its own, and else refused. */
export function select(plan: TestPlan, ids: string[], hasOtherRun: boolean): Selection {
  const own = requirementsByName(plan, plan.side);
  const other = requirementsByName(plan, plan.side === "server" ? "client" : "server");
  const selection: Selection = new Map();
  for (const id of ids.flatMap((list) => list.split(","))) {
    const requirements = own.get(id);
    if (requirements) selection.set(id, requirements);
    else if (!other.has(id)) throw unknownId(id, [...new Set([...own.keys(), ...other.keys()])]);
    else if (!hasOtherRun) {
      const side = plan.side === "server" ? "clients. Add" : "servers. Leave out";
      throw new InputError(`--only: \`${id}\` is for ${side} --client.`);
    }
  }
  return selection;
}

/** A generic check stands for itself and the rows that name it, unless a row has its name. */
function requirementsByName(plan: TestPlan, side: Peer): Map<string, string[]> {
  const rows = plan.checks?.rows.filter(({ sides }) => sides.includes(side)) ?? [];
  const implied = impliedChecksOf({ ...plan, side });
  const names = new Map<string, string[]>();
  for (const check of Object.keys(GENERIC_CHECKS) as GenericCheck[]) {
    const naming = rows.filter(({ generic }) => generic.includes(check)).map(({ id }) => id);
    const isRun = GENERIC_CHECKS[check].always || implied.has(check) || naming.length > 0;
    if (isRun && sideOfCheck(check) === side) names.set(check, [check, ...naming]);
  }
  for (const { id } of rows) names.set(id, [id]);
  return names;
}

function unknownId(id: string, known: string[]): InputError {
  if (Object.hasOwn(GENERIC_CHECKS, id)) {
    return new InputError(`--only: \`${id}\` runs only where a row names it, and none does.`);
  }
  const words = new Set(id.toLowerCase().split(/[^a-z\d]+/));
  const likeness = (name: string) =>
    isNearMiss(id, name) || (id.length > 2 && fold(name).startsWith(fold(id)))
      ? Number.POSITIVE_INFINITY
      : name.split("-").filter((word) => words.has(word)).length;
  const best = Math.max(1, ...known.map(likeness));
  const nearest = known.filter((name) => likeness(name) === best).slice(0, MAX_SUGGESTIONS);
  const advice =
    nearest.length > 0
      ? `Did you mean ${nearest.join(" or ")}?`
      : "The last column of a full report has the ids.";
  // Anything else may be a token that was meant for another flag.
  const named = nearest.length > 0 ? `\`${id}\`` : "that";
  return new InputError(`--only: no requirement or generic check is called ${named}. ${advice}`);
}

/** The plan without the rows whose messages cannot matter to the selected requirements. */
export function narrowPlan(plan: TestPlan, selection: Selection): TestPlan {
  const ids = new Set([...selection.values()].flat());
  const rows = plan.rows.filter(({ id }) => ids.has(id));
  const checks = [...ids, ...rows.flatMap(({ generic }) => generic)].filter(
    (name): name is GenericCheck => Object.hasOwn(GENERIC_CHECKS, name),
  );
  const needsAll = checks.some(
    (check) =>
      sideOfCheck(check) === plan.side &&
      (GENERIC_CHECKS[check].always || JUDGING_ALL_MESSAGES.includes(check)),
  );
  return needsAll ? plan : { ...plan, rows };
}

export function keepSelected(verification: Verification, selection: Selection): Verification {
  const ids = new Set([...selection.values()].flat());
  const { requirements } = verification;
  return {
    ...verification,
    requirements: requirements.filter(({ id }) => ids.has(id)),
    only: [...selection.keys()],
    leftOut: requirements.filter(({ id }) => !ids.has(id)).map(({ id, level }) => ({ id, level })),
  };
}
