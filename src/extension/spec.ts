import { InputError } from "../base/errors.js";
import type { Source } from "../base/source.js";
import type { Document } from "../markdown/model.js";
import { parseDocument } from "../markdown/parse.js";
import type { Era } from "../mcp/revisions.js";
import { type Declaration, readDeclarations } from "./document/declared-identifier.js";
import { type Field, readFields } from "./document/header.js";
import { type RequiredExtension, readRequiredExtensions } from "./document/required-extensions.js";
import { readClaims } from "./document/revisions.js";

/** One file of a spec, and what it says about the extension as a whole. */
export interface SpecFile {
  name: string;
  document: Document;
  /** Its `Label: value` lines and two-column rows. */
  fields: Field[];
  /** The places that state the identifier, the most explicit first. */
  declarations: Declaration[];
  identifier?: string;
  /** The other extensions that its header says it needs. */
  required: RequiredExtension[];
  /** The eras of the protocol revisions that it claims to work with, and the offset of each claim. */
  readonly claims: Map<Era, number>;
}

export function isSpecPath(path: string): boolean {
  return /\.(?:mdx?|markdown)$/i.test(path);
}

export function readSpecFile({ name, text }: Source): SpecFile {
  const document = parseNamed(name, text);
  const fields = readFields(document);
  const declarations = readDeclarations(document, fields);
  return {
    name,
    document,
    fields,
    declarations,
    identifier: declarations[0]?.name,
    required: readRequiredExtensions(fields),
    get claims() {
      return readClaims(document, fields);
    },
  };
}

function parseNamed(name: string, text: string): Document {
  try {
    return parseDocument(text);
  } catch (error) {
    throw error instanceof InputError && name ? new InputError(`${name}: ${error.message}`) : error;
  }
}
