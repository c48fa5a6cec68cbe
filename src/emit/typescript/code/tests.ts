import { splitWords } from "../../../base/casing.js";
import type { Edits } from "../../../base/edits.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import { schemaPath } from "../../../project/layout.js";
import {
  notifyExampleOf,
  type ShownAttachment,
  type ShownFeature,
} from "../../feature-examples.js";
import { codeTemplates } from "../templates.js";
import { attachmentValuesOf, needsExample } from "./attachment-values.js";
import { findUnmetImport } from "./imports.js";

/** Writes a test, or says why it cannot: a test that does not compile would break the build. */
export function addTest(edits: Edits, feature: ShownFeature): string[] {
  if (feature.kind === "method" && feature.sender === "server") return [];
  if (feature.kind === "meta" || feature.kind === "member")
    return addAttachmentTest(edits, feature);
  if (feature.kind === "notification") {
    addExample(edits, notifyExampleOf(feature.name), `${formOf(feature)}.tool.ts`, feature);
  }
  return writeTest(edits, feature, formOf(feature), feature);
}

function addAttachmentTest(edits: Edits, entry: ShownAttachment): string[] {
  const values = { ...entry, ...attachmentValuesOf(entry) };
  if (needsExample(entry)) addExample(edits, entry.exampleName, "attachment.tool.ts", values);
  // A core object is tested as part of a result.
  const place = entry.carrier.place === "object" ? "result" : entry.carrier.place;
  return writeTest(edits, entry, `${place}-meta`, values);
}

function formOf({ variant, kind }: ShownFeature): string {
  return variant ? `${variant}-${kind}` : kind;
}

function writeTest(
  edits: Edits,
  feature: ShownFeature,
  template: string,
  values: object,
): string[] {
  const path = `test/${splitWords(feature.name).join("-")}-${formOf(feature)}.test.ts`;
  if (edits.readIfPresent(path) !== undefined) {
    return [`No test was added, because ${path} exists.`];
  }
  const test = codeTemplates(["features"], values).render(`${template}.test.ts`);
  const need = findUnmetImport(path, test, (module) => edits.readIfPresent(module));
  if (need) return [`No test was added, because it needs ${need}.`];
  edits.write(path, withLineBreaksOf(edits.read(schemaPath()), test));
  return [];
}

/** A file of that name is the author's, and stays. One that could not compile is left out. */
function addExample(edits: Edits, name: string, template: string, values: object): void {
  const path = `examples/tools/${name}.ts`;
  if (edits.readIfPresent(path) !== undefined) return;
  const example = codeTemplates(["features"], values).render(template);
  if (findUnmetImport(path, example, (module) => edits.readIfPresent(module))) return;
  edits.write(path, withLineBreaksOf(edits.read(schemaPath()), example));
}
