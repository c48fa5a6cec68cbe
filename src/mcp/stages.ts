/** The stages of SEP-3392, in order. */
export const STAGES = ["experimental", "beta", "stable"] as const;
