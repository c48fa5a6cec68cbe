import { CORE_OBJECTS, isCoreObject } from "../mcp/core-objects.js";
import { COMMON_FIELDS } from "../mcp/names.js";
import { SUPPORTED_REVISIONS } from "../mcp/revisions/index.js";
import type { Revision } from "../mcp/revisions/revision.js";
import type { SchemaNode } from "../schema/load/node.js";
import { propertyAt } from "../schema/structure.js";
import { ANNOTATION_ADVICE, targetsOf } from "./core-places.js";
import { coreMessageShape, coreResultShape, coreShape } from "./core-shapes.js";
import { positionOf } from "./declarations.js";
import type { CoreCarrier } from "./features.js";

/** Why an extension cannot have a member of this name there. */
export function memberNameProblem(key: string, carrier: CoreCarrier): string | undefined {
  const { parent, name } = positionOf("member", key);
  if (name === "" || name in Object.prototype) return `\`${key}\` cannot be the name of a member`;
  // The spec's text could not show it.
  if (/\p{Cc}/u.test(name)) return `${JSON.stringify(name)} has a control character`;
  const { part } = carrier;
  // Such a name is meant as a path, and would silently go on the wire with its dot.
  const [outer = ""] = name.split(".");
  if (part !== "object" && COMMON_FIELDS.has(outer)) {
    return `\`${outer}\` is a member that the core protocol allows in any message`;
  }
  for (const target of targetsOf(carrier)) {
    // The revisions without shapes have no member that the first with shapes lacks.
    const revisionWith = (...path: string[]) =>
      SUPPORTED_REVISIONS.find(
        (each) => propertyAt(shapesAt(each, target, part), ...path).length > 0,
      );
    const holder = part === "object" ? `\`${target}\`` : `the \`${target}\` ${part}`;
    if (parent && !revisionWith(parent)) return `${holder} has no \`${parent}\``;
    const path = parent ? [parent, outer] : [outer];
    const revision = revisionWith(...path);
    if (!revision) continue;
    const problem = `${holder} has a member \`${path.join(".")}\` in revision ${revision.date} of the core protocol`;
    return key === "annotations" ? `${problem}. ${ANNOTATION_ADVICE}` : problem;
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
