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
  private readonly declared: Map<string, SchemaNode[]>;

  constructor(variant: Variant) {
    this.parts = variant.parts;
    this.declared = fieldsOf(variant.parts);
    this.conditional = fieldsOf(conditionalPartsOf(variant));
    for (const node of variant.parts) {
      for (const name of node.own.required ?? []) this.required.set(name, node);
    }
  }

  /** A name may come more than once. */
  names(): string[] {
    return [...this.declared.keys()].concat([...this.conditional.keys()]);
  }

  /** The schemas that always apply to the field. */
  direct(name: string): SchemaNode[] {
    return this.declared.get(name) ?? [];
  }

  hasDirect(name: string): boolean {
    return this.declared.has(name);
  }

  schemasOf(name: string): SchemaNode[] | undefined {
    return this.declared.get(name) ?? this.conditional.get(name);
  }
}
