import type { Document } from "../../markdown/model.js";
import { spansWithin } from "../../markdown/offset-map.js";
import { findSepSection } from "./sep.js";

const FULL_SPEC = /\b(?:full|complete|normative) spec/i;

/** Whether a SEP's section "Specification" links to a full one that is kept elsewhere. */
export function linksToFullSpec(document: Document): boolean {
  const section = findSepSection(document, /specification/i);
  if (!section) return false;
  return spansWithin(document.prose, section).some(
    ({ text, links }) =>
      (links.length > 0 || /https?:/.test(text)) && FULL_SPEC.test(`${section.title} ${text}`),
  );
}
