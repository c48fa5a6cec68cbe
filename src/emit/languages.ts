import type { Edits } from "../base/edits.js";
import type { LanguageName } from "../project/manifest.js";
import type { Project } from "../project/project.js";
import type { CodeEditor, Language } from "./language.js";
import { typescript } from "./typescript/index.js";

export const LANGUAGES: Record<LanguageName, Language> = { typescript };

export function languagesOf({ manifest }: Project): Language[] {
  return manifest.languages.map((name) => LANGUAGES[name]);
}

export function loadEditors(project: Project): Promise<CodeEditor[]> {
  return Promise.all(languagesOf(project).map((language) => language.loadEditor()));
}

/** What regenerating has left wrong in any language's generated code. */
export function codeProblems(project: Project, edits: Edits): string[] {
  return languagesOf(project).flatMap((language) => language.problems(project, edits));
}
