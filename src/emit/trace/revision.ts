import type { Edits } from "../../base/edits.js";
import { isJsonObject } from "../../base/json.js";
import { FIRST_REVISION, REVISION } from "../../extension/revision-setting.js";
import { checksPath } from "../../project/layout.js";
import type { Manifest } from "../../project/manifest.js";
import { readChecksFile } from "../../verify/file/read.js";
import type { YamlPath } from "../../verify/file/yaml.js";
import type { RevisionStep } from "../raise-revision.js";
import { YamlEditor } from "./yaml-editor.js";

/** Moves the settings that the checks declare to the new revision, unless they name another. */
export function raiseInChecks(edits: Edits, manifest: Manifest, { from, to }: RevisionStep): void {
  const name = checksPath(manifest);
  const text = edits.readIfPresent(name);
  if (text === undefined) return;
  const file = readChecksFile({ name, text });
  const editor = new YamlEditor(file);
  const raise = (path: YamlPath, settings: unknown) => {
    if (isJsonObject(settings) && (settings[REVISION] ?? FIRST_REVISION) === from) {
      editor.set(path, REVISION, to);
    }
  };
  const raiseSteps = (
    path: YamlPath,
    steps: Array<{ declare?: unknown; steps?: object[] }> = [],
  ) => {
    for (const [index, step] of steps.entries()) {
      raise([...path, index, "declare"], step.declare);
      raiseSteps([...path, index, "steps"], step.steps);
    }
  };
  for (const key of ["clientSettings", "serverSettings"] as const) raise([key], file[key]);
  for (const [index, row] of file.rows.entries()) {
    for (const key of ["steps", "clientSteps"] as const) {
      raiseSteps(["requirements", index, key], row[key]);
    }
  }
  edits.write(name, editor.result());
}
