import type { Edits } from "../base/edits.js";
import type { AcceptedFinding } from "../project/manifest.js";
import type { Project } from "../project/project.js";
import type { FindingData } from "../report/finding.js";

/** What the commands know about a project's files on disk. */
export interface ProjectReaders {
  /** The findings that a lint baseline can cover. */
  lint(project: Project): FindingData[];
  /** The accepted findings, each with its text if `check` finds the change that it covers. */
  acceptedWithTexts(project: Project): Promise<AcceptedFinding[]>;
}

export interface MigrationContext extends ProjectReaders {
  /** One extension, with the manifest as the earlier steps have left it. */
  project: Project;
  edits: Edits;
}

/** Makes its edits, and gives notes for the user. */
export type MigrationStep = (context: MigrationContext) => string[] | Promise<string[]>;

/** The step from one format of the manifest to the next. */
export interface Migration {
  from: number;
  /** Runs once, while the project is of that format. */
  convert?: MigrationStep;
  /**
   * Runs in every upgrade, after `convert`. It is for what may have to wait for the user, and so
   * can still be there in a later format.
   */
  finish?: MigrationStep;
}
