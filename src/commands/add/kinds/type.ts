import { InputError } from "../../../base/errors.js";
import { addTypeSection } from "../../../emit/documents/spec/type-section.js";
import type { Extension } from "../../../extension/extension.js";
import { readSchema, wireDefinitionsOf } from "../../../extension/schema.js";
import type { SchemaNode } from "../../../schema/load/node.js";
import { type AnyRequest, additionOf, type SchemaChange } from "../addition.js";
import { readAlike, readFeatureName, stemOf } from "../names.js";
import { readValue, refuseUnfitExample } from "../value-schema.js";

/** A definition that features and other types refer to. */
export function readNewType(request: AnyRequest, extension: Extension): SchemaChange {
  const typed = readFeatureName(request, extension.identifier);
  const name = /^[A-Z][A-Za-z0-9]*$/.test(typed) ? typed : stemOf(typed);
  const { graph } = extension.validSchema;
  const taken = [...graph.definitions.keys()].find((other) => readAlike(other, name));
  if (taken) throw new InputError(`There is already a definition ${taken}. Choose another name.`);
  const { description } = request;
  const { schema, example } = readValue(request, extension);
  const addition = additionOf(extension, {
    [name]: { ...(description && { description }), ...schema },
  });
  return {
    label: `type ${name}`,
    nextStep: `use it in a flag, such as --type ${name} or --field 'items:${name}[]'.`,
    extendSchema(text) {
      const edited = addition.extendSchema(text);
      const after = readSchema({ ...graph.root.file.source, text: edited });
      if (wireDefinitionsOf(after).some((each) => each.name === name)) {
        throw new InputError(
          `A definition named ${name} describes what a peer sends, so it cannot be a shared type. Choose another name.`,
        );
      }
      refuseUnfitExample(example, after.graph.definitions.get(name) as SchemaNode);
      return edited;
    },
    extendSpec: (text) => addTypeSection(text, name, description),
  };
}
