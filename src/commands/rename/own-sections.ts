import { splitPointer } from "../../base/json-pointer.js";
import type { Renaming } from "../../emit/renaming.js";
import { isCoreWord } from "../../extension/core-shapes.js";
import { listFeatures } from "../../extension/features.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import type { Outline } from "../../markdown/model.js";
import { spansWithin } from "../../markdown/offset-map.js";
import { findParts } from "../../markdown/parts.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { allNodesOf, type SchemaNode } from "../../schema/load/node.js";

/** Who has the old name, which says where a text means the renamed thing by it. */
export interface Bearers {
  /** Neither the schema nor the core protocol has anything else of that name. */
  isClear: boolean;
  /** The definitions that have the renamed thing. */
  own: ReadonlySet<string>;
  /** The definitions that have something else of that name. */
  others: ReadonlySet<string>;
}

export function findBearers(schema: ExtensionSchema, renaming: Renaming): Bearers {
  const { name, feature, owners, definitions } = renaming;
  const definitionOf = ({ pointer }: SchemaNode) => splitPointer(pointer)[1] ?? "";
  const holders = allNodesOf(schema.graph).filter(({ sub }) => sub.properties?.has(name.from));
  const namesakes = listFeatures(schema).filter(
    (each) =>
      each.name === name.from &&
      each.kind !== "setting" &&
      each.definition.node !== feature?.definition.node,
  );
  const others = new Set([
    ...holders.filter((node) => !owners.has(node)).map(definitionOf),
    ...namesakes.map(({ definition }) => definition.name),
  ]);
  const own = new Set([
    ...definitions.map(({ from }) => from),
    ...(feature ? [feature.definition.name] : []),
    ...[...owners].map(definitionOf),
  ]);
  return { own, others, isClear: others.size === 0 && !isCoreWord(name.from, NEWEST_REVISION) };
}

/** Whether the nearest section around an offset that has a bearer's table has only the renamed one's. */
export function inOwnSection(outline: Outline, { own, others }: Bearers): (at: number) => boolean {
  const tables = outline.regions.filter(
    ({ argument }) => own.has(argument) || others.has(argument),
  );
  const parts = findParts(outline).flatMap((part) => {
    const inside = spansWithin(tables, part);
    if (part.level === 1 || inside.length === 0) return [];
    // A chapter such as "Messages" holds the section, and is not about this one feature.
    const isOwn =
      inside.every(({ argument }) => !others.has(argument)) &&
      spansWithin(outline.headings, { start: part.start, end: inside[0]?.start ?? 0 }).length === 1;
    return { ...part, isOwn };
  });
  return (at) => parts.findLast(({ start, end }) => start <= at && at < end)?.isOwn ?? false;
}
