import { capitalize } from "../../../base/casing.js";
import { InputError } from "../../../base/errors.js";
import type { JsonValue } from "../../../base/json.js";
import { appendPointer } from "../../../base/json-pointer.js";
import {
  META_KEYWORD,
  type MetaDefinition,
  type MetaPlace,
  placeOf,
  servesUndeclared,
  TOOL_RESULT_META,
} from "../../../extension/declarations.js";
import { directFieldsOf } from "../../../extension/fields.js";
import { fixedRevision, REVISION } from "../../../extension/revision-setting.js";
import {
  type Definition,
  type ExtensionSchema,
  type MessageDefinition,
  ownMessagesOf,
  settingsNameOf,
  settingsOf,
  withNamedRoot,
} from "../../../extension/schema.js";
import { PROTOCOL_VERSION_KEY } from "../../../mcp/names.js";
import { PEERS } from "../../../mcp/peers.js";
import { bundleDefinitions } from "../../../schema/bundle.js";
import { keywordsOf, propertyAt, requiredBy } from "../../../schema/structure.js";
import { quote, TypePrinter } from "./print-type.js";
import { printValue } from "./print-value.js";
import { readAliases } from "./read-types.js";
import { byCodeName, codeNameOf, printTable } from "./tables.js";
import { TypeNames } from "./type-names.js";

const HEADER =
  "// Generated from schema/draft/schema.json. Change the schema, then run the `generate` script.";

const TABLE_TYPES = [
  "Methods",
  "Notifications",
  "NonNullable",
  "RequestMetaEntries",
  "ResultMetaEntries",
  "MessageMetaEntries",
  "ErrorData",
  "Without",
];

type TypeNameOf = (definition: Definition) => string | undefined;

/** Being generic, it applies to each form of a union. */
const WITHOUT = `/** Leaves out a member that the SDK writes. */
type Without<Whole, Member> = {
  [Key in keyof Whole as Key extends Member ? never : Key]: Whole[Key];
};`;

const CARRIERS: Record<MetaPlace, string> = {
  request: "core requests",
  result: "core results",
  message: "what a server sends",
};

const NO_FIELDS = "{ [key: string]: never }";

/** The text of src/generated/types.ts. */
export function generateTypes(written: ExtensionSchema, identifier: string): string {
  const schema = withNamedRoot(written);
  // The runtime imports these three types, whether or not the schema has them.
  const isMissing = (name: string) => !schema.graph.definitions.has(name);
  const settings = PEERS.map((peer) => ({
    name: settingsNameOf(peer),
    parts: settingsOf(schema, peer),
  })).filter(({ name }) => isMissing(name));
  const standIns = [TOOL_RESULT_META].filter(isMissing);
  const names = new TypeNames([...TABLE_TYPES, ...standIns, ...settings.map(({ name }) => name)]);
  const revisions = schema.settings.flatMap(({ node }) =>
    fixedRevision(node) === undefined ? [] : propertyAt([node], REVISION),
  );
  const aliases = readAliases(schema.graph, names, revisions);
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
  const typeNameOf: TypeNameOf = ({ name }) => typeNames.get(name);
  const statements = [
    HEADER,
    declareConstant("EXTENSION_ID", quote(identifier), comment("The extension's identifier.")),
    ...declarations,
    ...standIns.map((name) => declareType(name, " never", comment("The schema has none."))),
    ...settings.map(({ name, parts }) =>
      declareType(
        name,
        ` ${parts.map(typeNameOf).join(" & ") || NO_FIELDS}`,
        comment("What this side declares."),
      ),
    ),
    ...declareMessages(schema, typeNameOf),
    ...declareMeta(schema, "request", typeNameOf),
    ...declareMeta(schema, "result", typeNameOf),
    ...declareMeta(schema, "message", typeNameOf),
    ...declareErrors(schema, typeNameOf),
    declareSchema(schema, settings),
  ];
  return `${statements.join("\n\n")}\n`;
}

/** The name under which the code knows a message. */
export function keyOf({ name, kind }: MessageDefinition): string {
  return codeNameOf(name, kind);
}

/** Whether its params extend MCP's own, whose `_meta` the SDK writes. */
export function requiresEnvelope({ node }: MessageDefinition): boolean {
  return requiredBy(propertyAt([node], "params", "_meta")).includes(PROTOCOL_VERSION_KEY);
}

/** A `ToolResultMeta` that only its name declares has `onToolResult` and no name in the code. */
export function isNamedMeta({ node }: MetaDefinition): boolean {
  return META_KEYWORD in keywordsOf(node);
}

function declareMessages(schema: ExtensionSchema, typeNameOf: TypeNameOf): string[] {
  const ofKind = (kind: MessageDefinition["kind"]) =>
    byCodeName(
      ownMessagesOf(schema).filter((message) => message.kind === kind),
      kind,
    );
  const requests = ofKind("request");
  const notifications = ofKind("notification");

  const paramsOf = (message: MessageDefinition): string => {
    if (propertyAt([message.node], "params").length === 0) return NO_FIELDS;
    const params = `${typeNameOf(message)}["params"]`;
    return requiredBy([message.node]).includes("params") ? params : `NonNullable<${params}>`;
  };

  // The SDK adds `resultType`, and takes it away again.
  const requiresResultType = ({ node }: Definition) =>
    (directFieldsOf([node]).get("resultType")?.required ?? "never") !== "never";
  const resultTypeOf = (result: Definition) =>
    requiresResultType(result)
      ? `Without<${typeNameOf(result)}, "resultType">`
      : typeNameOf(result);
  const needsHelper = [...requests.values()].some(
    (request) => requiresEnvelope(request) || requiresResultType(resultOf(request)),
  );

  const methodTable = printTable(requests, ",", (request) => [
    `method: ${quote(request.method)}`,
    `request: ${quote(request.name)}`,
    `result: ${quote(resultOf(request).name)}`,
    ...undeclaredMember(request),
  ]);
  const methodTypes = printTable(requests, ";", (request) => [
    `params: ${requiresEnvelope(request) ? `Without<${paramsOf(request)}, "_meta">` : paramsOf(request)}`,
    `result: ${resultTypeOf(resultOf(request))}`,
    ...undeclaredMember(request),
  ]);
  const notificationTable = printTable(notifications, ",", ({ method, name }) => [
    `method: ${quote(method)}`,
    `notification: ${quote(name)}`,
  ]);
  const notificationTypes = printTable(notifications, ";", paramsOf);

  return [
    ...(needsHelper ? [WITHOUT] : []),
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

function declareMeta(schema: ExtensionSchema, place: MetaPlace, typeNameOf: TypeNameOf): string[] {
  const entries = byCodeName(
    schema.meta.filter((entry) => placeOf(entry) === place && isNamedMeta(entry)),
    "meta",
  );
  const table = printTable(entries, ",", (entry) => [
    `key: ${entry.key === undefined ? "EXTENSION_ID" : quote(entry.key)}`,
    `methods: [${entry.methods.map(quote).join(", ")}]`,
    `definition: ${quote(entry.name)}`,
    ...(entry.ignoreInvalid ? ["ignoreInvalid: true"] : []),
    ...undeclaredMember(entry),
  ]);
  const types = printTable(entries, ";", (entry) => [
    `method: ${entry.methods.map(quote).join(" | ")}`,
    `value: ${typeNameOf(entry)}`,
    ...undeclaredMember(entry),
  ]);
  return [
    declareConstant(
      `${place.toUpperCase()}_META`,
      `${table} as const`,
      comment(`Each \`_meta\` entry of ${CARRIERS[place]}: its key, methods and definition.`),
    ),
    declareType(
      `${capitalize(place)}MetaEntries`,
      ` ${types}`,
      comment("Each entry's methods and value."),
    ),
  ];
}

function declareErrors(schema: ExtensionSchema, typeNameOf: TypeNameOf): string[] {
  const errors = byCodeName(schema.errors, "error");
  const table = printTable(errors, ",", ({ name, code, message }) => [
    `code: ${code}`,
    `message: ${quote(message)}`,
    `definition: ${quote(name)}`,
  ]);
  const types = printTable(errors, ";", (error) => `${typeNameOf(error)}`);
  return [
    declareConstant(
      "ERRORS",
      `${table} as const`,
      comment("Each error, and the definition of its data."),
    ),
    declareType("ErrorData", ` ${types}`, comment("Each error's data.")),
  ];
}

/** `settings` has the sides whose definitions go by other names, or that have none. */
function declareSchema(
  { graph }: ExtensionSchema,
  settings: { name: string; parts: Definition[] }[],
): string {
  const definitions = bundleDefinitions(graph);
  for (const { name, parts } of settings) {
    const allOf = parts.map((part): JsonValue => ({ $ref: appendPointer("#/$defs", part.name) }));
    definitions.set(name, allOf.length > 0 ? { allOf } : { type: "object" });
  }
  return declareConstant(
    "DEFINITIONS",
    printValue(Object.fromEntries(definitions), 80),
    comment("What the handlers validate against: the schema's files as one, without annotations."),
  );
}

function undeclaredMember(definition: Definition): string[] {
  return servesUndeclared(definition) ? ["undeclared: true"] : [];
}

function resultOf({ name, stem, result }: MessageDefinition): Definition {
  if (result) return result;
  throw new InputError(
    `The schema defines ${name} but no ${stem}Result. Add it; { "type": "object" } will do for an empty result.`,
  );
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
