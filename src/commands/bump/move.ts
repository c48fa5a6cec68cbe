import type { Edits } from "../../base/edits.js";
import type { WrittenRequirement } from "../../emit/documents/document-templates.js";
import type { MigrationSection } from "../../emit/documents/spec/migration.js";
import type { ProjectPlan } from "../../project/baselines.js";
import type { Project } from "../../project/project.js";

export interface MoveContext {
  project: Project;
  edits: Edits;
  /** The baselines of `check`, which has to pass afterwards. */
  plan: ProjectPlan;
  /** The breaking changes, as items of a Markdown list. */
  changes: string[];
}

/** A move to a new identifier or revision, once it is in the edits. */
export interface Move {
  from: string;
  to: string;
  /** The draft's identifier afterwards. */
  identifier: string;
  migration: MigrationSection;
  notes: string[];
  written?: WrittenRequirement[];
}
