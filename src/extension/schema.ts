import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";
import type { OpenSchema, Violation } from "../schema/validate.js";
import { conjunctsOf, definitionsOf, methodOf, objectAt, propertySchemas } from "./definitions.js";
import { type Side, sideNamedIn } from "./document/settings.js";

/** An extension's schema, as far as its spec can be compared with it. */
export interface ExtensionSchema {
  /** The names of the definitions of each method. */
  methods: Map<string, { message: string; result?: string }>;
  /** The definitions of the results that have a `resultType` of their own, by that value. */
  resultTypes: Map<string, string>;
  settings: Array<{ definition: string; side?: Side; names: string[] }>;
  /** The definition of what tool results carry in `_meta` under the identifier. */
  toolResultMeta?: string;
  /** Whether a definition has a property at this path. */
  declares(definition: string, ...path: string[]): boolean;
  validate(definition: string, value: JsonValue): Violation[];
}

const SETTINGS = /^\w*(?:Client|Server|Extension)(?:Settings|Capability)$|^Settings$/;

/** The schema must have no invalid keyword and no reference that leads nowhere. */
export function readExtensionSchema(schema: OpenSchema): ExtensionSchema {
  const root: JsonObject = isJsonObject(schema.value) ? schema.value : {};
  const definitions = definitionsOf(root);
  const methods: ExtensionSchema["methods"] = new Map();
  const resultTypes = new Map<string, string>();
  const settings: ExtensionSchema["settings"] = [];
  for (const [name, definition] of definitions) {
    const method = methodOf(root, definition);
    if (method !== undefined && !methods.has(method)) {
      const result = name.replace(/Request$/, "Result");
      methods.set(method, {
        message: name,
        result: result !== name && definitions.has(result) ? result : undefined,
      });
    }
    for (const { const: value } of conjunctsOf(root, {
      allOf: propertySchemas(root, definition, "resultType"),
    })) {
      if (typeof value === "string") resultTypes.set(value, name);
    }
    if (SETTINGS.test(name)) {
      const names = conjunctsOf(root, definition).flatMap((part) =>
        Object.keys(objectAt(part, "properties")),
      );
      settings.push({ definition: name, side: sideNamedIn(name), names });
    }
  }
  return {
    methods,
    resultTypes,
    settings,
    toolResultMeta: definitions.has("ToolResultMeta") ? "ToolResultMeta" : undefined,
    declares: (definition, ...path) =>
      path.reduce(
        (allOf: JsonValue[], name) => propertySchemas(root, { allOf }, name),
        [definitions.get(definition) ?? true],
      ).length > 0,
    validate: (definition, value) =>
      schema.validate(schema.definitions.get(definition) ?? "", value),
  };
}
