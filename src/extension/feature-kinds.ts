/** What an extension can add to the protocol, with the noun for it. */
export const FEATURE_NOUNS = {
  setting: "setting",
  method: "method",
  notification: "notification",
  meta: "_meta entry",
  member: "member",
  error: "error",
};

/** Each layer has one table with a row for each kind, so the compiler lists what a new kind lacks. */
export type FeatureKind = keyof typeof FEATURE_NOUNS;

export const FEATURE_KINDS = Object.keys(FEATURE_NOUNS) as FeatureKind[];
