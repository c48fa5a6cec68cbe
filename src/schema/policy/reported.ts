import {
  inPlaceChildrenOf,
  type SchemaFile,
  type SchemaNode,
  type SchemaPlace,
} from "../load/node.js";
import { both, type SchemaChange, SIDES, type Side } from "./site.js";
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
  /** For each side and file, by pointer. */
  private readonly files = both(() => new Map<SchemaFile, Map<string, Set<Aspect>>>());

  add(side: Side, places: Iterable<SchemaPlace>, aspect: Aspect): void {
    for (const { file, pointer } of places) {
      const aspects = this.files[side].get(file) ?? new Map();
      this.files[side].set(
        file,
        aspects.set(pointer, (aspects.get(pointer) ?? new Set()).add(aspect)),
      );
    }
  }

  has(side: Side, { file, pointer }: SchemaPlace, aspect: Aspect): boolean {
    return this.files[side].get(file)?.get(pointer)?.has(aspect) ?? false;
  }

  addChange({ site, variants, field, rule, node, subject }: SchemaChange): void {
    if (subject) this.add(subject.side, subject.nodes, "variant");
    const aspect = rule === "type-changed" ? "whole" : "values";
    if (!field) this.add("new", [node], "values");
    for (const side of SIDES) {
      const variant = variants?.[side];
      const parts = variant ? variant.parts : withInPlaceParts(site.nodes[side]);
      if (field) {
        const holders = variant ? parts.concat(conditionalPartsOf(variant)) : parts;
        this.add(side, holders, `field ${field.name}`);
        if (field.successor) this.add(side, holders, `field ${field.successor}`);
      } else this.add(side, parts.concat(site.nodes[side]), aspect);
    }
  }
}

function withInPlaceParts(nodes: readonly SchemaNode[]): SchemaNode[] {
  const all = new Set(nodes);
  for (const node of all) for (const child of inPlaceChildrenOf(node)) all.add(child);
  return [...all];
}
