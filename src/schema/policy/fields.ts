import type { SchemaNode } from "../load/node.js";
import { fieldsOf } from "../structure.js";
import type { Variant } from "./site.js";
import { conditionalPartsOf } from "./variants.js";

/** The properties that one variant names. */
export class Fields {
  readonly parts: SchemaNode[];
  /** Those that only a `then` or the like declares. */
  readonly conditional: Map<string, SchemaNode[]>;
  /** For each required name, the node that requires it. */
  readonly required = new Map<string, SchemaNode>();
  private readonly maps: Map<string, SchemaNode>[];

  constructor(variant: Variant) {
    this.parts = variant.parts;
    this.maps = variant.parts.map(({ sub }) => sub.properties).filter((map) => map !== undefined);
    this.conditional = fieldsOf(conditionalPartsOf(variant));
    for (const node of variant.parts) {
      for (const name of node.own.required ?? []) this.required.set(name, node);
    }
  }

  /** A name may come more than once. */
  *names(): Iterable<string> {
    for (const map of this.maps) yield* map.keys();
    yield* this.conditional.keys();
  }

  /** The schemas that always apply to the field. */
  direct(name: string): SchemaNode[] {
    return this.maps.map((map) => map.get(name)).filter((node) => node !== undefined);
  }

  hasDirect(name: string): boolean {
    return this.maps.some((map) => map.has(name));
  }

  schemasOf(name: string): SchemaNode[] | undefined {
    return this.hasDirect(name) ? this.direct(name) : this.conditional.get(name);
  }

  /** Quick to find, which spares the unchanged fields of a large object all further work. */
  onlySchemaOf(name: string): SchemaNode | undefined {
    return this.maps.length === 1 ? this.maps[0]?.get(name) : undefined;
  }
}
