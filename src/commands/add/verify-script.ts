import type { Edits } from "../../base/edits.js";
import { setMember } from "../../base/json-edit.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import { loadCompiled } from "../../emit/templates/compiled.js";
import { findUnmetImport } from "../../emit/typescript/code/imports.js";
import type { Addon } from "../../project/manifest.js";
import { objectAt, PACKAGE_FILE, readPackage } from "../../project/package-json.js";

/** Gives a project the `verify` script and the examples that it runs, as far as it lacks them. */
export function addVerifyScript(edits: Edits, addons: readonly Addon[]): string[] {
  const [folder, entry] = addons.includes("auth")
    ? ["auth", "examples/verify-protected.ts"]
    : ["base", "examples/verify.ts"];
  const templates = {
    ...loadCompiled("typescript/base").files,
    ...loadCompiled(`typescript/${folder}`).files,
  };
  const missing = new Map(
    ["examples/verifier.ts", "examples/verify-client.ts", entry]
      .filter((path) => edits.readIfPresent(path) === undefined)
      .map((path) => [path, String(templates[path])]),
  );
  const read = (path: string) => missing.get(path) ?? edits.readIfPresent(path);
  for (const [path, text] of missing) {
    const need = findUnmetImport(path, text, read);
    if (need) {
      return [
        `The \`verify\` script was left out, because it needs ${need}. Run \`mcp-extension verify -- COMMAND\` instead.`,
      ];
    }
  }
  const model = edits.read(PACKAGE_FILE);
  for (const [path, text] of missing) edits.write(path, withLineBreaksOf(model, text));
  if (!("verify" in objectAt(readPackage(edits), "scripts"))) {
    edits.update(PACKAGE_FILE, (text) => setMember(text, ["scripts", "verify"], `tsx ${entry}`));
  }
  return [];
}
