import { posix } from "node:path";
import { InputError, messageOf } from "../base/errors.js";
import { groupBy } from "../base/group-by.js";
import { LocatedError } from "../base/json-text.js";
import type { Source } from "../base/source.js";
import type { Report } from "../report/finding.js";
import { Facts } from "./facts.js";
import { Solver } from "./inclusion/solver.js";
import { loadSchema } from "./load/load.js";
import type { Schema, SchemaNode } from "./load/node.js";
import { Patterns } from "./pattern/patterns.js";
import { findBases } from "./policy/bases.js";
import { type Draft, finish } from "./policy/finding.js";
import { judge } from "./policy/judge.js";
import { findRemovedDefinitions } from "./policy/removed-definitions.js";
import { type Both, both, type Root, SIDES } from "./policy/site.js";
import { Compiler } from "./terms/compiler.js";
import { ANY } from "./terms/term.js";
import { findTwins } from "./terms/twins.js";

export interface DiffSchemasOptions {
  /**
   * Gives the parsed schema in a file that a `$ref` names, by its path from the folder of the old
   * or new schema. Without it, such a reference counts as remote.
   */
  readFile?(path: string, side: "old" | "new"): unknown;
}

/** Compares two schema files. Throws an `InputError` if one is not JSON or not a schema. */
export function diffSchemaSources(older: Source, newer: Source): Report {
  return compare({ old: older, new: newer }, true);
}

/** Compares two parsed schemas. The findings have pointers, but no file, line or column. */
export function diffSchemas(
  older: unknown,
  newer: unknown,
  { readFile }: DiffSchemasOptions = {},
): Report {
  const sourceOf = (side: "old" | "new", path: string, value: unknown): Source => ({
    name: path || `the ${side} schema`,
    text: serialize(value, side),
    openRelative:
      readFile &&
      ((relative) => {
        const sibling = posix.join(posix.dirname(path), relative);
        const schema = readFile(sibling, side);
        return schema === undefined ? undefined : sourceOf(side, sibling, schema);
      }),
  });
  return compare({ old: sourceOf("old", "", older), new: sourceOf("new", "", newer) }, false);
}

function serialize(value: unknown, side: string): string {
  try {
    return JSON.stringify(value) ?? "null";
  } catch (error) {
    const cause = error instanceof RangeError ? "it nests too deeply" : messageOf(error);
    throw new InputError(`The ${side} schema is not JSON: ${cause}`);
  }
}

function compare(sources: Both<Source>, withPositions: boolean): Report {
  const schemas = both((side) => loadValid(sources[side], withPositions));
  const whole: Root = { name: "#", nodes: both((side) => schemas[side].root) };
  const shared = [...schemas.old.definitions].flatMap(([name, older]): Root[] => {
    const newer = schemas.new.definitions.get(name);
    return newer ? [{ name, nodes: { old: older, new: newer } }] : [];
  });
  const twins = findTwins([...shared, whole].map(({ nodes }) => [nodes.old, nodes.new]));
  const compiler = new Compiler(twins);
  const facts = new Facts(
    new Solver(compiler, new Patterns(), sources.old.text.length + sources.new.text.length),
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
    ...judge(roots, facts, findBases(schemas)),
    ...(isBag ? findRemovedDefinitions(schemas, compiler) : []),
    ...noteFaults(schemas),
  ];
  const findings = drafts.map((draft) => finish(draft, withPositions));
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

function loadValid(source: Source, withPositions: boolean): Schema {
  const schema = loadSchema(source);
  const fault = schema.faults.find(({ kind }) => kind === "invalid");
  if (!fault) return schema;
  const { file, pointer, message } = fault;
  if (withPositions) throw new LocatedError(file.source.name, file.json.locate(pointer), message);
  throw new InputError(`In ${file.source.name}, at \`#${pointer}\`: ${message}`);
}

/** A fault that generators repeat is told once. One that is not new does not count against the change. */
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
        ? `${fault.message} It stands in ${repeats.length + 1} places.`
        : fault.message,
    hint: fault.hint,
    place: fault,
  }));
}
