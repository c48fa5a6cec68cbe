import { capitalize, splitWords } from "../../../base/casing.js";
import type { Edits } from "../../../base/edits.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import { byKind, type KindTable } from "../../../extension/features.js";
import { REVISIONS } from "../../../mcp/revisions/index.js";
import { schemaPath } from "../../../project/layout.js";
import type { ShownFeature, ShownFeatures } from "../../feature-examples.js";
import { codeTemplates } from "../templates.js";
import { findUnmetImport } from "./imports.js";

/** The name of a file in templates/typescript/features, and what it needs beside the feature. */
const TESTS: KindTable<[template: string, values?: object], [], ShownFeatures> = {
  setting: ({ sender, isRequired, invalid }) => [
    `${sender}-setting`,
    { canBeInvalid: isRequired || invalid !== undefined },
  ],
  method: () => ["method"],
  notification: ({ name }) => ["notification", { listener: `on${capitalize(name)}` }],
  meta: ({ carrier, core: { method, revision } }) => [
    `${carrier.place}-meta`,
    {
      withdrawnIn: REVISIONS.findLast(({ withdrawnMethods }) => withdrawnMethods.has(method))?.date,
      filter: revision.subscriptionFilters?.[method],
    },
  ],
  error: () => ["error"],
};

/** Writes a test, or says why it cannot: a test that does not compile would break the build. */
export function addTest(edits: Edits, feature: ShownFeature): string[] {
  const [template, values] = byKind(TESTS, feature);
  const path = `test/${splitWords(feature.name).join("-")}-${template}.test.ts`;
  if (edits.readIfPresent(path) !== undefined) {
    return [`No test was added, because ${path} exists.`];
  }
  const test = codeTemplates(["features"], { ...feature, ...values }).render(`${template}.test.ts`);
  const need = findUnmetImport(path, test, (module) => edits.readIfPresent(module));
  if (need) return [`No test was added, because it needs ${need}.`];
  edits.write(path, withLineBreaksOf(edits.read(schemaPath()), test));
  return [];
}
