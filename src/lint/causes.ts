import { groupBy } from "../base/group-by.js";
import type { Problem } from "../report/problem.js";

const RANKS = { info: 2, warning: 1, usual: 0 };

/**
 * One rule's problems, one group for each cause. The first of a group speaks for it: the most
 * severe or, among equals, the one that the rule gave first.
 */
export function groupByCause<Found extends Pick<Problem, "cause" | "severity">>(
  problems: Iterable<Found>,
): Array<[Found, ...Found[]]> {
  const rankOf = ({ severity }: Found) => RANKS[severity ?? "usual"];
  return [...groupBy(problems, (problem) => problem.cause ?? problem).values()].map((group) =>
    group.sort((a, b) => rankOf(a) - rankOf(b)),
  );
}
