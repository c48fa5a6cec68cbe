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
  /** Which types, values and variants it lists, however it spells them. */
  | "values"
  /** That its type is another, so that all which described the old one is gone. */
  | "whole"
  /** That it joined or left a union. */
  | "variant"
  | `field ${string}`
  | `keyword ${string}`;

/** The keywords that `values` stands for. A finding about any other names it. */
export const SHAPE = /^(?:type|enum|const|nullable|allOf|anyOf|oneOf|\$ref|opaque|x-typescript)$/;

/** For the keywords that limit array items, and the keys that no field names. */
const REST: Aspect = "keyword additionalProperties";

/** Keywords that say one thing together share their aspect. */
export function aspectOf(keyword: string): Aspect {
  switch (keyword) {
    case "unevaluatedProperties":
    case "patternProperties":
    case "items":
    case "prefixItems":
    case "additionalItems":
    case "unevaluatedItems":
      return REST;
    case "exclusiveMinimum":
      return "keyword minimum";
    case "exclusiveMaximum":
      return "keyword maximum";
    case "minContains":
    case "maxContains":
      return "keyword contains";
    case "then":
    case "else":
    case "dependentSchemas":
    case "dependentRequired":
    case "dependencies":
      return "keyword if";
    default:
      return `keyword ${keyword}`;
  }
}

/** The edits that have a finding, so that the list of all others leaves them out. */
export class Reported {
  /** For each side and file, by pointer. */
  private readonly files = both(() => new Map<SchemaFile, Map<string, Set<Aspect>>>());

  add(side: Side, places: Iterable<SchemaPlace>, aspect: Aspect): void {
    const files = this.files[side];
    for (const { file, pointer } of places) {
      const pointers = files.get(file) ?? new Map<string, Set<Aspect>>();
      if (pointers.size === 0) files.set(file, pointers);
      const aspects = pointers.get(pointer);
      if (aspects) aspects.add(aspect);
      else pointers.set(pointer, new Set<Aspect>().add(aspect));
    }
  }

  has(side: Side, { file, pointer }: SchemaPlace, aspect: Aspect): boolean {
    return this.files[side].get(file)?.get(pointer)?.has(aspect) ?? false;
  }

  hasAny(side: Side, { file, pointer }: SchemaPlace): boolean {
    return this.files[side].get(file)?.has(pointer) ?? false;
  }

  addChange(change: SchemaChange): void {
    const { site, variants, field, node, subject } = change;
    if (subject) this.add(subject.side, subject.nodes, "variant");
    const aspects = field ? [] : aspectsOf(change);
    for (const aspect of aspects) this.add("new", [node], aspect);
    for (const side of SIDES) {
      const variant = variants?.[side];
      const parts = variant ? variant.parts : withInPlaceParts(site.nodes[side]);
      if (field) {
        const holders = variant ? parts.concat(conditionalPartsOf(variant)) : parts;
        this.add(side, holders, `field ${field.name}`);
        if (field.successor) this.add(side, holders, `field ${field.successor}`);
      }
      const places = variant ? parts.concat(site.nodes[side]) : parts;
      for (const aspect of aspects) this.add(side, places, aspect);
    }
  }
}

function aspectsOf({ rule, keyword, site }: SchemaChange): Aspect[] {
  if (keyword === undefined) return ["values", REST];
  const own =
    rule === "type-changed" ? "whole" : SHAPE.test(keyword) ? "values" : aspectOf(keyword);
  // A value that has lost its subschema is reported at its holder.
  return site.nodes.new.length === 0 ? [own, REST] : [own];
}

function withInPlaceParts(nodes: readonly SchemaNode[]): SchemaNode[] {
  const all = new Set(nodes);
  for (const node of all) for (const child of inPlaceChildrenOf(node)) all.add(child);
  return [...all];
}
