import { splitWords } from "../../../base/casing.js";
import type { Edits } from "../../../base/edits.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import { schemaPath } from "../../../project/layout.js";
import { notifyExampleOf, type ShownFeature } from "../../feature-examples.js";
import { codeTemplates } from "../templates.js";
import { attachmentValuesOf, needsExample } from "./attachment-values.js";
import { formerTestOf } from "./former-code.js";
import { ImportCheck } from "./imports.js";
import { differsInFormatAlone } from "./syntax-checksum.js";

/**
 * Writes each feature's example and test, or says why a test is left out. A file of that name is the
 * author's and stays, and one that does not compile would break the build.
 */
export function addTests(edits: Edits, features: readonly ShownFeature[]): string[] {
  const imports = new ImportCheck(edits);
  const files = features.flatMap((feature) => [...filesOf(feature)]);
  return files.flatMap(([path, text]) => {
    const isTest = path.startsWith("test/");
    if (edits.readIfPresent(path) !== undefined) {
      return isTest ? `No test was added, because ${path} exists.` : [];
    }
    const need = imports.findUnmet(path, text);
    if (need) return isTest ? `No test was added, because it needs ${need}.` : [];
    edits.write(path, withLineBreaksOf(edits.read(schemaPath()), text));
    return [];
  });
}

/** The files that a feature has to itself, by path: its example, if it needs one, and its test. */
export function filesOf(feature: ShownFeature): Map<string, string> {
  const files = new Map<string, string>();
  if (feature.kind === "method" && feature.sender === "server") return files;
  const isAttached = feature.kind === "meta" || feature.kind === "member";
  const values = isAttached ? { ...feature, ...attachmentValuesOf(feature) } : feature;
  const templates = codeTemplates(["features"], values);
  const form = feature.variant ? `${feature.variant}-${feature.kind}` : feature.kind;
  const addExample = (name: string, template: string) =>
    files.set(`examples/tools/${name}.ts`, templates.render(`${template}.tool.ts`));
  if (feature.kind === "notification") addExample(notifyExampleOf(feature.name), form);
  if (isAttached && needsExample(feature)) addExample(feature.exampleName, "attachment");
  // A core object is tested as part of a result.
  const template = isAttached ? `${feature.carrier.place.replace("object", "result")}-meta` : form;
  const path = `test/${splitWords(feature.name).join("-")}-${form}.test.ts`;
  return files.set(path, templates.render(`${template}.test.ts`));
}

export function holdsText(edits: Edits, path: string, written: string): boolean {
  const text = edits.readIfPresent(path);
  return text !== undefined && isSameCode(text, written);
}

/** Whether the file is the feature's test as version 0.2.0 wrote it. */
export function holdsFormerTest(edits: Edits, path: string, feature: ShownFeature): boolean {
  const text = edits.readIfPresent(path);
  const former = text !== undefined && path.startsWith("test/") && formerTestOf(feature);
  if (!former) return false;
  return isSameCode(text.replace(/^import (?:type )?\{[\w\s,]*\} from [^\s;]+;?\s*/gm, ""), former);
}

function isSameCode(text: string, written: string): boolean {
  const wanted = withLineBreaksOf(text, written);
  return text === wanted || differsInFormatAlone(text, wanted);
}
