import { applyTextEdits } from "../../../base/text-edits.js";
import { gapBetween } from "../../../markdown/edit/regions.js";
import type { Outline } from "../../../markdown/model.js";
import { parseOutline } from "../../../markdown/parse.js";
import { findParts } from "../../../markdown/parts.js";

/** For each section of a SEP, the titles under which a spec has the same, the closest first. */
const COUNTERPARTS: Record<string, RegExp[]> = {
  Abstract: [/^abstract$/i, /^(?:overview|summary|introduction)$/i],
  Motivation: [/^motivation\b/i],
  Specification: [/^specification$/i],
  Rationale: [/^(?:design )?rationale\b/i],
  "Backward Compatibility": [/\bbackwards? compatibility\b/i, /^(?:compatibility|versioning)\b/i],
  "Security Implications": [/^security\b/i],
  "Reference Implementation": [/^reference implementations?$/i],
};

/** A marker holds its title in a quoted string. */
const FITS_MARKER = /^[^"\\]+$/;

/** The template's SEP, with regions for the sections that the author's spec has. */
export function fitSep(sep: string, spec: Outline, specPath: string): string {
  const titles = findParts(spec, 2).map(({ title }) => title);
  const outline = parseOutline(sep);
  const edits = findParts(outline, 2).flatMap(({ title, heading, end }) => {
    const own = COUNTERPARTS[title]
      ?.map((pattern) =>
        titles.find((each) => FITS_MARKER.test(each) && pattern.test(each.replace(/^[\d. ]+/, ""))),
      )
      .find(Boolean);
    // Which revisions the extension works with is for the author's spec to say.
    const body = sep
      .slice(heading.end, end)
      .trim()
      .replace(/ It supports protocol (?:version|revision)s .*/, "");
    const hasRegion = outline.regions.some(({ start }) => start > heading.start && start < end);
    let text = body;
    if (own) {
      const region = `[//]: # "mcp-extension:begin section ${own}"\n\n[//]: # "mcp-extension:end"`;
      const keepsBody = title === "Specification" || title === "Reference Implementation";
      text = keepsBody ? region + gapBetween(region, body) + body : region;
    } else if (title !== "Specification" && hasRegion) {
      text = `> **TODO(author):** The spec has no section for this. Write it here.`;
    } else if (hasRegion && titles.length === 0) {
      text = `> **TODO(author):** Copy [the spec](../${specPath}) here. It has no second-level headings, by which \`generate\` would.`;
    }
    return { start: heading.end, end, text: `\n${text}\n${end < sep.length ? "\n" : ""}` };
  });
  return applyTextEdits(sep, edits);
}
