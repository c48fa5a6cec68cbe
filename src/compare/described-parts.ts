import { append } from "../base/group-by.js";
import { conjunctsOf, type Schema, type SchemaNode } from "../schema/load/node.js";
import { isNumbered } from "../schema/policy/definitions.js";
import { type Both, both, type Root, SIDES } from "../schema/policy/site.js";
import { alternativesOf, keywordsOf } from "../schema/structure.js";
import { labelOf } from "../schema/values.js";

/** One part of a value whose descriptions differ. */
export interface ChangedPart {
  definition: string;
  path: string;
  node: SchemaNode;
  /** All that describe the part. */
  nodes: Both<SchemaNode[]>;
  texts: Both<string[]>;
  /** It is in a union that has grown, so a new text may belong to a new variant. */
  hasGrown: boolean;
}

export function textsOf(nodes: readonly SchemaNode[]): string[] {
  const texts = new Set<string>();
  for (const node of nodes) {
    const { description } = keywordsOf(node);
    if (typeof description === "string") texts.add(description);
  }
  return [...texts];
}

/** A definition with the same text has the same descriptions, unless it takes some from a nameless part. */
export function mayDiffer(old: Schema, roots: Root[], changed: Root[]): Root[] {
  const named = new Set([old.root, ...old.definitions.values()]);
  for (const target of old.targets) {
    if (!named.has(target) || isNumbered({ name: "", nodes: both(() => target) })) return roots;
  }
  const differing = new Set(changed);
  return roots.filter((root) => root.name === "#" || differing.has(root));
}

/** Walks both versions side by side. Each node counts once, and a named definition only as itself. */
export function findChangedParts(roots: Root[], starts: Root[]): ChangedPart[] {
  const seen = new Set(roots.flatMap(({ nodes }) => [nodes.old, nodes.new]));
  const claim = (node: SchemaNode) => seen.size < seen.add(node).size;
  const pending = starts.map(({ name, nodes }) => ({
    definition: name,
    path: name === "#" ? "" : name,
    nodes: both((side) => [nodes[side]]),
    hasGrown: false,
  }));
  const changed: ChangedPart[] = [];
  for (const { definition, path, nodes, hasGrown: inGrown } of pending) {
    const branches = { old: 0, new: 0 };
    const parts = both(() => new Map<string, SchemaNode[]>());
    for (const side of SIDES) {
      for (const node of nodes[side]) {
        const alternatives = alternativesOf(node);
        branches[side] += alternatives.length;
        for (const child of conjunctsOf(node).concat(
          alternatives,
          node.sub.then ?? [],
          node.sub.else ?? [],
        )) {
          if (claim(child)) nodes[side].push(child);
        }
        forEachPart(node, (label, child) => {
          append(parts[side], label, child);
        });
      }
    }
    const hasGrown = inGrown || branches.new > branches.old;
    const texts = both((side) => textsOf(nodes[side]));
    if (
      texts.old.length !== texts.new.length ||
      texts.old.some((text, at) => text !== texts.new[at])
    ) {
      const known = new Set(texts.old);
      const edited = nodes.new.find((node) => textsOf([node]).some((text) => !known.has(text)));
      const node = edited ?? nodes.new[0];
      if (node) changed.push({ definition, path, node, nodes, texts, hasGrown });
    }
    for (const [label, older] of parts.old) {
      const newer = parts.new.get(label);
      if (!newer) continue;
      const below = path ? path + label : label.replace(/^\./, "");
      pending.push({ definition, path: below, nodes: { old: older, new: newer }, hasGrown });
    }
  }
  return changed;
}

function forEachPart({ sub }: SchemaNode, visit: (label: string, child: SchemaNode) => void): void {
  sub.properties?.forEach((child, name) => void visit(labelOf(name), child));
  sub.patternProperties?.forEach((child) => void visit(".*", child));
  sub.prefixItems?.forEach((child, index) => void visit(`[${index}]`, child));
  for (const child of [sub.additionalProperties, sub.propertyNames]) if (child) visit(".*", child);
  if (sub.items) visit("[]", sub.items);
}
