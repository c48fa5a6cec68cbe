import { FEATURE_NOUNS } from "../../extension/feature-kinds.js";

/** The kinds of feature, and the parts that features are made of. */
export const ADDABLE_NOUNS = { ...FEATURE_NOUNS, type: "type", field: "field" };

export type AddableKind = keyof typeof ADDABLE_NOUNS;

export const ADDABLE_KINDS = Object.keys(ADDABLE_NOUNS) as AddableKind[];
