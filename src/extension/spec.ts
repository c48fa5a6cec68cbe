import { inFile } from "../base/errors.js";
import type { NearMisses } from "../base/near-miss.js";
import type { Document } from "../markdown/model.js";
import { parseDocument } from "../markdown/parse.js";
import { type CodeUse, readCodeUses } from "./document/code-uses.js";
import {
  guessIdentifier,
  type IdentifierDeclaration,
  readIdentifierDeclarations,
} from "./document/declared-identifier.js";
import { type Example, readExamples } from "./document/examples.js";
import { type FieldTable, readFieldTables } from "./document/field-tables.js";
import { type LabelledField, readFields } from "./document/header.js";
import { isMember, type JsonMember, type JsonNode } from "./document/json-node.js";
import { type KeyUse, readKeyUses } from "./document/keys.js";
import { type ExampleMessage, readMessages } from "./document/messages.js";
import { type MethodUse, readMethodUses } from "./document/method-uses.js";
import { type RequiredExtension, readRequiredExtensions } from "./document/required-extensions.js";
import { type ClaimedRevision, readClaims } from "./document/revisions.js";
import { readSep, type Sep } from "./document/sep.js";
import { readSettings, type Settings } from "./document/settings.js";
import {
  readDocumentedFields,
  readDocumentedWords,
  readTypeMembers,
} from "./document/vocabulary.js";
import type { ListedSource } from "./listed-source.js";
import { isEnglish } from "./prose/blocks.js";
import { hasKeyword, usesKeyword } from "./prose/keywords.js";
import { type Requirement, readRequirements } from "./requirements/requirements.js";
import type { Statement } from "./requirements/statement.js";
import { readStatements } from "./requirements/statements.js";
import { readWireNames, type WireName } from "./requirements/wire-names.js";

/** One file of a spec, and all that it says. Each part is read once, when it is first needed. */
export class SpecFile {
  readonly name: string;
  readonly document: Document;
  readonly #parts = new Map<keyof SpecFile, unknown>();

  constructor(readonly source: ListedSource) {
    const { name, text } = source;
    const parse = () => parseDocument(text, hasKeyword);
    this.name = name;
    this.document = name ? inFile(name, parse) : parse();
  }

  /** Its `Label: value` lines and two-column rows. */
  get fields(): LabelledField[] {
    return this.#once("fields", () => readFields(this.document));
  }

  /** Undefined unless it is a SEP. */
  get sep(): Sep | undefined {
    return this.#once("sep", () => readSep(this));
  }

  /** The other extensions that its header says it needs. */
  get required(): RequiredExtension[] {
    return this.#once("required", () => readRequiredExtensions(this.fields));
  }

  /** The protocol revisions that it claims to work with, the newest first. */
  get claims(): ClaimedRevision[] {
    return this.#once("claims", () => readClaims(this.document, this.fields));
  }

  /** The places that state the identifier, the most explicit first. */
  get declarations(): IdentifierDeclaration[] {
    return this.#once("declarations", () => readIdentifierDeclarations(this.document, this.fields));
  }

  get declaredIdentifier(): string | undefined {
    return this.declarations[0]?.name;
  }

  /** A guess at the identifier: the one that its examples negotiate most often. */
  get negotiatedIdentifier(): string | undefined {
    return this.#once("negotiatedIdentifier", () => guessIdentifier(this.keyUses));
  }

  /** All that it lays down, with or without a keyword, in order. */
  get statements(): Statement[] {
    return this.#once("statements", () => readStatements(this));
  }

  get requirements(): Requirement[] {
    return this.#once("requirements", () => readRequirements(this));
  }

  /** Whether it puts a keyword to use. This costs far less than reading its requirements. */
  get hasRequirements(): boolean {
    return this.#once("hasRequirements", () => this.document.prose.some(usesKeyword));
  }

  get wireNames(): WireName[] {
    return this.#once("wireNames", () => readWireNames(this));
  }

  /** The examples that are meant to be right. */
  get examples(): Example[] {
    return this.#once("examples", () => readExamples(this.document));
  }

  /** Every member of every object in the examples. */
  get members(): JsonMember[] {
    return this.#once("members", () =>
      this.examples.flatMap(({ nodes }) => nodes.filter(isMember)),
    );
  }

  get messages(): ExampleMessage[] {
    return this.#once("messages", () => readMessages(this.examples, this.claims));
  }

  /** The outermost object of each message. */
  get envelopes(): ReadonlySet<JsonNode> {
    return this.#once("envelopes", () => new Set(this.messages.map(({ node }) => node)));
  }

  /** The identifiers and `_meta` keys in its examples and prose. */
  get keyUses(): KeyUse[] {
    return this.#once("keyUses", () => readKeyUses(this.document, this.examples));
  }

  get methodUses(): MethodUse[] {
    return this.#once("methodUses", () => readMethodUses(this.document));
  }

  get codeUses(): CodeUse[] {
    return this.#once("codeUses", () => readCodeUses(this.document, this.examples, this.claims));
  }

  get fieldTables(): FieldTable[] {
    return this.#once("fieldTables", () => readFieldTables(this));
  }

  /** All prose, one block a line. */
  get proseText(): string {
    return this.#once("proseText", () => this.document.prose.map(({ text }) => text).join("\n"));
  }

  get isEnglish(): boolean {
    return this.#once("isEnglish", () => isEnglish(this.proseText));
  }

  /** The words of the prose and of type declarations: the names that it explains. */
  get documentedWords(): ReadonlySet<string> {
    return this.#once("documentedWords", () => readDocumentedWords(this));
  }

  /** The names that tables and code spans give to fields. */
  get documentedFields(): NearMisses {
    return this.#once("documentedFields", () => readDocumentedFields(this));
  }

  /** The names of the members in type declarations. */
  get typeMembers(): ReadonlySet<string> {
    return this.#once("typeMembers", () => readTypeMembers(this));
  }

  /** The settings objects that its examples show for an extension. */
  settingsOf(identifier: string | undefined): Settings[] {
    return readSettings(this.keyUses, identifier);
  }

  #once<Name extends keyof SpecFile>(name: Name, read: () => SpecFile[Name]): SpecFile[Name] {
    if (!this.#parts.has(name)) this.#parts.set(name, read());
    return this.#parts.get(name) as SpecFile[Name];
  }
}
