import { inFile } from "../base/errors.js";
import type { Source } from "../base/source.js";
import type { Document } from "../markdown/model.js";
import { parseDocument } from "../markdown/parse.js";
import {
  type IdentifierDeclaration,
  readIdentifierDeclarations,
} from "./document/declared-identifier.js";
import { type Example, readExamples } from "./document/examples.js";
import { type LabelledValue, readFields } from "./document/header.js";
import { type KeyUse, readKeyUses } from "./document/keys.js";
import { type RequiredExtension, readRequiredExtensions } from "./document/required-extensions.js";
import { type ClaimedRevision, readClaims } from "./document/revisions.js";
import { hasKeyword } from "./prose/keywords.js";

/** One file of a spec, and what it says about the extension as a whole. */
export interface SpecFile {
  name: string;
  document: Document;
  /** Its `Label: value` lines and two-column rows. */
  fields: LabelledValue[];
  /** The places that state the identifier, the most explicit first. */
  declarations: IdentifierDeclaration[];
  identifier?: string;
  /** The other extensions that its header says it needs. */
  required: RequiredExtension[];
  /** The protocol revisions that it claims to work with, the newest first. */
  readonly claims: ClaimedRevision[];
  /** The examples that are meant to be right. */
  readonly examples: Example[];
  /** The identifiers and `_meta` keys in its examples and prose. */
  readonly keyUses: KeyUse[];
}

export function readSpecFile({ name, text }: Source): SpecFile {
  const parse = () => parseDocument(text, hasKeyword);
  const document = name ? inFile(name, parse) : parse();
  const fields = readFields(document);
  const declarations = readIdentifierDeclarations(document, fields);
  let claims: ClaimedRevision[] | undefined;
  let examples: Example[] | undefined;
  let keyUses: KeyUse[] | undefined;
  return {
    name,
    document,
    fields,
    declarations,
    identifier: declarations[0]?.name,
    required: readRequiredExtensions(fields),
    get claims() {
      claims ??= readClaims(document, fields);
      return claims;
    },
    get examples() {
      examples ??= readExamples(document);
      return examples;
    },
    get keyUses() {
      keyUses ??= readKeyUses(document, this.examples);
      return keyUses;
    },
  };
}
