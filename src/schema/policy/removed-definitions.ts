import { appendPointer } from "../../base/json-pointer.js";
import { childrenOf, reachableFrom, type Schema, type SchemaNode } from "../load/node.js";
import type { Compiler } from "../terms/compiler.js";
import { type Draft, draftError } from "./finding.js";
import type { Roles } from "./roles.js";
import type { Both } from "./site.js";

/** A helper may come and go: any change in what it describes shows in the definitions that use it. */
export function findRemovedDefinitions(
  schemas: Both<Schema>,
  roles: Roles,
  compiler: Compiler,
): Draft[] {
  const { old: before, new: after } = {
    old: schemas.old.definitions,
    new: schemas.new.definitions,
  };
  const gone = [...before].filter(([name]) => !after.has(name));
  if (gone.length === 0) return [];

  const survivors = [...before].flatMap(([name, node]) => (after.has(name) ? node : []));
  const inUse = reachableFrom(survivors.flatMap(childrenOf));
  let inlined: Set<unknown> | undefined;
  const isInlined = (node: SchemaNode) => {
    inlined ??= new Set(compiler.termsOf([...inUse]));
    return (node.sub.properties || node.own.enum) && inlined.has(compiler.termOf(node));
  };
  // What only a removed definition used has gone with it, in the same edit.
  const usedByGone = reachableFrom(gone.flatMap(([, node]) => childrenOf(node)));
  const candidates = gone.toSorted(
    (a, b) => Number(usedByGone.has(a[1])) - Number(usedByGone.has(b[1])),
  );
  const covered = new Set<SchemaNode>();
  const removed = candidates.filter(([name, node]) => {
    const isHelper =
      inUse.has(node) || covered.has(node) || (!roles.isSentWhole(name) && isInlined(node));
    if (isHelper && !roles.isMissed(name, inUse.has(node))) return false;
    for (const used of reachableFrom([node])) covered.add(used);
    return true;
  });

  const { file } = schemas.new.root;
  const container = /^\/[^/]*/.exec([...after.values()][0]?.pointer ?? "/$defs")?.[0] ?? "";
  return removed.map(([name]) =>
    draftError(
      "definition-removed",
      { text: () => name, format1: name },
      {
        message: `\`${name}\` was removed. Old peers still send or expect it, and new ones no longer know it.`,
        place: { file, pointer: appendPointer(container, name) },
        definition: name,
      },
    ),
  );
}
