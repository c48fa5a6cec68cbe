import type { Edits } from "../../base/edits.js";
import { applyTextEdits } from "../../base/text-edits.js";
import { memberAt } from "../../extension/document/json-node.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import type { ShownFeatures } from "../feature-examples.js";
import { setInChecks } from "./checks/settings.js";
import { currentSettingsIn, prependMember } from "./spec/example-edit.js";

/** Gives a setting that the schema now requires to its side's declarations in the spec and the checks. */
export function declareInDocuments(
  project: Project,
  edits: Edits,
  { sender: side, name: key, example: value }: ShownFeatures["setting"],
): void {
  const extension = readDraft(project, edits);
  for (const file of extension.specFiles) {
    const { text } = file.document;
    const changes = currentSettingsIn(file, extension.identifier)
      .filter((shown) => shown.side === side && !memberAt(shown.node, key))
      .map(({ node }) => prependMember(text, node, key, value));
    edits.write(file.name, applyTextEdits(text, changes));
  }
  setInChecks(edits, project.manifest, key, value, (settings, declarer) => {
    return declarer === side && !Object.hasOwn(settings, key);
  });
}
