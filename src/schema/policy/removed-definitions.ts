import { appendPointer } from "../../base/json-pointer.js";
import { childrenOf, reachableFrom, type Schema, type SchemaNode } from "../load/node.js";
import { keywordsOf } from "../structure.js";
import type { Compiler } from "../terms/compiler.js";
import { quoteNodes } from "./changed-text.js";
import type { Definitions } from "./definitions.js";
import { type Draft, draftError } from "./finding.js";
import type { Reported } from "./reported.js";
import type { Roles } from "./roles.js";
import type { Both } from "./site.js";
import { saysSomething } from "./variants.js";
import { changeMessages } from "./wording.js";

/** A helper may come and go: any change in what it describes shows in the definitions that use it. */
export function findRemovedDefinitions(
  schemas: Both<Schema>,
  { top, nested, gone, added }: Definitions,
  roles: Roles,
  compiler: Compiler,
  reported: Reported,
): Draft[] {
  if (gone.length === 0) return [];
  const survivors = [schemas.old.root, ...[...top, ...nested].map(({ nodes }) => nodes.old)];
  const inUse = reachableFrom(survivors.flatMap(childrenOf));
  // A generator copies a helper to each use, so that nothing refers to the one that has the name.
  const isRenamedCopy = (node: SchemaNode) => {
    if (!node.sub.properties && !node.own.enum) return false;
    successors ??= new Set(compiler.termsOf(added));
    if (!successors.has(compiler.termOf(node))) return false;
    inlined ??= new Set(compiler.termsOf([...inUse]));
    return inlined.has(compiler.termOf(node));
  };
  let successors: Set<unknown> | undefined;
  let inlined: Set<unknown> | undefined;
  // What only a removed definition used has gone with it, in the same edit.
  const usedByGone = reachableFrom(gone.flatMap(([, node]) => childrenOf(node)));
  const candidates = gone.toSorted(
    (a, b) => Number(usedByGone.has(a[1])) - Number(usedByGone.has(b[1])),
  );
  const covered = new Set<SchemaNode>();
  const removed = candidates.filter(([name, node]) => {
    if (isOnlyContainer(node)) return false;
    const isHelper =
      inUse.has(node) || covered.has(node) || (!roles.isSentWhole(name) && isRenamedCopy(node));
    if (isHelper && !roles.isMissed(name, inUse.has(node))) return false;
    for (const used of reachableFrom([node])) covered.add(used);
    return true;
  });
  reported.add(
    "old",
    gone.flatMap(([, node]) => (covered.has(node) ? node : [])),
    "whole",
  );

  const { root, definitions } = schemas.new;
  const container = /^\/[^/]*/.exec([...definitions.values()][0]?.pointer ?? "/$defs")?.[0] ?? "";
  return removed.map(([name, node]) =>
    draftError(
      "definition-removed",
      () => ({ kind: "removed definition", old: quoteNodes([node], () => false), new: [] }),
      {
        message: changeMessages.definitionRemoved(name),
        place: {
          file: root.file,
          pointer: schemas.old.definitions.has(name)
            ? appendPointer(container, name)
            : node.pointer,
        },
        definition: name,
      },
    ),
  );
}

/** Its members are judged one by one. */
function isOnlyContainer(node: SchemaNode): boolean {
  const { $defs, definitions } = keywordsOf(node);
  return Boolean($defs ?? definitions) && !saysSomething(node) && childrenOf(node).length === 0;
}
