import { CORE_OBJECTS, isCoreObject } from "../mcp/core-objects.js";
import { COMMON_FIELDS } from "../mcp/names.js";
import { SUPPORTED_REVISIONS } from "../mcp/revisions/index.js";
import type { Revision } from "../mcp/revisions/revision.js";
import type { SchemaNode } from "../schema/load/node.js";
import { propertyAt } from "../schema/structure.js";
import { targetsOf } from "./core-places.js";
import { coreMessageShape, coreResultShape, coreShape } from "./core-shapes.js";
import type { CoreCarrier } from "./features.js";

/** Why an extension cannot have a member of this name there. */
export function memberNameProblem(name: string, carrier: CoreCarrier): string | undefined {
  if (name === "" || name in Object.prototype) return `\`${name}\` cannot be the name of a member`;
  const { part } = carrier;
  if (part !== "object" && COMMON_FIELDS.has(name)) {
    return `\`${name}\` is a member that the core protocol allows in any message`;
  }
  for (const target of targetsOf(carrier)) {
    // The revisions without shapes have no member that the first with shapes lacks.
    const revision = SUPPORTED_REVISIONS.find(
      (each) => propertyAt(shapesAt(each, target, part), name).length > 0,
    );
    if (!revision) continue;
    const holder = part === "object" ? `\`${target}\`` : `the \`${target}\` ${part}`;
    return `${holder} has a member \`${name}\` in revision ${revision.date} of the core protocol`;
  }
  return undefined;
}

/** What describes a core object, or the params or result of a core method. */
export function shapesAt(
  revision: Revision,
  target: string,
  part: CoreCarrier["part"],
): SchemaNode[] {
  if (isCoreObject(target)) {
    const { shapes = [target] } = CORE_OBJECTS[target];
    return shapes.flatMap((name) => coreShape(revision, name)?.node ?? []);
  }
  const shape =
    part === "result" ? coreResultShape(revision, target, {}) : coreMessageShape(revision, target);
  if (!shape) return [];
  return part === "result" ? [shape.node] : propertyAt([shape.node], "params");
}
