import { isJsonObject, type JsonObject } from "../../base/json.js";
import { isAbsent, isUnknown, never, ownShapeOf, partsOf, union } from "./build.js";
import type { Operators } from "./operators.js";

/**
 * JSON has no `undefined`: a field that has that value is left out. This makes such fields optional
 * and drops the type, in place. It comes last, since types that refer to each other are only then known.
 */
export function removeUndefined(definitions: JsonObject[], operators: Operators): void {
  const schemas = new Set(definitions);
  for (const schema of schemas) {
    const { fields, indexes, bases } = ownShapeOf(schema);
    const parts = [
      ...[...fields.values()].map((field) => field.schema),
      ...indexes.values(),
      ...bases,
      ...partsOf(schema, "anyOf"),
      ...partsOf(schema, "prefixItems"),
      schema.items,
    ];
    for (const part of parts) if (isJsonObject(part)) schemas.add(part);
    if (!schema.required) continue;
    const required = [...fields].flatMap(([name, field]) => {
      if (!field.isRequired) return [];
      const variants = operators.membersOf(field.schema);
      // To the compiler, `unknown | undefined` is `unknown`.
      return variants.some(isAbsent) && !variants.some(isUnknown) ? [] : name;
    });
    if (required.length > 0) schema.required = required;
    else delete schema.required;
  }
  for (const schema of schemas) {
    const others = schema.additionalProperties;
    if (isJsonObject(others) && isAbsent(others)) schema.additionalProperties = false;
    const members = partsOf(schema, "anyOf");
    if (!members.some(isAbsent)) continue;
    const kept = members.filter((member) => !isAbsent(member));
    delete schema.anyOf;
    Object.assign(schema, { ...(kept.length > 1 ? { anyOf: kept } : union(kept)), ...schema });
  }
  for (const schema of schemas) {
    if (!isAbsent(schema)) continue;
    delete schema.type;
    Object.assign(schema, never());
  }
}
