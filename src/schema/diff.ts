import { groupBy } from "../base/group-by.js";
import type { Answer, DefinitionResult, FindingData, Report } from "../report/finding.js";
import { Facts } from "./facts.js";
import { Solver } from "./inclusion/solver.js";
import { type Reading, reachableFrom, type Schema, type SchemaNode } from "./load/node.js";
import { Patterns } from "./pattern/patterns.js";
import { type Definitions, isNumbered, pairDefinitions } from "./policy/definitions.js";
import { type Draft, type FinishOptions, finish } from "./policy/finding.js";
import { judge } from "./policy/judge.js";
import { findRemovedDefinitions } from "./policy/removed-definitions.js";
import { Reported } from "./policy/reported.js";
import type { Roles } from "./policy/roles.js";
import { type Both, both, type Root, SIDES } from "./policy/site.js";
import { Compiler } from "./terms/compiler.js";
import { ANY } from "./terms/term.js";
import { findTwins } from "./terms/twins.js";

export interface CompareOptions extends FinishOptions {
  /** Leaves `definitions` out of the report. The findings are the same. */
  withoutFacts?: boolean;
}

/** What the engine has found out, for the comparison of all that it does not judge. */
export interface Judged {
  /** The root and the definitions that were compared. */
  roots: Root[];
  definitions: Definitions;
  reported: Reported;
  findings: readonly FindingData[];
}

/** Compares two schemas that have no invalid keyword. */
export function compareGraphs(
  schemas: Both<Schema>,
  roles: Roles,
  compareRest: (judged: Judged) => FindingData[],
  options: CompareOptions,
): Report<FindingData> {
  const size = schemas.old.root.file.source.text.length + schemas.new.root.file.source.text.length;
  const whole: Root = { name: "#", nodes: both((side) => schemas[side].root) };
  const paired = pairDefinitions(schemas);
  const { top, nested } = paired;
  const twins = findTwins([...top, whole, ...nested].map(({ nodes }) => [nodes.old, nodes.new]));
  const patterns = new Patterns();
  const factsBy = (reading: Reading) =>
    new Facts(new Solver(new Compiler(twins, reading), patterns, size));
  const facts = factsBy("sdk");
  const plainFacts = SIDES.some((side) => schemas[side].hasNullable) ? factsBy("plain") : facts;
  const { compiler } = facts.solver;

  const isBag =
    SIDES.every((side) => assertsNothing(schemas[side].root, compiler)) &&
    SIDES.some((side) => schemas[side].definitions.size + schemas[side].nested.size > 0);
  const first = isBag ? top : [whole];
  const second = (isBag ? nested : [...top, ...nested]).filter((root) => !isNumbered(root));
  // The facts of a root already speak for the helpers that it uses.
  const used = both((side) =>
    reachableFrom(isBag || second.length === 0 ? [] : [whole.nodes[side]]),
  );
  const listed = [
    ...first,
    ...second.filter(({ nodes }) => !SIDES.some((side) => used[side].has(nodes[side]))),
  ];
  const answers = new Map(listed.map((root) => [root, answersOnDemand(root, plainFacts)]));

  const reported = new Reported();
  const { drafts, allowed } = judge(schemas, [first, second], answers, facts, roles, reported);
  const judged = [
    ...drafts,
    ...findRemovedDefinitions(schemas, paired, roles, compiler, reported),
  ].map((draft) => finish(draft, options));
  const findings = [
    ...judged,
    ...compareRest({
      roots: [...first, ...second],
      definitions: paired,
      reported,
      findings: judged,
    }),
    ...noteFaults(schemas).map((draft) => finish(draft, options)),
  ];
  findings.sort(
    (a, b) =>
      compareText(a.file, b.file) ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.column ?? 0) - (b.column ?? 0),
  );
  const report = { compared: { definitions: first.length + second.length }, findings };
  if (options.withoutFacts) return report;
  const definitions = [...answers].map(([root, { ...answer }]): DefinitionResult => {
    const differs = answer.narrowed.result === "yes" || answer.widened.result === "yes";
    return differs && allowed.has(root) ? { ...answer, allowed: allowed.get(root) } : answer;
  });
  return { ...report, definitions };
}

/** The verdicts need these only for a definition that has no error. */
function answersOnDemand({ name, nodes }: Root, facts: Facts): DefinitionResult {
  let narrowed: Answer | undefined;
  let widened: Answer | undefined;
  return {
    name,
    get narrowed() {
      narrowed ??= facts.answer(nodes.old, nodes.new);
      return narrowed;
    },
    get widened() {
      widened ??= facts.answer(nodes.new, nodes.old);
      return widened;
    },
  };
}

function assertsNothing(root: SchemaNode, compiler: Compiler): boolean {
  return !root.sub.properties && compiler.termOf(root) === ANY;
}

function compareText(a = "", b = ""): number {
  return Number(a > b) - Number(a < b);
}

/** A fault that generators repeat is reported once. One that is not new does not count against the change. */
function noteFaults(schemas: Both<Schema>): Draft[] {
  const inherited = new Set(schemas.old.faults.map(({ message }) => message.subjectKey));
  // Where nothing changed, only the faults that bear on what the schema means are worth a note.
  const isUnchanged = schemas.old.root.file.source.text === schemas.new.root.file.source.text;
  const faults = schemas.new.faults.filter(
    ({ pointer }) => !isUnchanged || !pointer.endsWith("/$schema"),
  );
  return [...groupBy(faults, ({ message }) => message.subjectKey).values()].map(
    ([fault, ...repeats]) => ({
      rule: "schema-fault",
      severity:
        fault.kind === "remote" || inherited.has(fault.message.subjectKey) ? "info" : "warning",
      message:
        repeats.length > 0
          ? fault.message.followedBy(`It appears in ${repeats.length + 1} places.`)
          : fault.message,
      place: fault,
    }),
  );
}
