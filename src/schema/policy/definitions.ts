import { groupBy } from "../../base/group-by.js";
import type { Schema, SchemaNode } from "../load/node.js";
import { nameOf } from "./normal-form.js";
import { type Both, both, opposite, type Root } from "./site.js";

export interface Definitions {
  /** Those at the top of both schemas. */
  top: Root[];
  /** Those that are further down in either. */
  nested: Root[];
  gone: [string, SchemaNode][];
  added: SchemaNode[];
}

/** Pairs the definitions by name. One that moved to another `$defs` is still the same. */
export function pairDefinitions(schemas: Both<Schema>): Definitions {
  const all = both((side) => new Map([...schemas[side].definitions, ...schemas[side].nested]));
  const unpaired = both((side) =>
    [...all[side]].filter(([name]) => !all[opposite(side)].has(name)),
  );
  const namesakes = both((side) => groupBy(unpaired[side], ([, node]) => nameOf(node)));
  const definitions: Definitions = { top: [], nested: [], gone: [], added: [] };
  const moved = new Set<SchemaNode>();
  for (const [name, older] of all.old) {
    const newer = all.new.get(name);
    if (newer) {
      const list = schemas.old.definitions.has(name) ? definitions.top : definitions.nested;
      list.push({ name, nodes: { old: older, new: newer } });
      continue;
    }
    const [heir, rival] = namesakes.new.get(nameOf(older)) ?? [];
    if (heir && !rival && namesakes.old.get(nameOf(older))?.length === 1) {
      definitions.nested.push({ name: heir[0], nodes: { old: older, new: heir[1] } });
      moved.add(heir[1]);
    } else definitions.gone.push([name, older]);
  }
  definitions.added = unpaired.new.flatMap(([, node]) => (moved.has(node) ? [] : node));
  return definitions;
}

/** Zod numbers the helpers that have no name, so one number need not mean one thing in both versions. */
export function isNumbered({ nodes }: Root): boolean {
  return /\/__schema\d+$/.test(nodes.old.pointer);
}
