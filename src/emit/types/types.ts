import { camelCase } from "../../base/casing.js";
import { InputError } from "../../base/errors.js";
import {
  type Definition,
  type ExtensionSchema,
  type MessageDefinition,
  TOOL_RESULT_META,
} from "../../extension/schema.js";
import { propertyAt, requiredBy } from "../../schema/structure.js";
import { propertyKey, quote, TypePrinter } from "./print-type.js";
import { readAliases } from "./read-types.js";
import { TypeNames } from "./type-names.js";

const HEADER =
  "// Generated from schema/draft/schema.json. Change the schema, then run the `generate` script.";

const NO_FIELDS = "{ [key: string]: never }";

/** The text of src/generated/types.ts. */
export function generateTypes(schema: ExtensionSchema, identifier: string): string {
  // The runtime imports this type, also where the extension puts nothing on tool results.
  const standIns = schema.toolResultMeta ? [] : [TOOL_RESULT_META];
  const names = new TypeNames(["Methods", "Notifications", "NonNullable", ...standIns]);
  const aliases = readAliases(schema.graph, names);
  const anyName = names.claim("JsonValue");
  const printer = new TypePrinter(anyName);

  const declarations = aliases.map(({ name, type, docs }) =>
    declareType(name, printer.printAfter(`export type ${name} =`, type), printer.printDocs(docs)),
  );
  if (printer.usesAny) {
    const parts = ["string", "number", "boolean", "null", `${anyName}[]`];
    const type = [...parts, `{ [key: string]: ${anyName} }`]
      .map((part) => `\n  | ${part}`)
      .join("");
    declarations.push(declareType(anyName, type, comment("Any JSON value.")));
  }

  const typeNames = new Map(aliases.map(({ definition, name }) => [definition, name]));
  const statements = [
    HEADER,
    declareConstant("EXTENSION_ID", quote(identifier), comment("The extension's identifier.")),
    ...declarations,
    ...standIns.map((name) => declareType(name, " never", comment("The schema has none."))),
    ...declareMessages(schema, ({ name }) => typeNames.get(name)),
  ];
  return `${statements.join("\n\n")}\n`;
}

/** The name under which the code knows a message. */
export function keyOf({ stem, kind }: MessageDefinition): string {
  return camelCase(stem) || kind;
}

function declareMessages(
  schema: ExtensionSchema,
  typeNameOf: (definition: Definition) => string | undefined,
): string[] {
  const requests = messagesByKey(schema, "request");
  const notifications = messagesByKey(schema, "notification");

  const paramsOf = (message: MessageDefinition): string => {
    if (propertyAt([message.node], "params").length === 0) return NO_FIELDS;
    const params = `${typeNameOf(message)}["params"]`;
    return requiredBy([message.node]).includes("params") ? params : `NonNullable<${params}>`;
  };

  const methodTable = printTable(requests, ",", (request) => [
    `method: ${quote(request.method)}`,
    `request: ${quote(request.name)}`,
    `result: ${quote(resultOf(request).name)}`,
  ]);
  const methodTypes = printTable(requests, ";", (request) => [
    `params: ${paramsOf(request)}`,
    `result: ${typeNameOf(resultOf(request))}`,
  ]);
  const notificationTable = printTable(notifications, ",", ({ method, name }) => [
    `method: ${quote(method)}`,
    `notification: ${quote(name)}`,
  ]);
  const notificationTypes = printTable(notifications, ";", paramsOf);

  return [
    declareConstant(
      "METHODS",
      `${methodTable} as const`,
      comment("Each request's method, and the definitions that describe it."),
    ),
    declareType("Methods", ` ${methodTypes}`, comment("Each request's params and result.")),
    declareConstant(
      "NOTIFICATIONS",
      `${notificationTable} as const`,
      comment("Each notification's method, and the definition that describes it."),
    ),
    declareType("Notifications", ` ${notificationTypes}`, comment("Each notification's params.")),
  ];
}

function messagesByKey(
  { messages }: ExtensionSchema,
  kind: MessageDefinition["kind"],
): Map<string, MessageDefinition> {
  const byKey = new Map<string, MessageDefinition>();
  for (const message of messages.values()) {
    if (message.kind !== kind) continue;
    const key = keyOf(message);
    const rival = byKey.get(key);
    if (rival) {
      throw new InputError(
        `The definitions ${rival.name} and ${message.name} would both be \`${key}\` in the code. Rename one.`,
      );
    }
    byKey.set(key, message);
  }
  return byKey;
}

function resultOf({ name, stem, result }: MessageDefinition): Definition {
  if (result) return result;
  throw new InputError(
    `The schema defines ${name} but no ${stem}Result. Add it; { "type": "object" } will do for an empty result.`,
  );
}

/** An object literal or object type with one entry for each message. */
function printTable(
  messages: ReadonlyMap<string, MessageDefinition>,
  separator: "," | ";",
  entryOf: (message: MessageDefinition) => string | string[],
): string {
  if (messages.size === 0) return "{}";
  const rows = [...messages].map(([key, message]) => {
    const entry = entryOf(message);
    const value = Array.isArray(entry)
      ? `{\n${entry.map((line) => `    ${line}${separator}\n`).join("")}  }`
      : entry;
    return `  ${propertyKey(key)}: ${value}${separator}\n`;
  });
  return `{\n${rows.join("")}}`;
}

function comment(text: string): string {
  return `/** ${text} */\n`;
}

/** `type` starts with the space or line break that follows the equals sign. */
function declareType(name: string, type: string, docs: string): string {
  return `${docs}export type ${name} =${type};`;
}

function declareConstant(name: string, value: string, docs: string): string {
  return `${docs}export const ${name} = ${value};`;
}
