import { Project, type WriterFunction } from "ts-morph";
import { InputError } from "../../base/errors.js";
import type { JsonObject } from "../../base/json.js";
import {
  definitionsOf,
  type Message,
  messagesOf,
  propertySchemas,
  requiresProperty,
} from "../../extension/definitions.js";
import { propertyKey, quote, TypePrinter } from "./print-type.js";
import { readAliases } from "./read-types.js";
import { TypeNames } from "./type-names.js";

const HEADER =
  "// Generated from schema/draft/schema.json. Change the schema, then run the `generate` script.";

const NO_FIELDS = "{ [key: string]: never }";

/** The text of src/generated/types.ts. */
export function generateTypes(schema: JsonObject, identifier: string): string {
  // The runtime imports this type, also where the extension puts nothing on tool results.
  const standIns = ["ToolResultMeta"].filter((name) => !definitionsOf(schema).has(name));
  const names = new TypeNames(["Methods", "Notifications", "NonNullable", ...standIns]);
  const aliases = readAliases(schema, names);
  const anyName = names.claim("JsonValue");
  const printer = new TypePrinter(anyName, identifier);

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
  return printFile([
    declareConstant("EXTENSION_ID", quote(identifier), comment("The extension's identifier.")),
    ...declarations,
    ...standIns.map((name) => declareType(name, "never", comment("The schema has none."))),
    ...declareMessages(schema, (definition) => typeNames.get(definition)),
  ]);
}

function declareMessages(
  schema: JsonObject,
  typeNameOf: (definition: string) => string | undefined,
): WriterFunction[] {
  const definitions = definitionsOf(schema);
  const requests = messagesOf(schema, "Request");
  const notifications = messagesOf(schema, "Notification");

  const paramsOf = ({ definition }: Message): string => {
    const message = definitions.get(definition) ?? {};
    if (propertySchemas(schema, message, "params").length === 0) return NO_FIELDS;
    const params = `${typeNameOf(definition)}["params"]`;
    return requiresProperty(schema, message, "params") ? params : `NonNullable<${params}>`;
  };
  const resultOf = ({ definition }: Message): string => {
    const result = definition.replace(/Request$/, "Result");
    if (definitions.has(result)) return result;
    throw new InputError(
      `The schema defines ${definition} but no ${result}. Add it; { "type": "object" } will do for an empty result.`,
    );
  };

  const methodTable = printTable(requests, ",", (request) => [
    `method: ${quote(request.method)}`,
    `request: ${quote(request.definition)}`,
    `result: ${quote(resultOf(request))}`,
  ]);
  const methodTypes = printTable(requests, ";", (request) => [
    `params: ${paramsOf(request)}`,
    `result: ${typeNameOf(resultOf(request))}`,
  ]);
  const notificationTable = printTable(notifications, ",", ({ method, definition }) => [
    `method: ${quote(method)}`,
    `notification: ${quote(definition)}`,
  ]);
  const notificationTypes = printTable(notifications, ";", paramsOf);

  return [
    declareConstant(
      "METHODS",
      `${methodTable} as const`,
      comment("Each request's method, and the definitions that describe it."),
    ),
    declareType("Methods", methodTypes, comment("Each request's params and result.")),
    declareConstant(
      "NOTIFICATIONS",
      `${notificationTable} as const`,
      comment("Each notification's method, and the definition that describes it."),
    ),
    declareType("Notifications", notificationTypes, comment("Each notification's params.")),
  ];
}

/** An object literal or object type with one entry for each message. */
function printTable(
  messages: Message[],
  separator: "," | ";",
  entryOf: (message: Message) => string | string[],
): string {
  if (messages.length === 0) return "{}";
  const rows = messages.map((message) => {
    const entry = entryOf(message);
    const value = Array.isArray(entry)
      ? `{\n${entry.map((line) => `    ${line}${separator}\n`).join("")}  }`
      : entry;
    return `  ${propertyKey(message.key)}: ${value}${separator}\n`;
  });
  return `{\n${rows.join("")}}`;
}

function comment(text: string): string {
  return `/** ${text} */\n`;
}

function declareType(name: string, type: string, docs: string): WriterFunction {
  const space = /^\s/.test(type) ? "" : " ";
  return declare(`${docs}export type ${name} =${space}${type};`);
}

function declareConstant(name: string, value: string, docs: string): WriterFunction {
  return declare(`${docs}export const ${name} = ${value};`);
}

/** Written as text, because ts-morph's structures add a hanging indent to multi-line types. */
function declare(statement: string): WriterFunction {
  return (writer) => writer.blankLine().writeLine(statement);
}

function printFile(statements: WriterFunction[]): string {
  const project = new Project({ useInMemoryFileSystem: true });
  return project
    .createSourceFile("types.ts", { statements: [HEADER, ...statements] })
    .getFullText();
}
