import { digestOf } from "../../base/digest.js";
import { isJsonObject, type JsonValue } from "../../base/json.js";
import type { Edge, Schema, SchemaNode } from "../load/node.js";
import { fieldsOf, requiredBy, withConjuncts } from "../structure.js";
import { canonical } from "../values.js";
import { type Both, type SchemaChange, SIDES } from "./site.js";
import { conditionalPartsOf } from "./variants.js";

/**
 * The schema text that a finding is about, from which its digest is made. Users store digests, so
 * this holds only what they wrote, and nothing that the comparison derives from it.
 */

const PROSE =
  /^(?:title|description|examples|deprecated|definitions|x-(?!typescript$).*|\$(?:comment|defs|id|schema))$/;
const UNORDERED = new Set(["type", "enum", "required", "allOf", "anyOf", "oneOf"]);
const FIELD_KEYWORDS = new Set(["properties", "required"]);

export class ChangedText {
  /** Both schemas have these definitions, so an edit inside one is a finding of its own. */
  private readonly shared = new Set<SchemaNode>();

  constructor(schemas: Both<Schema>) {
    for (const [name, older] of schemas.old.definitions) {
      const newer = schemas.new.definitions.get(name);
      if (newer) this.shared.add(older).add(newer);
    }
  }

  ofChange({ site, variants, field, subject }: SchemaChange): JsonValue {
    if (subject) return this.of(subject);
    if (!variants) return SIDES.map((side) => this.of(withConjuncts(site.nodes[side])));
    return SIDES.map((side) => {
      const { parts } = variants[side];
      // Fields are compared one by one, so an edit of the object itself leaves them out.
      if (!field) return this.of(parts, FIELD_KEYWORDS);
      const fields = fieldsOf([...parts, ...conditionalPartsOf(variants[side])]);
      return [field.name, field.successor ?? []]
        .flat()
        .map((name) => [name, requiredBy(parts).includes(name), this.of(fields.get(name) ?? [])]);
    });
  }

  /** For a verdict on a whole definition, whose cause may lie anywhere below it. */
  ofWhole(nodes: Both<SchemaNode>): JsonValue {
    return SIDES.map((side) => textWithTargets([nodes[side]], new Set(), new Set()));
  }

  private of(nodes: readonly SchemaNode[], skipped: ReadonlySet<string> = new Set()): JsonValue {
    return textWithTargets(nodes, skipped, this.shared);
  }
}

/** The nodes, followed by what they refer to. */
function textWithTargets(
  nodes: readonly SchemaNode[],
  skipped: ReadonlySet<string>,
  unfollowed: ReadonlySet<SchemaNode>,
): JsonValue {
  const targets = new Set<SchemaNode>();
  const textOf = (node: SchemaNode, without?: ReadonlySet<string>): JsonValue => {
    if (!isJsonObject(node.raw)) return node.raw;
    for (const target of [node.sub.$ref, node.sub.$dynamicRef]) {
      if (target && !unfollowed.has(target)) targets.add(target);
    }
    const edges = new Map(Object.entries<Edge>(node.sub));
    const entries = Object.entries(node.raw).flatMap(([keyword, written]) => {
      if (PROSE.test(keyword) || without?.has(keyword)) return [];
      const edge = keyword.startsWith("$") ? undefined : edges.get(keyword);
      const value = edge ? textOfEdge(edge) : written;
      const isSet = UNORDERED.has(keyword) && Array.isArray(value);
      return [[keyword, isSet ? value.map((item) => digestOf(canonical(item))).sort() : value]];
    });
    return Object.fromEntries(entries);
  };
  const textOfEdge = (edge: Edge): JsonValue => {
    if (Array.isArray(edge)) return edge.map((child) => textOf(child));
    if (!(edge instanceof Map)) return textOf(edge);
    return Object.fromEntries([...edge].map(([name, child]) => [name, textOf(child)]));
  };

  const own = nodes.map((node) => textOf(node, skipped));
  const referred: string[] = [];
  for (const target of targets) referred.push(canonical([target.pointer, textOf(target)]));
  return [own, referred.sort()];
}
