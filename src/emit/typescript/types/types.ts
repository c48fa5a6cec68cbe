import type { JsonValue } from "../../../base/json.js";
import { appendPointer } from "../../../base/json-pointer.js";
import { TOOL_RESULT_META } from "../../../extension/declarations.js";
import { fixedRevision, REVISION } from "../../../extension/revision-setting.js";
import { type Definition, type ExtensionSchema, withNamedRoot } from "../../../extension/schema.js";
import { datesOf, SUPPORTED_REVISIONS } from "../../../mcp/revisions/index.js";
import type { Revision } from "../../../mcp/revisions/revision.js";
import { bundleDefinitions } from "../../../schema/bundle.js";
import { propertyAt } from "../../../schema/structure.js";
import { readAliases } from "../../types/read-types.js";
import { TypeNames } from "../../types/type-names.js";
import { isIdentifier, KEYWORDS } from "../names.js";
import { FEATURE_TABLES, missingSettingsOf } from "./feature-tables.js";
import { comment, declareConstant, declareType } from "./print-declaration.js";
import { propertyKey, quote, TypePrinter } from "./print-type.js";
import { printValue } from "./print-value.js";

const HEADER =
  "// Generated from schema/draft/schema.json. Change the schema, then run the `generate` script.";

const DEFINITION_TYPES = "DefinitionTypes";

/** The text of src/generated/types.ts. */
export function generateTypes(
  written: ExtensionSchema,
  identifier: string,
  optionalDefinitions: string[] = [],
  protocolRevisions = SUPPORTED_REVISIONS,
): string {
  const schema = withNamedRoot(written);
  // The runtime imports these types, whether or not the schema has them.
  const standIns = [TOOL_RESULT_META, ...optionalDefinitions].filter(
    (name) => !schema.graph.definitions.has(name),
  );
  const tables = Object.values(FEATURE_TABLES);
  const names = new TypeNames(
    [
      ...KEYWORDS,
      DEFINITION_TYPES,
      ...tables.flatMap(({ typeNames }) => typeNames),
      ...standIns,
      ...missingSettingsOf(schema).map(({ name }) => name),
    ],
    isIdentifier,
  );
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
  const typeNameOf = ({ name }: Definition) => typeNames.get(name);
  const statements = [
    HEADER,
    declareConstant("EXTENSION_ID", quote(identifier), comment("The extension's identifier.")),
    ...declareRevisions(protocolRevisions),
    ...declarations,
    ...standIns.map((name) => declareType(name, " never", comment("The schema has none."))),
    ...tables.flatMap(({ declare }) => declare(schema, typeNameOf)),
    declareDefinitionTypes(schema, typeNames),
    declareSchema(schema),
  ];
  return `${statements.join("\n\n")}\n`;
}

function declareRevisions(claimed: readonly Revision[]): string[] {
  // The SDK that this tool installs speaks no revision that the tool does not know.
  const known = claimed.filter(({ readAs }) => !readAs);
  const revisions = known.length > 0 ? known : claimed;
  return [
    declareConstant(
      "PROTOCOL_REVISIONS",
      `${printValue(datesOf(revisions))} as const`,
      comment("The protocol versions in the header of the specification, the newest first."),
    ),
    declareConstant(
      "HANDSHAKE_REVISIONS: readonly string[]",
      printValue(datesOf(revisions.filter(({ hasHandshake }) => hasHandshake))),
      comment("Those in which peers negotiate once, and not with each request."),
    ),
  ];
}

function declareDefinitionTypes(
  schema: ExtensionSchema,
  typeNames: ReadonlyMap<string | undefined, string>,
): string {
  const names = [
    ...schema.graph.definitions.keys(),
    ...missingSettingsOf(schema).map(({ name }) => name),
  ];
  const members = names.map((name) => `\n  ${propertyKey(name)}: ${typeNames.get(name) ?? name};`);
  return declareType(
    DEFINITION_TYPES,
    ` {${members.join("")}\n}`,
    comment("The type of each definition, by its name in the schema."),
  );
}

function declareSchema(schema: ExtensionSchema): string {
  const definitions = bundleDefinitions(schema.graph);
  for (const { name, parts } of missingSettingsOf(schema)) {
    const allOf = parts.map((part): JsonValue => ({ $ref: appendPointer("#/$defs", part.name) }));
    definitions.set(name, allOf.length > 0 ? { allOf } : { type: "object" });
  }
  return declareConstant(
    "DEFINITIONS",
    printValue(Object.fromEntries(definitions), 80),
    comment("What the handlers validate against: the schema's files as one, without annotations."),
  );
}
