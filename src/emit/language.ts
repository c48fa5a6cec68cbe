import type { Addon } from "../addons/addon.js";
import type { Edits } from "../base/edits.js";
import { InputError } from "../base/errors.js";
import type { JsonObject } from "../base/json.js";
import type { Position } from "../base/positions.js";
import type { Extension } from "../extension/extension.js";
import type { FeatureKind } from "../extension/feature-kinds.js";
import type { FillOptions } from "../markdown/edit/regions.js";
import type { Peer } from "../mcp/peers.js";
import type { PackageManager } from "../project/package-manager.js";
import type { Project } from "../project/project.js";
import type { FileUrl } from "../project/repository.js";
import type { ShownFeature, ShownFeatures } from "./feature-examples.js";
import type { Alteration, Removal } from "./follow/changes.js";
import type { CodeToRename, NameChange } from "./renaming.js";
import type { RevisionValues } from "./templates/revisions.js";

/** All that commands know of a language of reference handlers. A list of strings is notes. */
export interface Language {
  /** Writes the files that the author will own. */
  create(edits: Edits, project: NewProject): LanguageParts;
  /** Writes what derives from the schema and the spec. */
  regenerate(
    project: Project,
    edits: Edits,
    extension: Extension,
    options: RegenerateOptions,
  ): void;
  /** What is wrong with the generated code that regenerating leaves, and what to do about it. */
  problems(project: Project, edits: Edits): string[];
  /** The generated files whose edits `restoreCode` would discard. */
  editedPaths(project: Project, edits: Edits): string[];
  /** The identifier that the generated code has, and where. */
  findIdentifier(
    project: Project,
  ): { identifier: string; place: Position & { file: string } } | undefined;
  /** The web addresses of the project's files, if its package names a repository. */
  fileUrl(edits: Edits): FileUrl | undefined;
  /** Takes the package's version one step past that of the last release. */
  raiseVersion(project: Project, edits: Edits, step: VersionStep): void;
  /** Notes the version that goes with a release. */
  recordVersion(project: Project, edits: Edits): void;
  /** Makes the package's scripts run this version of the tool. Undefined without a package. */
  updateTool(edits: Edits): Promise<string[] | undefined>;
  /** Gives the package the dependencies of this version's runtime. */
  updateDependencies(project: Project, edits: Edits): Promise<void>;
  /** The name of its package, now and for an extension of this name, if that changes it. */
  renamePackage(edits: Edits, extensionName: string): Promise<NameChange | undefined>;
  /** Why its code cannot call a feature so. */
  nameProblem(kind: FeatureKind, name: string): string | undefined;
  /** Loading a parser takes longer than all of `create`, so what needs one is apart. */
  loadEditor(): Promise<CodeEditor>;
  /** Gives the paths of the add-on's own files, too. Throws if there are no handlers to build on. */
  addAddon(edits: Edits, addon: Addon, facts: AddonFacts): { paths: string[]; notes: string[] };
}

/** What a language says in the files that all share, by the names in its templates' `_prose/`. */
export type LanguageParts = Record<string, string>;

/** Edits the code that the author owns. */
export interface CodeEditor {
  /** Gives what it cannot add. With `mayExist`, code that the author has written for it is no obstacle. */
  addHandlers(
    edits: Edits,
    features: readonly ShownFeature[],
    mayExist?: boolean,
  ): UneditableCode[];
  /** Rewrites the features' handlers, tests and examples, as far as they are still the tool's. */
  alterCode(edits: Edits, alterations: readonly Alteration[]): void;
  /** Deletes the tool's code for what is gone and, with `force`, the author's that only serves it. */
  removeCode(edits: Edits, removals: readonly Removal[], force: boolean): void;
  findLeftovers(edits: Edits, removals: readonly Removal[]): Map<Removal, Leftover[]>;
  /** Runs after regenerating, so that the tests can rely on generated code. */
  addTests(edits: Edits, features: readonly ShownFeature[]): string[];
  /** Gives the settings that the schema now requires to the examples and the tests. */
  requireSettings(edits: Edits, settings: ReadonlyArray<ShownFeatures["setting"]>): string[];
  /** Runs before the schema is edited. */
  prepareRename(edits: Edits): CodeToRename;
  /** Gives the project a script that verifies its handlers, as far as it lacks one. */
  addVerifyScript(project: Project, edits: Edits): string[];
  /** Looks for what new files need and the author has removed. Such a test is left out. */
  checkImports(edits: Edits, paths: readonly string[]): string[];
}

/** A place that still speaks of something that the schema no longer has. */
export interface Leftover {
  path: string;
  line: number;
  what: string;
  /** It serves nothing else, so `remove --force` deletes it. */
  isDeletable?: boolean;
  isCode?: boolean;
}

export interface RegenerateOptions extends FillOptions {
  /** Write the generated code as `create` would, whatever has been formatted or edited there. */
  restoreCode?: boolean;
}

export type VersionStep = "compatible" | "breaking";

/** What the templates of a new project are filled in with. */
export interface NewProject {
  name: string;
  identifier: string;
  title: string;
  description?: string;
  author?: string;
  license: string;
  licenseFile: string;
  experimental: boolean;
  workingGroup?: string;
  mandatory: boolean;
  /** Whether a server may refuse clients without the extension, if only as an option. */
  canRefuse: boolean;
  specExtension: string;
  revisions: RevisionValues;
  /** The web address of the project's repository. */
  repository?: string;
  /** The folders of the emitter's templates, from the base up. */
  layers: string[];
  /** What each side declares in an example. */
  exampleSettings: Record<Peer, JsonObject>;
  /** Whether the schema refuses settings that it does not know. */
  hasClosedSettings: boolean;
  /** Where the project will be, unless it is only tried out. */
  root?: string;
  packageManager: PackageManager;
  /** The version range or location of this tool. Without one, the project gets a copy. */
  toolSpec?: string;
}

/** What the templates of an add-on are filled in with. */
export interface AddonFacts {
  identifier: string;
  title: string;
  toolSuffix: string;
  description?: string;
  mandatory?: boolean;
  revisions: RevisionValues;
  packageManager: PackageManager;
}

/** Code for the author to add, and where. */
export interface ManualStep {
  where: string;
  code: string;
}

/** The author's code is in no shape that can be edited safely. */
export class UneditableCode extends InputError {
  constructor(
    message: string,
    readonly kind: FeatureKind,
    readonly steps: ManualStep[],
  ) {
    super(message);
  }
}
