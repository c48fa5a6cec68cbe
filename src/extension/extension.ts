import { InputError } from "../base/errors.js";
import type { Source } from "../base/source.js";
import { SUPPORTED_REVISIONS } from "../mcp/revisions/index.js";
import type { Revision } from "../mcp/revisions/revision.js";
import {
  REQUIRED_EXTENSIONS_LABEL,
  type RequiredExtension,
} from "./document/required-extensions.js";
import { joinSchemas } from "./join-schemas.js";
import type { ListedSource } from "./listed-source.js";
import type { Requirement } from "./requirements/requirements.js";
import { type ExtensionSchema, readSchema, requireValid } from "./schema.js";
import { SpecFile } from "./spec.js";

export interface ExtensionFiles {
  /** Every file of the schema, the main one first. Never empty. */
  schema?: readonly ListedSource[];
  /** The TypeScript that `schema` is generated from. */
  schemaSource?: Source;
  /** Every file of the spec, the main one first. Never empty. */
  spec?: readonly ListedSource[];
}

export function sourcesOf({ spec = [], schema = [], schemaSource }: ExtensionFiles): Source[] {
  return [...spec, ...schema, ...(schemaSource ? [schemaSource] : [])];
}

/** Where the identifier comes from. A frozen release keeps the one that its spec states. */
export type Naming = { identifier: string } | { fallbackIdentifier: string };

/**
 * An extension at one moment: a draft, a release, or either in a git commit. Every command asks
 * this what the files say. Each part is read when it is first needed.
 */
export class Extension {
  readonly files: ExtensionFiles;
  #schemaFiles: ExtensionSchema[] | undefined;
  #schema: ExtensionSchema | undefined;
  readonly #specFiles = new Map<Source, SpecFile>();

  constructor(
    files: Omit<ExtensionFiles, "schema"> & { schema?: Source | ExtensionFiles["schema"] },
    private readonly naming: Naming,
    /** From the command that has just written the header, which spares parsing the spec. */
    private readonly writtenClaims?: readonly Revision[],
    /** Whether peers may have been built on an earlier edition. */
    readonly isPublished = true,
  ) {
    this.files = { ...files, schema: files.schema && [files.schema].flat() };
  }

  get identifier(): string {
    const { naming } = this;
    return "identifier" in naming
      ? naming.identifier
      : (this.spec?.declaredIdentifier ?? naming.fallbackIdentifier);
  }

  /** All files of the schema as one. */
  get schema(): ExtensionSchema | undefined {
    this.#schema ??= joinSchemas(this.schemaFiles);
    return this.#schema;
  }

  /** Each file of the schema by itself, the main one first. */
  get schemaFiles(): ExtensionSchema[] {
    this.#schemaFiles ??= this.files.schema?.map(readSchema) ?? [];
    return this.#schemaFiles;
  }

  /** The main file of the spec. */
  get spec(): SpecFile | undefined {
    const main = this.files.spec?.[0];
    return main && this.#read(main);
  }

  /** Every file of the spec, the main one first. */
  get specFiles(): SpecFile[] {
    return this.files.spec?.map((source) => this.#read(source)) ?? [];
  }

  /** The requirements of all files, in order. */
  get requirements(): Requirement[] {
    return this.specFiles.flatMap(({ requirements }) => requirements);
  }

  /** The other extensions that it needs. Most specs name none, and are not parsed for this. */
  get required(): RequiredExtension[] {
    const mayName = new RegExp(REQUIRED_EXTENSIONS_LABEL, "i").test(
      this.files.spec?.[0]?.text ?? "",
    );
    return (mayName && this.spec?.required) || [];
  }

  /** The protocol revisions that its spec claims, the newest first. Empty if it names none. */
  get revisions(): readonly Revision[] {
    return this.writtenClaims ?? this.spec?.claims ?? [];
  }

  /** Those that its code and new text are written for: the claimed ones, or else all that are supported. */
  get supportedRevisions(): readonly Revision[] {
    return this.revisions.length > 0 ? this.revisions : SUPPORTED_REVISIONS;
  }

  /** The schema, for a command that writes something from it. */
  get validSchema(): ExtensionSchema {
    if (!this.schema) throw new InputError(`${this.identifier} has no schema.`);
    return requireValid(this.schema);
  }

  #read(source: Source): SpecFile {
    const file = this.#specFiles.get(source) ?? new SpecFile(source);
    this.#specFiles.set(source, file);
    return file;
  }
}
