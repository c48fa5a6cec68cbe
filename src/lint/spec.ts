import { callsItselfExtension } from "../extension/document/sep.js";
import type { Settings } from "../extension/document/settings.js";
import { brief, introductionOf } from "../extension/prose/blocks.js";
import type { ExtensionSchema } from "../extension/schema.js";
import { SpecFile } from "../extension/spec.js";
import type { Fence, Table } from "../markdown/model.js";
import { OFFICIAL_PREFIX } from "../mcp/identifier.js";
import { OFFICIAL_EXTENSIONS } from "../mcp/names.js";
import { REVISIONS } from "../mcp/revisions/index.js";
import type { Revision } from "../mcp/revisions/revision.js";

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
  /** The TypeScript that `schema` is generated from. */
  schemaSource?: ExtensionSchema;
  /** The identifier in the project's manifest. */
  expectedIdentifier?: string;
}

/** One file of a spec, for the rules that check each by itself. */
export type SpecPart = Pick<Spec, "document" | "file" | "neighbours">;

const SPEAKS_AS_EXTENSION = /\bthis (?:[\w-]+ ){0,5}(?<!\ban? )extension\b/i;

/** A spec with what lies around it, from which follows what the rules hold it to. */
export class Spec extends SpecFile implements SpecContext {
  readonly file?: string;
  readonly neighbours?: Neighbours;
  readonly schema?: ExtensionSchema;
  readonly schemaSource?: ExtensionSchema;
  readonly expectedIdentifier?: string;
  #settings: Settings[] | undefined;
  #speaksAsExtension: boolean | undefined;
  #callsItselfExtension: boolean | undefined;

  constructor(
    text: string,
    { file, neighbours, schema, schemaSource, expectedIdentifier }: SpecContext,
  ) {
    super({ name: file ?? "", text });
    this.file = file;
    this.neighbours = neighbours;
    this.schema = schema;
    this.schemaSource = schemaSource;
    this.expectedIdentifier = expectedIdentifier;
  }

  /** The declared identifier or, failing that, the manifest's, or the one that the examples use. */
  get identifier(): string | undefined {
    const known = this.declaredIdentifier ?? this.expectedIdentifier;
    return known ?? (this.#isCoreSep ? undefined : this.negotiatedIdentifier);
  }

  /** Whether a reader learns the identifier from the text, and not only from an example. */
  get statesIdentifier(): boolean {
    const { declarations, identifier } = this;
    return (
      declarations.length > 0 ||
      this.keyUses.some(({ name, prose }) => prose && name === identifier)
    );
  }

  get settings(): Settings[] {
    this.#settings ??= this.settingsOf(this.identifier);
    return this.#settings;
  }

  /** Those that it claims or, if it claims none, all that are known. The newest first. */
  get possibleRevisions(): readonly Revision[] {
    return this.claims.length > 0 ? this.claims : REVISIONS;
  }

  /** Whether it speaks for MCP, and so may define names under MCP's prefix. */
  get isOfficial(): boolean {
    const isUnnamedSep = this.sep !== undefined && this.declarations.length === 0;
    return isUnnamedSep || (this.identifier?.startsWith(`${OFFICIAL_PREFIX}/`) ?? false);
  }

  /** Whether it specifies an extension, unlike a SEP for the core protocol or a page with no requirement. */
  get specifiesExtension(): boolean {
    if (this.declarations.length > 0) return true;
    return this.hasRequirements && !this.#isCoreSep && !this.#isCorePage;
  }

  /**
   * Whether it records how the core protocol is or came to be: a Final SEP for it, or one page of
   * a site that speaks of no extension. What a proposal is held to does not apply.
   */
  get isRecord(): boolean {
    return this.#isCorePage || (this.#isCoreSep && this.sep?.isFinal === true);
  }

  get #isCoreSep(): boolean {
    const type = this.sep?.header.get("Type")?.value ?? "";
    if (!this.sep || /extension/i.test(type) || this.#namesNewExtension) return false;
    this.#callsItselfExtension ??=
      this.sep.isTechnical && !this.sep.isFinal && callsItselfExtension(this.document);
    return !this.#callsItselfExtension;
  }

  get #isCorePage(): boolean {
    const title = this.document.frontMatterTitle;
    if (title === undefined || this.expectedIdentifier !== undefined) return false;
    this.#speaksAsExtension ??= SPEAKS_AS_EXTENSION.test(`This ${title}\n${this.proseText}`);
    return !this.#speaksAsExtension && !this.#namesNewExtension;
  }

  /** A proposal may be on the wrong track; its examples then show an extension that is new. */
  get #namesNewExtension(): boolean {
    if (this.declarations.length > 0) return true;
    const negotiated = this.negotiatedIdentifier;
    return negotiated !== undefined && !OFFICIAL_EXTENSIONS.has(negotiated) && !this.sep?.isFinal;
  }
}

/** Whether a site generator shows it, which may number headings and make anchors in its own way. */
export function isForSite({ file, document }: SpecPart): boolean {
  return file?.endsWith(".mdx") || document.frontMatterTitle !== undefined;
}

/** The heading and the sentence above an example or a table. */
export function captionOf(block: Fence | Table): string {
  return `${brief(block.section.title)} ${introductionOf(block)}`;
}
