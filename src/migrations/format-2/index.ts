import type { Migration } from "../migration.js";
import { storeAcceptedTexts } from "./accepted.js";
import { migrateLintBaseline } from "./lint-baseline.js";
import { baselineNewRules } from "./new-rules.js";
import { retireHarness } from "./retire-harness.js";

/** Version 0.2.0 wrote format 2, which has other accepted findings and lint baseline, and owns its harness. */
export const fromFormat2: Migration = {
  from: 2,
  convert: async (context) => [...(await retireHarness(context)), ...baselineNewRules(context)],
  finish: async (context) => [
    ...(await storeAcceptedTexts(context)),
    ...migrateLintBaseline(context),
  ],
};
