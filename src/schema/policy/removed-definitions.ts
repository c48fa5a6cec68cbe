import { appendPointer } from "../../base/json-pointer.js";
import { childrenOf, reachableFrom, type Schema, type SchemaNode } from "../load/node.js";
import type { Compiler } from "../terms/compiler.js";
import { type Draft, draftError } from "./finding.js";
import type { Both } from "./site.js";
import { fieldsOf, flatten } from "./variants.js";

/** Peers and tools look these up by name. */
const ENTRY_POINTS = /^(ClientSettings|ServerSettings|ToolResultMeta)$/;

/** Whether the name reads like that of something that is sent whole. */
export function isEntryPointName(name: string): boolean {
  return (
    ENTRY_POINTS.test(name) ||
    /(Request|Result|Response|Notification|Settings|Capabilities)$/.test(name)
  );
}

/** A helper may come and go: any change in what it describes shows in the definitions that use it. */
export function findRemovedDefinitions(schemas: Both<Schema>, compiler: Compiler): Draft[] {
  const { old: before, new: after } = {
    old: schemas.old.definitions,
    new: schemas.new.definitions,
  };
  const gone = [...before].filter(([name]) => !after.has(name));
  if (gone.length === 0) return [];

  const survivors = [...before].flatMap(([name, node]) => (after.has(name) ? node : []));
  const inUse = reachableFrom(survivors.flatMap(childrenOf));
  const methods = new Set([...after.values()].map(methodOf));
  let inlined: Set<unknown> | undefined;
  const isInlined = (node: SchemaNode) => {
    inlined ??= new Set(compiler.termsOf([...inUse]));
    return (node.sub.properties || node.own.enum) && inlined.has(compiler.termOf(node));
  };
  const isEntryPoint = (name: string, node: SchemaNode) => {
    const method = methodOf(node);
    const isAnswer =
      name.endsWith("Result") && after.has(name.replace(/Result$/, "Request")) && !inUse.has(node);
    return ENTRY_POINTS.test(name) || isAnswer || (method !== undefined && !methods.has(method));
  };

  // What only a removed definition used has gone with it, in the same edit.
  const usedByGone = reachableFrom(gone.flatMap(([, node]) => childrenOf(node)));
  const candidates = gone.toSorted(
    (a, b) => Number(usedByGone.has(a[1])) - Number(usedByGone.has(b[1])),
  );
  const covered = new Set<SchemaNode>();
  const removed = candidates.filter(([name, node]) => {
    const isHelper =
      inUse.has(node) || covered.has(node) || (!isEntryPointName(name) && isInlined(node));
    if (isHelper && !isEntryPoint(name, node)) return false;
    for (const used of reachableFrom([node])) covered.add(used);
    return true;
  });

  const { file } = schemas.new.root;
  const container = /^\/[^/]*/.exec([...after.values()][0]?.pointer ?? "/$defs")?.[0] ?? "";
  return removed.map(([name]) =>
    draftError("definition-removed", name, {
      message: `\`${name}\` was removed. Old peers still send or expect it, and new ones no longer know it.`,
      place: { file, pointer: appendPointer(container, name) },
      definition: name,
    }),
  );
}

function methodOf(node: SchemaNode): string | undefined {
  for (const { own } of flatten(fieldsOf(flatten([node])).get("method") ?? [])) {
    const method = own.const ?? (own.enum?.length === 1 ? own.enum[0] : undefined);
    if (typeof method === "string") return method;
  }
  return undefined;
}
