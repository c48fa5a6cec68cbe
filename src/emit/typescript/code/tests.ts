import { splitWords } from "../../../base/casing.js";
import type { Edits } from "../../../base/edits.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import { schemaPath } from "../../../project/layout.js";
import type { ShownFeature, ShownFeatures } from "../../feature-examples.js";
import { codeTemplates } from "../templates.js";
import { findUnmetImport } from "./imports.js";

/** Writes a test, or says why it cannot: a test that does not compile would break the build. */
export function addTest(edits: Edits, feature: ShownFeature): string[] {
  if (feature.kind === "method" && feature.sender === "server") return [];
  if (feature.kind === "notification" && feature.tool) addExampleTool(edits, feature);
  if (feature.kind === "member" || feature.variant === "object") return ["No test was added."];
  const template = feature.variant ? `${feature.variant}-${feature.kind}` : feature.kind;
  const path = `test/${splitWords(feature.name).join("-")}-${template}.test.ts`;
  if (edits.readIfPresent(path) !== undefined) {
    return [`No test was added, because ${path} exists.`];
  }
  const test = codeTemplates(["features"], feature).render(`${template}.test.ts`);
  const need = findUnmetImport(path, test, (module) => edits.readIfPresent(module));
  if (need) return [`No test was added, because it needs ${need}.`];
  edits.write(path, withLineBreaksOf(edits.read(schemaPath()), test));
  return [];
}

/** A file of that name is the author's, and stays. */
function addExampleTool(edits: Edits, notification: ShownFeatures["notification"]): void {
  const path = `examples/tools/${notification.tool}.ts`;
  if (edits.readIfPresent(path) !== undefined) return;
  const tool = codeTemplates(["features"], notification).render("notification.tool.ts");
  edits.write(path, withLineBreaksOf(edits.read(schemaPath()), tool));
}
