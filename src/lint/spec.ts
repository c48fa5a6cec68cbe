import { NearMisses } from "../base/near-miss.js";
import { type CodeUse, readCodeUses } from "../extension/document/code-uses.js";
import {
  guessIdentifier,
  type IdentifierDeclaration,
} from "../extension/document/declared-identifier.js";
import type { Example } from "../extension/document/examples.js";
import {
  type FieldTable,
  fieldNameIn,
  readFieldTables,
} from "../extension/document/field-tables.js";
import type { LabelledValue } from "../extension/document/header.js";
import { isMember, type JsonMember, type JsonNode } from "../extension/document/json-node.js";
import type { KeyUse } from "../extension/document/keys.js";
import { type ExampleMessage, readMessages } from "../extension/document/messages.js";
import { type MethodUse, readMethodUses } from "../extension/document/method-uses.js";
import type { ClaimedRevision } from "../extension/document/revisions.js";
import { readSep, type Sep } from "../extension/document/sep.js";
import { readSettings, type Settings } from "../extension/document/settings.js";
import { brief, introductionOf, isEnglish, textOf } from "../extension/prose/blocks.js";
import { keywordsIn } from "../extension/prose/keywords.js";
import { isInQuotation } from "../extension/prose/quotations.js";
import type { ExtensionSchema } from "../extension/schema.js";
import { readSpecFile } from "../extension/spec.js";
import type { Document, Fence, Table } from "../markdown/model.js";
import { OFFICIAL_PREFIX } from "../mcp/identifier.js";
import { OFFICIAL_EXTENSIONS } from "../mcp/names.js";

/** The files around a document, for its relative links. */
export interface Neighbours {
  /** If not, the document may be a copy that has left them behind. */
  isInRepository: boolean;
  /** Whether a path from the document's folder is known to lead nowhere. */
  lacks(path: string): boolean;
}

export interface SpecContext {
  file?: string;
  neighbours?: Neighbours;
  schema?: ExtensionSchema;
  /** The identifier in the project's manifest. */
  expectedIdentifier?: string;
}

/** One file of a spec, for the rules that check each by itself. */
export interface SpecPart extends Pick<SpecContext, "file" | "neighbours"> {
  document: Document;
}

/** What a document says about its extension, read once for all rules. */
export interface Spec extends SpecContext, SpecPart {
  /** Its `Label: value` lines and two-column rows. */
  fields: LabelledValue[];
  /** All prose, one block a line. */
  proseText: string;
  isEnglish: boolean;
  /** The words of the prose and of type declarations: the names that the document explains. */
  documentedWords: ReadonlySet<string>;
  /** The names of the members in type declarations. */
  typeMembers: ReadonlySet<string>;
  /** The names that tables and code spans give to fields. */
  documentedFields: NearMisses;
  sep?: Sep;
  /** Whether it specifies an extension, unlike a SEP for the core protocol or a page with no requirement. */
  specifiesExtension: boolean;
  /**
   * Whether it records how the core protocol is or came to be: a Final SEP for it, or one page of
   * a site that speaks of no extension. What a proposal is held to does not apply.
   */
  isRecord: boolean;
  hasRequirements: boolean;
  declarations: IdentifierDeclaration[];
  /** The declared identifier or, failing that, the one that the examples use. */
  identifier?: string;
  /** Whether it speaks for MCP, and so may define names under MCP's prefix. */
  isOfficial: boolean;
  /** The protocol revisions that it claims to work with, the newest first. */
  claims: ClaimedRevision[];
  examples: Example[];
  /** Every member of every object in the examples. */
  members: JsonMember[];
  messages: ExampleMessage[];
  /** The outermost object of each message. */
  envelopes: ReadonlySet<JsonNode>;
  settings: Settings[];
  fieldTables: FieldTable[];
  keyUses: KeyUse[];
  methodUses: MethodUse[];
  codeUses: CodeUse[];
}

const SPEAKS_AS_EXTENSION = /\bthis (?:[\w-]+ ){0,5}(?<!\ban? )extension\b/i;

export function readSpec(text: string, context: SpecContext): Spec {
  const { document, fields, declarations, claims, examples, keyUses } = readSpecFile({
    name: context.file ?? "",
    text,
  });
  const proseText = document.prose.map((block) => block.text).join("\n");
  const sep = readSep(document, fields, context.file);
  const messages = readMessages(examples);
  const fieldTables = readFieldTables(document).filter(
    // A SEP may have its header as a table.
    (table) => !(sep?.header.get("Status")?.block.row && table.fields.has("Status")),
  );
  const negotiated = guessIdentifier(keyUses);
  // A proposal may be on the wrong track; its examples then show an extension that is new.
  const showsNewExtension =
    negotiated !== undefined && !OFFICIAL_EXTENSIONS.has(negotiated) && !sep?.isFinal;
  const isCoreSep =
    sep !== undefined &&
    declarations.length === 0 &&
    !showsNewExtension &&
    !/extension/i.test(sep.header.get("Type")?.value ?? "");
  const isCorePage =
    document.frontMatterTitle !== undefined &&
    declarations.length === 0 &&
    context.expectedIdentifier === undefined &&
    !showsNewExtension &&
    !SPEAKS_AS_EXTENSION.test(`This ${document.frontMatterTitle}\n${proseText}`);
  const identifier =
    declarations[0]?.name ?? context.expectedIdentifier ?? (isCoreSep ? undefined : negotiated);
  const types = readTypeDeclarations(document);
  const hasRequirements = document.prose.some((block) =>
    keywordsIn(block).some(
      ({ mentioned, start }) => !mentioned && !isInQuotation(block.masked, start),
    ),
  );
  return {
    ...context,
    document,
    fields,
    proseText,
    isEnglish: isEnglish(proseText),
    documentedWords: wordsOf([proseText, ...types].join("\n")),
    typeMembers: new Set(types.flatMap(membersOfType)),
    documentedFields: new NearMisses(readFieldNames(document, fieldTables)),
    sep,
    specifiesExtension: !isCoreSep && !isCorePage && (hasRequirements || declarations.length > 0),
    isRecord: isCorePage || (isCoreSep && sep.isFinal),
    hasRequirements,
    declarations,
    identifier,
    isOfficial:
      (identifier?.startsWith(`${OFFICIAL_PREFIX}/`) ?? false) ||
      (sep !== undefined && declarations.length === 0),
    claims,
    examples,
    members: examples.flatMap(({ nodes }) => nodes.filter(isMember)),
    messages,
    envelopes: new Set(messages.map(({ node }) => node)),
    settings: readSettings(keyUses, identifier),
    fieldTables,
    keyUses,
    methodUses: readMethodUses(document),
    codeUses: readCodeUses(document, examples),
  };
}

/** Whether a site generator shows it, which may number headings and make anchors in its own way. */
export function isForSite({ file, document }: SpecPart): boolean {
  return file?.endsWith(".mdx") || document.frontMatterTitle !== undefined;
}

/** The heading and the sentence above an example or a table. */
export function captionOf(block: Fence | Table): string {
  return `${brief(block.section.title)} ${introductionOf(block)}`;
}

function readTypeDeclarations({ fences }: Document): string[] {
  return fences
    .map(({ text }) => text)
    .filter((text) => /\b(?:interface|type|class) \w|"properties"/.test(text));
}

/** A message has `properties` only within a tool's own schema. */
function membersOfType(text: string): string[] {
  return text.includes('"jsonrpc":') ? [] : (text.match(/(?<![\w$])[\w$]+(?="?\??:)/g) ?? []);
}

function wordsOf(text: string): Set<string> {
  return new Set([...(text.match(/[\w$]+/g) ?? []), ...(text.match(/[\w$-]+/g) ?? [])]);
}

function readFieldNames({ prose }: Document, tables: FieldTable[]): string[] {
  const inCode = prose.flatMap((block) =>
    block.codeSpans.flatMap((span) => fieldNameIn(textOf(block, span)) ?? []),
  );
  return [...tables.flatMap(({ fields }) => [...fields.keys()]), ...inCode];
}
