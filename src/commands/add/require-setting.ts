import { capitalize } from "../../base/casing.js";
import type { Edits } from "../../base/edits.js";
import type { JsonValue } from "../../base/json.js";
import { applyTextEdits } from "../../base/text-edits.js";
import { setInChecks } from "../../emit/documents/checks/settings.js";
import { currentSettingsIn, prependMember } from "../../emit/documents/spec/example-edit.js";
import { describeFeature, type FeatureRef } from "../../emit/feature.js";
import { addSettingTo, findWrittenSettings } from "../../emit/typescript/code/definition.js";
import { SourceEdit, Unrecognised } from "../../emit/typescript/code/source-edit.js";
import { memberAt } from "../../extension/document/json-node.js";
import type { Peer } from "../../mcp/peers.js";
import { OwnFiles } from "../../project/own-files.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";

const TEST_SETTINGS = "test/support/settings.ts";

/**
 * Gives a setting that the schema now requires to its side's declarations in the spec, the checks,
 * the examples and the tests. Says what it had to leave.
 */
export function declareEverywhere(
  project: Project,
  edits: Edits,
  ref: Extract<FeatureRef, { kind: "setting" }>,
): string[] {
  const { side, key } = ref;
  const extension = readDraft(project, edits);
  const value = describeFeature(extension, ref).settings[key] as JsonValue;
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
  declareInCalls(edits, side, key, value);
  return declareInTests(edits, side, key, value);
}

/** Settings that are written out where the extension is created replace its defaults. */
function declareInCalls(edits: Edits, side: Peer, key: string, value: JsonValue): void {
  const create = `create${capitalize(side)}Extension`;
  const own = new OwnFiles(edits.root);
  const paths = ["examples", "test"]
    .flatMap((folder) => own.list(folder))
    .filter((path) => path.endsWith(".ts"));
  const hasSettings = new RegExp(String.raw`${create}\(\{[^]*?settings: \{`);
  for (const path of paths.filter((each) => hasSettings.test(edits.read(each)))) {
    try {
      const source = new SourceEdit(edits.read(path));
      for (const settings of findWrittenSettings(source, create)) {
        addSettingTo(source, settings, key, value);
      }
      edits.write(path, source.result());
    } catch (error) {
      // A file with a syntax error fails the build already.
      if (!(error instanceof Unrecognised)) throw error;
    }
  }
}

function declareInTests(edits: Edits, side: Peer, key: string, value: JsonValue): string[] {
  const text = edits.readIfPresent(TEST_SETTINGS);
  if (text === undefined) return [];
  try {
    const source = new SourceEdit(text);
    addSettingTo(source, source.file.getVariableDeclaration(`${side}Settings`), key, value);
    edits.write(TEST_SETTINGS, source.result());
    return [];
  } catch (error) {
    if (!(error instanceof Unrecognised)) throw error;
    return [`Give \`${key}\` to the ${side}'s settings in ${TEST_SETTINGS}: ${error.message}.`];
  }
}
