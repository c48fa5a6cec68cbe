import type { Edits } from "../base/edits.js";
import { InputError } from "../base/errors.js";
import type { JsonObject } from "../base/json.js";
import type { FeatureKind } from "../extension/feature-kinds.js";
import type { Peer } from "../mcp/peers.js";
import type { Addon } from "../project/addons.js";
import type { PackageManager } from "../project/package-manager.js";
import type { Project } from "../project/project.js";
import type { ShownFeature, ShownFeatures } from "./feature-examples.js";

/** All that commands know of a language of reference handlers. A list of strings is notes. */
export interface Language {
  /** Writes the files that the author will own. Gives the SEP's paragraph about them. */
  create(edits: Edits, project: NewProject): string;
  /** Why its code cannot call a feature so. */
  nameProblem(kind: FeatureKind, name: string): string | undefined;
  /** Loading a parser takes longer than all of `create`, so what needs one is apart. */
  loadEditor(): Promise<CodeEditor>;
  /** Gives the paths of the add-on's own files, too. */
  addAddon(
    project: Project,
    edits: Edits,
    addon: Addon,
    facts: AddonFacts,
  ): { paths: string[]; notes: string[] };
}

/** Edits the code that the author owns. */
export interface CodeEditor {
  /** Throws `UneditableCode`. */
  addHandlers(edits: Edits, feature: ShownFeature): void;
  /** Runs after regenerating, so that the test can rely on generated code. */
  addTest(edits: Edits, feature: ShownFeature): string[];
  /** Gives a setting that the schema now requires to the examples and the tests. */
  requireSetting(edits: Edits, setting: ShownFeatures["setting"]): string[];
}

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
  clientSettings: JsonObject;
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
