import type { Document, ProseBlock, Span } from "../../markdown/model.js";
import { brief, textOf } from "../prose/blocks.js";
import { around } from "../prose/sentences.js";

const LABEL = /^(?:[\w-]+ )?notifications?(?: ?\(.*\))?$/i;
const LABEL_BEFORE = /\bnotification[: ]+$/i;
const LABEL_AFTER =
  /^\W*(?:(?:is )?an? (?:[\w→-]+ ){0,3})?notification\b|^\W*[([][^)\]]*\bnotification\b/i;

/** The names that the text calls notifications: beside the name, in its row, or above its entry. */
export function readLabelledNotifications({ prose }: Document): Set<string> {
  return new Set(
    prose.flatMap((block) =>
      (block.codeSpans.length > 0 || block.kind === "paragraph"
        ? block.codeSpans
        : [{ start: 0, end: block.text.split(" ", 1)[0]?.length ?? 0 }]
      )
        .filter((span) => isLabelled(block, span))
        .map((span) => textOf(block, span)),
    ),
  );
}

function isLabelled(block: ProseBlock, span: Span): boolean {
  const { before, after } = around(block, span);
  if (LABEL_BEFORE.test(before) || LABEL_AFTER.test(after)) return true;
  const { row, item, section, kind } = block;
  // Only a name that opens a row, an item or a heading is what these are about.
  if (span.start > 0 || !(row || item || kind === "heading")) return false;
  const labels = [
    ...(row ? [...row.cells.slice(0, 8), ...row.table.header.slice(0, 1)] : []).map(
      ({ text }) => text,
    ),
    (kind === "heading" ? section.parent : section)?.title ?? "",
  ];
  return labels.some((text) => LABEL.test(brief(text)));
}
