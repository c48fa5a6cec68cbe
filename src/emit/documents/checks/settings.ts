import type { Edits } from "../../../base/edits.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../../base/json.js";
import { FIRST_REVISION, REVISION } from "../../../extension/revision-setting.js";
import type { Peer } from "../../../mcp/peers.js";
import { checksPath } from "../../../project/layout.js";
import type { Manifest } from "../../../project/manifest.js";
import { readChecksFile } from "../../../verify/file/read.js";
import type { YamlPath } from "../../../verify/file/yaml.js";
import type { RevisionStep } from "../../raise-revision.js";
import { YamlEditor } from "./yaml-editor.js";

/** Moves the settings that the checks declare to the new revision, unless they name another. */
export function raiseInChecks(edits: Edits, manifest: Manifest, { from, to }: RevisionStep): void {
  setInChecks(edits, manifest, REVISION, to, (settings) => {
    return (settings[REVISION] ?? FIRST_REVISION) === from;
  });
}

type Applies = (settings: JsonObject, side: Peer) => boolean;

/** Sets a setting in each declaration of the checks file that `applies` picks. */
export function setInChecks(
  edits: Edits,
  manifest: Manifest,
  key: string,
  value: JsonValue,
  applies: Applies,
): void {
  editDeclarations(edits, manifest, applies, (editor, path) => editor.set(path, key, value));
}

export function dropFromChecks(
  edits: Edits,
  manifest: Manifest,
  key: string,
  applies: Applies,
): void {
  editDeclarations(edits, manifest, applies, (editor, path) => editor.drop(path, key));
}

function editDeclarations(
  edits: Edits,
  manifest: Manifest,
  applies: Applies,
  edit: (editor: YamlEditor, path: YamlPath) => void,
): void {
  const name = checksPath(manifest);
  const text = edits.readIfPresent(name);
  if (text === undefined) return;
  const file = readChecksFile({ name, text });
  const editor = new YamlEditor(file);
  const set = (side: Peer, path: YamlPath, settings: unknown) => {
    if (isJsonObject(settings) && applies(settings, side)) edit(editor, path);
  };
  const setInSteps = (
    side: Peer,
    path: YamlPath,
    steps: Array<{ declare?: unknown; steps?: object[] }> = [],
  ) => {
    for (const [index, step] of steps.entries()) {
      set(side, [...path, index, "declare"], step.declare);
      setInSteps(side, [...path, index, "steps"], step.steps);
    }
  };
  set("client", ["clientSettings"], file.clientSettings);
  set("server", ["serverSettings"], file.serverSettings);
  for (const [setup, steps] of Object.entries(file.setups ?? {})) {
    setInSteps("client", ["setups", setup], steps);
  }
  for (const [index, row] of file.rows.entries()) {
    setInSteps("client", ["requirements", index, "steps"], row.steps);
    // In the steps that test a client, `verify` is the server.
    setInSteps("server", ["requirements", index, "clientSteps"], row.clientSteps);
  }
  edits.write(name, editor.result());
}
