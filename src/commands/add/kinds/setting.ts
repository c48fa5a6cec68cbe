import { camelCase } from "../../../base/casing.js";
import { InputError } from "../../../base/errors.js";
import { appendItems, setMember } from "../../../base/json-edit.js";
import { addDefinition, pathTo, refuseIgnoredKeywords } from "../../../emit/schema-edit.js";
import type { Extension } from "../../../extension/extension.js";
import { REVISION } from "../../../extension/revision-setting.js";
import { type Definition, settingsNameOf, settingsOf } from "../../../extension/schema.js";
import { fieldsOf, withConjuncts } from "../../../schema/structure.js";
import type { Addition, AddKind, AddRequest } from "../addition.js";
import { readAlike, readFeatureName, takenName } from "../names.js";
import { readValue } from "../value-schema.js";

export const setting: AddKind<"setting"> = {
  options: ["side", "required"],
  read: readSetting,
  label: ({ isRequired, sender, name }) =>
    `${isRequired ? "required" : "optional"} ${sender} setting ${name}`,
  nextStep:
    "say in the spec what it asks of a peer, and see TODO(author) in the server and the client.",
};

function readSetting(request: AddRequest, extension: Extension): Addition {
  const name = readFeatureName(request, extension.identifier);
  const { wire, side = "client", required, description } = request;
  if (wire !== undefined && !/^\w[\w.-]*$/.test(wire)) {
    throw new InputError(`--wire ${wire} cannot name a setting. Use letters, digits, _, . and -.`);
  }
  const key = wire ?? (/^[a-z][A-Za-z0-9]*$/.test(name) ? name : camelCase(name));
  const { schema, example } = readValue(request, extension, "string");
  if (key === REVISION) {
    throw takenName(
      "setting",
      key,
      "peers tell breaking changes apart by it, and `bump --revision` raises it",
    );
  }
  const property = { ...(description && { description }), ...schema };
  const members = { [key]: property };
  const [owner] = settingsOf(extension.validSchema, side);
  const ownerName = owner?.name ?? settingsNameOf(side);
  return {
    name: key,
    example,
    extendSchema(text) {
      if (!owner) {
        const settings = {
          type: "object",
          properties: members,
          ...(required && { required: [key] }),
        };
        return addDefinition(text, extension.validSchema.graph, ownerName, settings);
      }
      refuseUnfitSetting(owner, key);
      refuseIgnoredKeywords(owner);
      const path = pathTo(owner.node);
      const edited = setMember(text, [...path, "properties", key], property);
      return required ? appendItems(edited, [...path, "required"], [key]) : edited;
    },
    byHand: { place: `properties${required ? " and `required`" : ""} of ${ownerName}`, members },
    matches: (feature) => feature.sender === side && feature.name === key,
  };
}

function refuseUnfitSetting({ name, node }: Definition, key: string): void {
  const parts = withConjuncts([node]);
  const known = [...fieldsOf(parts).keys()].find((field) => readAlike(field, key));
  if (known !== undefined) throw new InputError(`${name} already has the setting \`${known}\`.`);
  if (parts.some(({ sub }) => (sub.additionalProperties ?? sub.unevaluatedProperties)?.own.never)) {
    throw new InputError(
      `${name} is closed, so existing peers would reject a new setting. Open it by removing its \`additionalProperties\` or \`unevaluatedProperties\`.`,
    );
  }
}
