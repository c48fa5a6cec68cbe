import type { Section } from "../../markdown/model.js";
import { REVISIONS, revisionsNamedIn } from "../../mcp/revisions/index.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { brief } from "./blocks.js";
import { lineage } from "./sections.js";

const EARLIER_REVISIONS =
  /\blegacy\b|\b(?:earlier|older|prior|previous) (?:\w+ )?(?:revision|version|client|server)/i;
const BEFORE_DATE = /\b(?:before|prior to) (?:\w+ )?(\d{4}-\d\d-\d\d)/i;

/** The protocol revisions that a text may be about or, failing that, the nearest heading above it. */
export function revisionsSpokenOf(
  text: string,
  section: Section,
  claimed?: readonly Revision[],
): readonly Revision[] | undefined {
  for (const each of [text, ...lineage(section).map(({ title }) => brief(title))]) {
    const named = revisionsNamedIn(each, claimed);
    // A text that compares the two ways to negotiate is about neither alone.
    if (new Set(named.map(({ hasHandshake }) => hasHandshake)).size > 1) continue;
    const [limit] = revisionsNamedIn(BEFORE_DATE.exec(each)?.[1] ?? "", claimed);
    if (limit?.previous) return REVISIONS.filter(({ date }) => date < limit.date);
    if (EARLIER_REVISIONS.test(each)) return REVISIONS.slice(1);
    if (named.length > 0) return named;
  }
  return undefined;
}

/** Whether a text is about such a revision, alone or beside others. */
export function speaksOfRevision(
  text: string,
  section: Section,
  isSuch: (revision: Revision) => boolean,
): boolean {
  return [...revisionsNamedIn(text), ...(revisionsSpokenOf(text, section) ?? [])].some(isSuch);
}
