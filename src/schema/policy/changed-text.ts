import { isJsonObject } from "../../base/json.js";
import { appendPointer } from "../../base/json-pointer.js";
import { type ChangeText, type Content, Unordered, type Value } from "../../report/change-text.js";
import type { Edge, Schema, SchemaNode } from "../load/node.js";
import { fieldsOf, requiredBy, withConjuncts } from "../structure.js";
import { type Both, both, type SchemaChange } from "./site.js";
import { conditionalPartsOf } from "./variants.js";

const PROSE =
  /^(?:title|description|examples|deprecated|definitions|x-(?!typescript$).*|\$(?:comment|defs|id|schema))$/;
const UNORDERED = new Set(["type", "enum", "required", "allOf", "anyOf", "oneOf"]);
const FIELD_KEYWORDS = new Set(["properties", "required"]);

/** Quotes the parts of two schemas that a finding is about, without their annotations. */
export class ChangedText {
  /** Both schemas have these definitions, so an edit inside one is a finding of its own. */
  private readonly shared = new Set<SchemaNode>();

  constructor(schemas: Both<Schema>) {
    for (const [name, older] of schemas.old.definitions) {
      const newer = schemas.new.definitions.get(name);
      if (newer) this.shared.add(older).add(newer);
    }
  }

  ofChange({ site, variants, field, subject }: SchemaChange): ChangeText {
    if (subject) {
      const { side, nodes } = subject;
      return { kind: "variant", old: [], new: [], [side]: this.of(nodes) };
    }
    const sides = both((side): Value[] => {
      if (!variants) return this.of(withConjuncts(site.nodes[side]));
      const { parts } = variants[side];
      // Fields are compared one by one, so an edit of the object itself leaves them out.
      if (!field) return this.of(parts, FIELD_KEYWORDS);
      const fields = fieldsOf([...parts, ...conditionalPartsOf(variants[side])]);
      return [field.name, field.successor ?? []].flat().flatMap((name) => [
        {
          at: `#${appendPointer(`${(parts[0] ?? site.anchor).pointer}/required`, name)}`,
          content: requiredBy(parts).includes(name),
          role: "required",
        },
        ...this.of(fields.get(name) ?? []),
      ]);
    });
    return { kind: "subschema", ...sides };
  }

  /** For a verdict on a whole definition, whose cause may lie anywhere below it. */
  ofWhole(nodes: Both<SchemaNode>): ChangeText {
    return { kind: "definition", ...both((side) => quoteNodes([nodes[side]], () => true)) };
  }

  private of(nodes: readonly SchemaNode[], skipped?: ReadonlySet<string>): Value[] {
    return quoteNodes(nodes, (target) => !this.shared.has(target), skipped);
  }
}

/** The nodes, followed by what they refer to. */
export function quoteNodes(
  nodes: readonly SchemaNode[],
  follows: (target: SchemaNode) => boolean,
  skipped?: ReadonlySet<string>,
): Value[] {
  const targets = new Set<SchemaNode>();
  const contentOf = (node: SchemaNode, without?: ReadonlySet<string>): Content => {
    if (!isJsonObject(node.raw)) return node.raw;
    for (const target of [node.sub.$ref, node.sub.$dynamicRef]) {
      if (target && follows(target)) targets.add(target);
    }
    const edges = new Map(Object.entries<Edge>(node.sub));
    const entries = Object.entries(node.raw).flatMap(([keyword, written]) => {
      if (PROSE.test(keyword) || without?.has(keyword)) return [];
      const edge = keyword.startsWith("$") ? undefined : edges.get(keyword);
      const value = edge ? contentOfEdge(edge) : written;
      const isSet = UNORDERED.has(keyword) && Array.isArray(value);
      return [[keyword, isSet ? new Unordered(value) : value]];
    });
    return Object.fromEntries(entries);
  };
  const contentOfEdge = (edge: Edge): Content => {
    if (Array.isArray(edge)) return edge.map((child) => contentOf(child));
    if (!(edge instanceof Map)) return contentOf(edge);
    return Object.fromEntries([...edge].map(([name, child]) => [name, contentOf(child)]));
  };

  const own = nodes.map((node) => ({ at: `#${node.pointer}`, content: contentOf(node, skipped) }));
  const referenced: Value[] = [];
  for (const target of targets) {
    referenced.push({ at: `#${target.pointer}`, content: contentOf(target), role: "referenced" });
  }
  return [...own, ...referenced.sort((a, b) => Number(a.at > b.at) - Number(a.at < b.at))];
}
