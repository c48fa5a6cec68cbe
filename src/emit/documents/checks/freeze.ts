import { posix } from "node:path";
import type { Edits } from "../../../base/edits.js";
import { releaseScopeOf } from "../../../project/freeze-scope.js";
import { checksPath, type Version } from "../../../project/layout.js";
import type { Project } from "../../../project/project.js";
import { readChecksFile } from "../../../verify/file/read.js";
import type { YamlPath } from "../../../verify/file/yaml.js";
import { fromChecks } from "./print.js";
import { YamlEditor } from "./yaml-editor.js";

/** Copies the draft's checks file into a release, where it leads to the release's spec and schema. */
export function freezeChecks(project: Project, edits: Edits, date: Version): void {
  const { manifest } = project;
  const name = checksPath(manifest);
  const text = edits.readIfPresent(name);
  if (text === undefined) return;
  const file = readChecksFile({ name, text });
  const editor = new YamlEditor(file);
  const scope = releaseScopeOf(project, date);
  const dated = (reference: string) => {
    const target = posix.join(posix.dirname(name), reference);
    return fromChecks(manifest, scope.dated(target, true) ?? target, date);
  };
  const redirect = (path: YamlPath, key: string, value?: string | string[]) => {
    if (value === undefined) return;
    editor.set(path, key, Array.isArray(value) ? value.map(dated) : dated(value));
  };
  redirect([], "spec", file.spec);
  redirect([], "schema", file.schema);
  for (const [index, row] of file.rows.entries()) {
    redirect(["requirements", index], "file", row.file);
  }
  edits.write(checksPath(manifest, date), editor.result());
}
