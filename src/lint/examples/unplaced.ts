import { shapesAt } from "../../extension/core-members.js";
import { targetsOf } from "../../extension/core-places.js";
import { valuePathOf } from "../../extension/declarations.js";
import { findUnplacedObjects } from "../../extension/document/holders.js";
import { memberAt, membersOf } from "../../extension/document/json-node.js";
import type { Attachment } from "../../extension/features.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { SUPPORTED_REVISIONS } from "../../mcp/revisions/index.js";
import { propertyAt } from "../../schema/structure.js";
import type { Spec } from "../spec.js";
import type { Binding } from "./bindings.js";

/**
 * The values on objects that could be several things, such as a prompt or a call's params. Each must
 * fit one definition whose place has all the other members of the object.
 */
export function* bindUnplaced(spec: Spec, { attachments }: ExtensionSchema): Iterable<Binding> {
  if (attachments.length === 0) return;
  const pathOf = (attachment: Attachment) => valuePathOf(attachment, spec.identifier ?? "");
  const own = new Set(attachments.map((each) => pathOf(each)[0]));
  for (const object of findUnplacedObjects(spec)) {
    const others = membersOf(object)
      .map(({ key }) => key.name)
      .filter((name) => name !== "_meta" && !own.has(name));
    if (others.length === 0) continue;
    const valueOfOne = (attachment: Attachment) => memberAt(object, ...pathOf(attachment));
    const possible = attachments.filter((each) => valueOfOne(each) && placeHasAll(each, others));
    for (const node of new Set(possible.flatMap((each) => valueOfOne(each) ?? []))) {
      const rivals = possible.filter((each) => valueOfOne(each) === node);
      yield { node, candidates: rivals.map(({ definition }) => definition) };
    }
  }
}

function placeHasAll({ carrier }: Attachment, names: string[]): boolean {
  return targetsOf(carrier).some((target) => {
    const shapes = SUPPORTED_REVISIONS.flatMap((each) => shapesAt(each, target, carrier.part));
    return names.every((name) => propertyAt(shapes, name).length > 0);
  });
}
