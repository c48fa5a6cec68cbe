/** The first revision without the `initialize` handshake. */
export const FIRST_MODERN_REVISION = "2026-07-28";

const LEGACY_REVISIONS = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];

/** Legacy peers negotiate once, in `initialize`; modern ones on every request. */
export type Era = "legacy" | "modern";

export function eraOf(revision: string): Era | undefined {
  if (revision === FIRST_MODERN_REVISION) return "modern";
  return LEGACY_REVISIONS.includes(revision) ? "legacy" : undefined;
}

/** The eras of the protocol revisions that a text names. */
export function erasNamedIn(text: string): Set<Era> {
  return new Set((text.match(/\b\d{4}-\d\d-\d\d\b/g) ?? []).flatMap((date) => eraOf(date) ?? []));
}
