import { addonNamed } from "../../addons/index.js";
import { readSourceIfPresent } from "../../base/disk.js";
import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import { locateIn } from "../../base/positions.js";
import type { Extension } from "../../extension/extension.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import { type Project, readmePath } from "../../project/project.js";
import type { RegenerateOptions } from "../language.js";
import { refuseUncheckable } from "../refuse-schema.js";
import { differsInFormatAlone } from "./code/syntax-checksum.js";
import { EXAMPLES_MARK, generateExamples } from "./example-values.js";
import { readPackage } from "./package-json.js";
import { deriveReadme, USAGE_MARKER } from "./readme-usage.js";
import { excludeHarness } from "./runtime/exclude-harness.js";
import { EXAMPLES_PATH, TYPES_PATH } from "./runtime/files.js";
import { hasHandlers, refreshRuntime } from "./runtime/refresh.js";
import { generateTypes } from "./types/types.js";

/** The types, the example values, the runtime and the README's usage. */
export function regenerateCode(
  { manifest }: Project,
  edits: Edits,
  extension: Extension,
  { restoreCode, ...options }: RegenerateOptions,
): void {
  const { validSchema: schema, required, supportedRevisions } = extension;
  const hasCode = hasHandlers(edits);
  if (hasCode) refuseUncheckable(schema);
  const optional = manifest.addons.flatMap((name) => addonNamed(name).optionalDefinitions ?? []);
  writeDerived(
    edits,
    TYPES_PATH,
    generateTypes(schema, manifest.identifier, optional, supportedRevisions),
    restoreCode,
  );
  if (hasCode) {
    refuseForeignExamples(edits);
    writeDerived(edits, EXAMPLES_PATH, generateExamples(extension), restoreCode);
    excludeHarness(edits);
  }
  refreshRuntime(edits, manifest, required, restoreCode);
  const readme = readmePath(edits);
  if (hasCode && edits.readIfPresent(readme)?.includes(USAGE_MARKER)) {
    const packageName = String(readPackage(edits).name);
    const usage = { packageName, schema, extension };
    edits.update(readme, (text) => deriveReadme(text, usage, options));
  }
}

export function findIdentifier({ root }: Project) {
  const types = readSourceIfPresent(TYPES_PATH, root)?.text ?? "";
  const constant = /(?<=\bconst EXTENSION_ID\s{0,9}=\s{0,9}["'])[^"'\r\n]*/.exec(types);
  if (!constant) return undefined;
  return {
    identifier: constant[0],
    place: { file: TYPES_PATH, ...locateIn(types)(constant.index) },
  };
}

/** Other generators may write beside the runtime. */
function refuseForeignExamples(edits: Edits): void {
  const text = edits.readIfPresent(EXAMPLES_PATH);
  if (!text || text.includes(EXAMPLES_MARK)) return;
  throw new InputError(
    `The example values need the place of ${EXAMPLES_PATH}. Move what you have there. Nothing was changed.`,
  );
}

function writeDerived(edits: Edits, path: string, code: string, restore = false): void {
  const present = edits.readIfPresent(path) ?? "";
  const wanted = withLineBreaksOf(present || edits.read(MANIFEST_FILE), code);
  if (restore || !present || wanted === present || !differsInFormatAlone(present, wanted)) {
    edits.write(path, wanted);
  }
}
