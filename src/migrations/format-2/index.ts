import type { Migration } from "../migration.js";
import { storeAcceptedTexts } from "./accepted.js";
import { migrateLintBaseline } from "./lint-baseline.js";

/** Version 0.2.0 wrote format 2, which has other accepted findings and another lint baseline. */
export const fromFormat2: Migration = {
  from: 2,
  finish: async (context) => [
    ...(await storeAcceptedTexts(context)),
    ...migrateLintBaseline(context),
  ],
};
