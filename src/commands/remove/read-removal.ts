import { pascalCase } from "../../base/casing.js";
import { InputError } from "../../base/errors.js";
import { definitionsOf, keyOf, labelOf, typeKeyOf } from "../../emit/follow/changes.js";
import { findFeature } from "../../extension/find-feature.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import type { Peer } from "../../mcp/peers.js";
import { fieldsOf, requiredBy, withConjuncts } from "../../schema/structure.js";
import type { AddableKind } from "../add/addable-kinds.js";
import { findFieldOwner, sharedTypesOf } from "../add/field-owner.js";
import { readFieldName } from "../add/field-types.js";
import { withoutDefinitions, withoutProperty, withoutRequirement } from "./in-schema.js";

/** What the author asked for, as typed. */
export interface RemoveRequest {
  kind: AddableKind;
  name: string;
  side?: Peer;
  /** The feature or type that has the field. */
  to?: string;
  /** Also delete what the author wrote for it alone. */
  force?: boolean;
}

/** What a request names in a schema. */
export interface RemovalTarget {
  /** Completes "Removed the …". */
  label: string;
  /** That of its `Removal`. A field has none. */
  key?: string;
  field?: string;
  /** The schema's text without it, and every other character as it was. */
  reduceSchema(): string;
}

export function readRemoval(request: RemoveRequest, schema: ExtensionSchema): RemovalTarget {
  const { kind, name, side, to } = request;
  if (to !== undefined && kind !== "field") throw new InputError("--to applies only to a field.");
  if (kind === "field") return readField(request, schema);
  if (kind === "type") return readType(name, schema);
  const feature = findFeature(schema, kind, name, side);
  return {
    label: labelOf(feature),
    key: keyOf(feature),
    reduceSchema: () =>
      feature.kind === "setting"
        ? withoutProperty(schema, feature.definition.node, feature.name)
        : withoutDefinitions(schema, definitionsOf(feature), true),
  };
}

function readType(typed: string, schema: ExtensionSchema): RemovalTarget {
  const names = sharedTypesOf(schema).map(({ name }) => name);
  const name = [typed, pascalCase(typed)].find((each) => names.includes(each));
  if (name === undefined) {
    const known = names.length > 0 ? ` It has ${names.join(", ")}.` : "";
    throw new InputError(`The schema has no type \`${typed}\`.${known}`);
  }
  return {
    label: `type ${name}`,
    key: typeKeyOf(name),
    reduceSchema: () => withoutDefinitions(schema, [name], false),
  };
}

function readField(
  { name: typed, to, side }: RemoveRequest,
  schema: ExtensionSchema,
): RemovalTarget {
  if (to === undefined) {
    throw new InputError("Say which feature or type has the field, such as --to search.");
  }
  const { name, isInResult } = readFieldName(typed);
  const steps = name.split(".");
  const field = steps.pop() as string;
  const { node, label, message } = findFieldOwner(schema, { to, side, isInResult, steps });
  const fields = [...fieldsOf(withConjuncts(node ? [node] : [])).keys()];
  if (!node || !fields.includes(field)) {
    const known = fields.length > 0 ? ` It has ${fields.join(", ")}.` : "";
    throw new InputError(`${label} has no field \`${field}\`.${known}`);
  }
  return {
    label: `field ${field} of ${label}`,
    field,
    reduceSchema() {
      const text = withoutProperty(schema, node, field);
      // The first required field makes the params required, and the last takes that back.
      const wasLast = requiredBy([node]).join() === field;
      const isOwn = message?.sub.properties?.get("params") === node;
      return message && isOwn && wasLast ? withoutRequirement(text, message, "params") : text;
    },
  };
}
