import { capitalize } from "../../../base/casing.js";
import type { Edits } from "../../../base/edits.js";
import type { JsonValue } from "../../../base/json.js";
import type { Peer } from "../../../mcp/peers.js";
import { OwnFiles } from "../../../project/own-files.js";
import type { ShownFeatures } from "../../feature-examples.js";
import { addSettingTo, findWrittenSettings } from "./definition.js";
import { tryEdit } from "./source-edit.js";

const TEST_SETTINGS = "test/support/settings.ts";

export function requireSetting(
  edits: Edits,
  { sender, name, example }: ShownFeatures["setting"],
): string[] {
  declareInCalls(edits, sender, name, example);
  return declareInTests(edits, sender, name, example);
}

/** Settings that are written out where the extension is created replace its defaults. */
function declareInCalls(edits: Edits, side: Peer, key: string, value: JsonValue): void {
  const create = `create${capitalize(side)}Extension`;
  const own = new OwnFiles(edits.root);
  const paths = ["examples", "test"]
    .flatMap((folder) => own.list(folder))
    .filter((path) => path.endsWith(".ts"));
  for (const path of paths.filter((each) => edits.read(each).includes(create))) {
    // A file with a syntax error fails the build already, so that needs no note.
    tryEdit(edits, path, (source) => {
      for (const settings of findWrittenSettings(source, create)) {
        addSettingTo(source, settings, key, value);
      }
    });
  }
}

function declareInTests(edits: Edits, side: Peer, key: string, value: JsonValue): string[] {
  if (edits.readIfPresent(TEST_SETTINGS) === undefined) return [];
  const problem = tryEdit(edits, TEST_SETTINGS, (source) =>
    addSettingTo(source, source.file.getVariableDeclaration(`${side}Settings`), key, value),
  );
  if (!problem) return [];
  return [`Give \`${key}\` to the ${side}'s settings in ${TEST_SETTINGS}: ${problem}.`];
}
