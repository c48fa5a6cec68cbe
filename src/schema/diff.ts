import { groupBy } from "../base/group-by.js";
import type { Report } from "../report/finding.js";
import { Facts } from "./facts.js";
import { Solver } from "./inclusion/solver.js";
import type { Schema, SchemaNode } from "./load/node.js";
import { Patterns } from "./pattern/patterns.js";
import { findBases } from "./policy/bases.js";
import { ChangedText } from "./policy/changed-text.js";
import { type Draft, type FinishOptions, finish } from "./policy/finding.js";
import { judge } from "./policy/judge.js";
import { findRemovedDefinitions } from "./policy/removed-definitions.js";
import type { Roles } from "./policy/roles.js";
import { type Both, both, type Root, SIDES } from "./policy/site.js";
import { Compiler } from "./terms/compiler.js";
import { ANY } from "./terms/term.js";
import { findTwins } from "./terms/twins.js";

export type CompareOptions = FinishOptions;

/** Compares two schemas that have no invalid keyword. */
export function compareGraphs(
  schemas: Both<Schema>,
  roles: Roles,
  options: CompareOptions,
): Report {
  const texts = both((side) => schemas[side].root.file.source.text);
  const whole: Root = { name: "#", nodes: both((side) => schemas[side].root) };
  const shared = [...schemas.old.definitions].flatMap(([name, older]): Root[] => {
    const newer = schemas.new.definitions.get(name);
    return newer ? [{ name, nodes: { old: older, new: newer } }] : [];
  });
  const twins = findTwins([...shared, whole].map(({ nodes }) => [nodes.old, nodes.new]));
  const compiler = new Compiler(twins);
  const facts = new Facts(
    new Solver(compiler, new Patterns(), texts.old.length + texts.new.length),
  );

  const isBag =
    SIDES.every((side) => assertsNothing(schemas[side].root, compiler)) &&
    SIDES.some((side) => schemas[side].definitions.size > 0);
  const roots = isBag ? shared : [whole];
  const definitions = roots.map(({ name, nodes }) => ({
    name,
    narrowed: facts.answer(nodes.old, nodes.new),
    widened: facts.answer(nodes.new, nodes.old),
  }));

  const drafts = [
    ...judge(roots, facts, findBases(schemas, roles), new ChangedText(schemas)),
    ...(isBag ? findRemovedDefinitions(schemas, roles, compiler) : []),
    ...noteFaults(schemas),
  ];
  const findings = drafts.map((draft) => finish(draft, options));
  findings.sort(
    (a, b) =>
      compareText(a.file, b.file) ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.column ?? 0) - (b.column ?? 0),
  );
  return { findings, definitions };
}

function assertsNothing(root: SchemaNode, compiler: Compiler): boolean {
  return !root.sub.properties && compiler.termOf(root) === ANY;
}

function compareText(a = "", b = ""): number {
  return Number(a > b) - Number(a < b);
}

/** A fault that generators repeat is reported once. One that is not new does not count against the change. */
function noteFaults(schemas: Both<Schema>): Draft[] {
  const inherited = new Set(schemas.old.faults.map(({ message }) => message));
  // Where nothing changed, only the faults that bear on what the schema means are worth a note.
  const isUnchanged = schemas.old.root.file.source.text === schemas.new.root.file.source.text;
  const faults = schemas.new.faults.filter(
    ({ pointer }) => !isUnchanged || !pointer.endsWith("/$schema"),
  );
  return [...groupBy(faults, ({ message }) => message).values()].map(([fault, ...repeats]) => ({
    rule: "schema-fault",
    severity: fault.kind === "remote" || inherited.has(fault.message) ? "info" : "warning",
    message:
      repeats.length > 0
        ? `${fault.message} It appears in ${repeats.length + 1} places.`
        : fault.message,
    hint: fault.hint,
    place: fault,
  }));
}
