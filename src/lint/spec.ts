import { NearMisses } from "../base/near-miss.js";
import { type CodeUse, readCodeUses } from "../extension/document/code-uses.js";
import { type Declaration, guessIdentifier } from "../extension/document/declared-identifier.js";
import { type Example, readExamples } from "../extension/document/examples.js";
import {
  type FieldTable,
  fieldNameIn,
  readFieldTables,
} from "../extension/document/field-tables.js";
import { type KeyUse, readKeyUses } from "../extension/document/keys.js";
import { type Message, readMessages } from "../extension/document/messages.js";
import { type MethodUse, readMethodUses } from "../extension/document/method-uses.js";
import { isEnglish, textOf } from "../extension/document/prose.js";
import { readSep, type Sep } from "../extension/document/sep.js";
import { readSettings, type Settings } from "../extension/document/settings.js";
import type { ExtensionSchema } from "../extension/schema.js";
import { readSpecFile } from "../extension/spec.js";
import type { Document } from "../markdown/model.js";
import { OFFICIAL_PREFIX } from "../mcp/identifier.js";
import type { Era } from "../mcp/revisions.js";

export interface SpecContext {
  file?: string;
  schema?: ExtensionSchema;
  /** The identifier in the project's manifest. */
  expectedIdentifier?: string;
}

/** What a document says about its extension, read once for all rules. */
export interface Spec extends SpecContext {
  document: Document;
  /** All prose, one block a line. */
  proseText: string;
  isEnglish: boolean;
  /** The words of the prose and of type declarations: the names that the document explains. */
  documentedWords: ReadonlySet<string>;
  /** The names that tables and code spans give to fields. */
  documentedFields: NearMisses;
  sep?: Sep;
  /** Whether it specifies an extension, unlike a SEP for the core protocol or a page with no requirement. */
  specifiesExtension: boolean;
  hasRequirements: boolean;
  declarations: Declaration[];
  /** The declared identifier or, failing that, the one that the examples use. */
  identifier?: string;
  /** Whether it speaks for MCP, and so may define names under MCP's prefix. */
  isOfficial: boolean;
  /** The eras of the protocol revisions that it claims to work with, and the offset of each claim. */
  claims: Map<Era, number>;
  examples: Example[];
  messages: Message[];
  settings: Settings[];
  fieldTables: FieldTable[];
  keyUses: KeyUse[];
  methodUses: MethodUse[];
  codeUses: CodeUse[];
}

export function readSpec(text: string, context: SpecContext): Spec {
  const { document, fields, declarations, claims } = readSpecFile({
    name: context.file ?? "",
    text,
  });
  const proseText = document.prose.map((block) => block.text).join("\n");
  const sep = readSep(document, fields, context.file);
  const examples = readExamples(document);
  const keyUses = readKeyUses(document, examples);
  const fieldTables = readFieldTables(document);
  const isCoreSep =
    sep !== undefined &&
    declarations.length === 0 &&
    !/extension/i.test(sep.header.get("Type")?.value ?? "");
  const identifier =
    declarations[0]?.name ??
    context.expectedIdentifier ??
    (isCoreSep ? undefined : guessIdentifier(keyUses));
  const hasRequirements = document.prose.some(({ keywords }) =>
    keywords.some(({ mentioned }) => !mentioned),
  );
  return {
    ...context,
    document,
    proseText,
    isEnglish: isEnglish(proseText),
    documentedWords: readDocumentedWords(document, proseText),
    documentedFields: new NearMisses(readFieldNames(document, fieldTables)),
    sep,
    specifiesExtension: !isCoreSep && (hasRequirements || declarations.length > 0),
    hasRequirements,
    declarations,
    identifier,
    isOfficial:
      (identifier?.startsWith(`${OFFICIAL_PREFIX}/`) ?? false) ||
      (sep !== undefined && declarations.length === 0),
    claims,
    examples,
    messages: readMessages(examples),
    settings: readSettings(keyUses, identifier),
    fieldTables,
    keyUses,
    methodUses: readMethodUses(document),
    codeUses: readCodeUses(document, examples),
  };
}

function readDocumentedWords({ fences }: Document, proseText: string): Set<string> {
  const types = fences.filter(({ text }) =>
    /\b(?:interface|type|class) \w|"properties"/.test(text),
  );
  const text = [proseText, ...types.map((fence) => fence.text)].join("\n");
  return new Set([...(text.match(/[\w$]+/g) ?? []), ...(text.match(/[\w$-]+/g) ?? [])]);
}

function readFieldNames({ prose }: Document, tables: FieldTable[]): string[] {
  const inCode = prose.flatMap((block) =>
    block.codeSpans.flatMap((span) => fieldNameIn(textOf(block, span)) ?? []),
  );
  return [...tables.flatMap(({ fields }) => [...fields.keys()]), ...inCode];
}
