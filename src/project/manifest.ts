import type { InferOutput } from "valibot";
import type { AddonName } from "../addons/index.js";
import type { BaselineEntry } from "../lint/baseline.js";
import type { acceptedSchema, extensionSchema, generatedSchema } from "./manifest-schema.js";
import { isSpecPath } from "./spec-paths.js";

export const MANIFEST_FILE = "mcp-extension.json";
export const FORMAT_VERSION = 3;
/** Commands read every earlier format too. From this one on, they also write without `upgrade`. */
export const OLDEST_WRITABLE_FORMAT = 2;

/** Stands for `draft` or a date in a path of the manifest. */
export const VERSION = "{version}";

export const GENERATED_SCHEMA = `schema/${VERSION}/schema.json`;

/** The languages of reference handlers. */
export const LANGUAGE_NAMES = ["typescript"] as const;

export type LanguageName = (typeof LANGUAGE_NAMES)[number];

export function isLanguageName(name: string): name is LanguageName {
  return LANGUAGE_NAMES.some((each) => each === name);
}

/** Those of a generated project whose manifest names none. */
export const DEFAULT_LANGUAGES: readonly LanguageName[] = ["typescript"];

export type AcceptedFinding = InferOutput<typeof acceptedSchema>;
export type AdoptedEntry = InferOutput<typeof extensionSchema>;
export type GeneratedManifest = InferOutput<typeof generatedSchema>;

/** The identifier of an extension that has none. */
export const NO_IDENTIFIER = "";

/**
 * Where an extension has its files, from the project's root. `{version}` is `draft` or a date.
 * In each list the main one comes first. A part that the extension lacks has an empty list.
 */
export interface Layout {
  /** Files and folders. */
  spec: readonly string[];
  /** Every Markdown file below these is part of the spec. */
  specFolders: readonly string[];
  schema: readonly string[];
  /** The TypeScript that `schema` is generated from: one file at most. */
  schemaSource: readonly string[];
}

/** What one extension has. Commands ask for these facts, never for the form that the file has. */
export interface Manifest {
  name: string;
  identifier: string;
  /** If not, the identifier may be `NO_IDENTIFIER`, and the files need not state it. */
  requiresIdentifier: boolean;
  stage?: AdoptedEntry["stage"];
  /** False while the file says that nobody can depend on the extension yet. */
  isPublished: boolean;
  /** The path of the file's object that has this extension's members. */
  location: readonly string[];
  /** Whether the project's folder may also hold other extensions, and files that are no part of any. */
  sharesRoot: boolean;
  paths: Layout;
  /** Folders that hold one version of this extension and nothing else. A release copies them whole. */
  versionFolders: readonly string[];
  /** What every version has. Any other part may be missing, or exist in releases only. */
  requiredParts: ReadonlyArray<"spec" | "schema">;
  seps: readonly string[];
  /** A folder in which every SEP is this extension's. */
  sepFolder?: string;
  /** Whether the spec and the SEPs have marked regions, which the tool fills. */
  hasRegions: boolean;
  /** The languages in which the tool keeps the extension's types, runtime and package. */
  languages: readonly LanguageName[];
  /** The web address of the repository, where no package names it. */
  repository?: string;
  addons: AddonName[];
  /** The version in package.json at the last release. */
  packageVersion?: string;
  /** What templates are filled in with. */
  answers: Partial<GeneratedManifest["answers"]>;
  peersIgnoreUnknownKeys: boolean;
  /** A release that the draft had already broken when the manifest was written. */
  aheadOf?: string;
  rules?: GeneratedManifest["rules"];
  accepted?: AcceptedFinding[];
  /** Undefined if the file has no place for one. */
  lintBaseline?: BaselineEntry[];
}

export interface ManifestFile {
  formatVersion: number;
  extensions: Manifest[];
  /** Set if the file has a list of extensions: the findings accepted for removing one from it. */
  acceptedRemovals?: AcceptedFinding[];
}

/** The extension of a file that `create` wrote. */
export function fromGenerated(stored: GeneratedManifest): Manifest {
  const { identifier, stage, addons = [], packageVersion, answers, rules, accepted } = stored;
  const [schemaFolder, specFolder] = [`schema/${VERSION}`, `specification/${VERSION}`];
  return {
    name: answers.name,
    identifier,
    requiresIdentifier: true,
    stage,
    isPublished: stored.published ?? true,
    location: [],
    sharesRoot: false,
    paths: {
      spec: [`${specFolder}/${answers.name}${answers.specExtension ?? ".md"}`],
      specFolders: [specFolder],
      schema: [GENERATED_SCHEMA],
      schemaSource: [],
    },
    versionFolders: [schemaFolder, specFolder],
    requiredParts: ["schema", "spec"],
    seps: [],
    sepFolder: "seps",
    hasRegions: true,
    languages: [...new Set(stored.languages ?? DEFAULT_LANGUAGES)],
    repository: stored.repository,
    addons,
    packageVersion,
    answers,
    peersIgnoreUnknownKeys: false,
    rules,
    accepted,
  };
}

/** One entry of `extensions`, as `init` writes them. All entries share the `rules`. */
export function fromEntry(name: string, entry: AdoptedEntry, rules?: Manifest["rules"]): Manifest {
  const { stage, aheadOf, accepted } = entry;
  const listOf = (paths: string | string[] = []) => [paths].flat();
  const spec = listOf(entry.spec);
  return {
    name,
    identifier: entry.identifier ?? NO_IDENTIFIER,
    requiresIdentifier: false,
    stage,
    isPublished: entry.published ?? true,
    location: ["extensions", name],
    sharesRoot: true,
    paths: {
      spec,
      specFolders: spec.filter((path) => !isSpecPath(path)),
      schema: listOf(entry.schema),
      schemaSource: listOf(entry.schemaSource),
    },
    versionFolders: [],
    requiredParts: [],
    seps: entry.seps ?? [],
    hasRegions: false,
    languages: [],
    addons: [],
    answers: {},
    peersIgnoreUnknownKeys: entry.peersIgnoreUnknownKeys ?? false,
    aheadOf,
    rules,
    accepted,
    lintBaseline: entry.lintBaseline ?? [],
  };
}

/** Whether the project is an npm package that has the tool installed, and scripts that run it. */
export function hasPackage({ languages }: Pick<Manifest, "languages">): boolean {
  return languages.includes("typescript");
}

/** Where the file has this member of the extension, for an edit in place. */
export function memberPath(manifest: Manifest, member: string): string[] {
  return [...manifest.location, member];
}
