import { addonNamed } from "../../../addons/index.js";
import type { Edits } from "../../../base/edits.js";
import { setMember } from "../../../base/json-edit.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import type { Project } from "../../../project/project.js";
import { loadCompiled } from "../../templates/compiled.js";
import { addonPackage, basePackage } from "../new-package.js";
import { objectAt, PACKAGE_FILE, readPackage } from "../package-json.js";
import { hasHandlers } from "../runtime/refresh.js";
import { ImportCheck } from "./imports.js";

/** Gives a project the `verify` script and the example that it runs, as far as it lacks them. */
export function addVerifyScript({ manifest }: Project, edits: Edits): string[] {
  if (!hasHandlers(edits)) return [];
  const addon = manifest.addons.find((name) => addonNamed(name).replacesVerifyScript);
  const script = String(objectAt(addon ? addonPackage(addon) : basePackage(), "scripts").verify);
  const entry = script.replace("tsx ", "");
  const present = edits.readIfPresent(entry);
  // The runtime has the plain script, so only an add-on's can be missing.
  const text = present ?? String(loadCompiled(`typescript/${addon}`).files[entry]);
  const need = new ImportCheck(edits).findUnmet(entry, text);
  if (need) {
    return [
      `The \`verify\` script was left out, because it needs ${need}. Run \`mcp-extension verify -- COMMAND\` instead.`,
    ];
  }
  if (present === undefined) edits.write(entry, withLineBreaksOf(edits.read(PACKAGE_FILE), text));
  if (!("verify" in objectAt(readPackage(edits), "scripts"))) {
    edits.update(PACKAGE_FILE, (text) => setMember(text, ["scripts", "verify"], script));
  }
  return [];
}
