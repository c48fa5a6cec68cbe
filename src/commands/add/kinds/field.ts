import { InputError } from "../../../base/errors.js";
import { appendItems, setMember } from "../../../base/json-edit.js";
import { pathTo, refuseIgnoredKeywords } from "../../../emit/schema-edit.js";
import type { Extension } from "../../../extension/extension.js";
import { directFieldsOf } from "../../../extension/fields.js";
import { readSchema } from "../../../extension/schema.js";
import type { SchemaNode } from "../../../schema/load/node.js";
import { requiredBy, withConjuncts } from "../../../schema/structure.js";
import type { AnyRequest, SchemaChange } from "../addition.js";
import { completeSamples } from "../complete-samples.js";
import { findFieldOwner } from "../field-owner.js";
import { readFieldName } from "../field-types.js";
import { readAlike } from "../names.js";
import { readValue, refuseUnfitExample } from "../value-schema.js";
import { refuseCoreField } from "./message.js";

/** One more property of an object that the schema has. */
export function readNewField(request: AnyRequest, extension: Extension): SchemaChange {
  const { to, description, required } = request;
  if (to === undefined) {
    throw new InputError("Say which feature or type gets the field, such as --to search.");
  }
  const { name, isInResult } = readFieldName(request.name);
  const steps = name.split(".");
  const key = steps.pop() as string;
  const { validSchema } = extension;
  const place = { to, side: request.side, isInResult, steps };
  const owner = findFieldOwner(validSchema, place);
  const { node, label, message, isMessagePart } = owner;
  if (isMessagePart) refuseCoreField(key);

  const known = [...directFieldsOf(node ? [node] : []).values()].find(
    (field) => field.nodes.length > 0 && readAlike(field.name, key),
  );
  if (known) throw new InputError(`${label} already has the field \`${known.name}\`.`);
  if (node) {
    refuseIgnoredKeywords({ name: label, node });
    const [, ...bases] = withConjuncts([node]);
    if (
      bases.some(({ sub }) => (sub.additionalProperties ?? sub.unevaluatedProperties)?.own.never)
    ) {
      throw new InputError(`${label} builds on a closed object, which allows no other field.`);
    }
  }
  const { schema, example } = readValue(request, extension, "string");
  const property = { ...(description && { description }), ...schema };
  return {
    label: `${required ? "required" : "optional"} field ${key} to ${label}`,
    nextStep: required
      ? `give \`${key}\` a value wherever your own code builds ${label}. The \`build\` script fails at each such place, and stubs and generated tests have one already.`
      : "use it in the handlers.",
    extendSchema(text) {
      const { path } = owner;
      let edited = node ? text : setMember(text, path, { type: "object" });
      edited = setMember(edited, [...path, "properties", key], property);
      if (required && !node?.own.required?.includes(key)) {
        edited = appendItems(edited, [...path, "required"], [key]);
      }
      if (required && message && !requiredBy([message]).includes("params")) {
        edited = appendItems(edited, [...pathTo(message), "required"], ["params"]);
      }
      const after = readSchema({ ...validSchema.graph.root.file.source, text: edited });
      const extended = findFieldOwner(after, place).node as SchemaNode;
      refuseUnfitExample(example, extended.sub.properties?.get(key) as SchemaNode);
      return required ? completeSamples(after.graph, extended, key) : edited;
    },
  };
}
