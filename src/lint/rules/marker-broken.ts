import { capitalize } from "../../base/casing.js";
import { END_MARKER } from "../../markdown/regions.js";
import type { FileRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const BEGIN_MARKER = '[//]: # "mcp-extension:begin fields ClientSettings"';

export const markerBroken: FileRule = {
  id: "marker-broken",
  severity: "error",
  summary: "A marker of a generated region is malformed, or lacks its partner.",
  reason:
    "Nothing tells then where the generated text ends and the author's begins, so `generate` and every other command that writes the file refuse it.",
  source: SOURCES.links,
  example: { language: "markdown", bad: BEGIN_MARKER, good: `${BEGIN_MARKER}\n\n${END_MARKER}` },
  isPerFile: true,
  *check({ document }) {
    for (const { offset, problem } of document.brokenMarkers) {
      const message = problem.amend(({ message, hint }) => ({
        message: capitalize(message),
        hint: hint ?? "Remove it, or restore the marker that began the region.",
      }));
      yield { at: offset, message };
    }
  },
};
