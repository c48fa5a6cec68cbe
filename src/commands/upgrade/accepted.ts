import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import type { JsonValue } from "../../base/json.js";
import { setMember } from "../../base/json-edit.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import { checkProject } from "../check/check.js";

/** Gives today's digest to each accepted finding of format 1. Gives notes for the user. */
export async function rewriteAccepted(project: Project, edits: Edits): Promise<string[]> {
  const stored = project.manifest.accepted ?? [];
  if (stored.length === 0) return [];
  try {
    const { accepted } = await checkProject(project);
    if (JSON.stringify(accepted) !== JSON.stringify(stored)) {
      edits.update(MANIFEST_FILE, (text) => setMember(text, ["accepted"], accepted as JsonValue));
    }
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [
      "The accepted findings were left as they are, because `check` cannot run here. They still count.",
    ];
  }
}
