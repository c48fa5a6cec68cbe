import { inPlaceChildrenOf, type SchemaNode, type SchemaPlace } from "../load/node.js";
import { type SchemaChange, SIDES, type Side } from "./site.js";
import { conditionalPartsOf } from "./variants.js";

/** What findings say about a subschema. */
export type Aspect =
  /** What it allows, apart from its fields. */
  | "values"
  /** What it allows, at any depth. */
  | "whole"
  /** That it joined or left a union. */
  | "variant"
  | `field ${string}`
  | `keyword ${string}`;

/** The edits that have a finding, so that the list of all others leaves them out. */
export class Reported {
  private readonly aspects = {
    old: new Map<string, Set<string>>(),
    new: new Map<string, Set<string>>(),
  };

  add(side: Side, places: Iterable<SchemaPlace>, aspect: Aspect): void {
    for (const { file, pointer } of places) {
      const known = this.aspects[side].get(pointer) ?? new Set();
      this.aspects[side].set(pointer, known.add(`${aspect} ${file.source.name}`));
    }
  }

  has(side: Side, { file, pointer }: SchemaPlace, aspect: Aspect): boolean {
    return this.aspects[side].get(pointer)?.has(`${aspect} ${file.source.name}`) ?? false;
  }

  addChange({ site, variants, field, rule, node, subject }: SchemaChange): void {
    if (subject) this.add(subject.side, subject.nodes, "variant");
    if (!field) this.add("new", [node], "values");
    for (const side of SIDES) {
      const nodes = new Set<SchemaNode>(variants ? variants[side].parts : site.nodes[side]);
      if (variants && field) for (const part of conditionalPartsOf(variants[side])) nodes.add(part);
      if (!variants)
        for (const each of nodes) for (const child of inPlaceChildrenOf(each)) nodes.add(child);
      if (!field)
        this.add(
          side,
          [...nodes, ...site.nodes[side]],
          rule === "type-changed" ? "whole" : "values",
        );
      for (const name of [field?.name ?? [], field?.successor ?? []].flat()) {
        this.add(side, nodes, `field ${name}`);
      }
    }
  }
}
