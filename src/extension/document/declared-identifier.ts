import type { Document, ProseBlock, Section, Span } from "../../markdown/model.js";
import { OFFICIAL_EXTENSIONS } from "../../mcp/names.js";
import { isAside } from "../prose/asides.js";
import { spanIn, textOf } from "../prose/blocks.js";
import type { LabelledField } from "./header.js";
import type { KeyUse } from "./keys.js";

/** A place where the document says what its identifier is. Its span is in offsets. */
export interface IdentifierDeclaration extends Span {
  name: string;
}

const LABEL = /^(?:(?:proposed|provisional|mcp) )?extension (?:identifier|id)$/i;
const HEADER_LABEL = /^(?:identifier|extension|id|extension (?:name|key))$/i;
const HEADING = /^[\d. ]*(?:extension )?(?:identifier|id)\b/i;
const STATEMENT =
  /\b(?:th(?:is|e) extension (?:is (?:identified|named) (?:as|by)(?: the (?:string|identifier))?|(?:has|uses) the (?:identifier|id))|(?:(?:this|the|its) extension(?:'s)?|its) (?:identifier|id)(?: for this extension)?(?: is(?: the string)?)?):? $/i;
const TEMPLATE = /[<{*…]|\.\.\.|^TODO|^TBD/;

/** The most explicit come first. */
export function readIdentifierDeclarations(
  document: Document,
  fields: LabelledField[],
): IdentifierDeclaration[] {
  const labelled = fields.flatMap(declarationOfField);
  const headed = document.sections.flatMap(declarationOfSection);
  const found = [...labelled, ...headed].filter(({ name }) => !TEMPLATE.test(name));
  const distinct = [
    ...new Map(found.map((declaration) => [declaration.start, declaration])).values(),
  ];
  return distinct.length > 0
    ? distinct
    : document.prose.flatMap(declarationsOfSentences).slice(0, 1);
}

/** For a document that declares none: the one that its examples negotiate most often. */
export function guessIdentifier(keyUses: KeyUse[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { name, role } of keyUses) {
    if (role === "extension") counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const rank = ([name, count]: [string, number]) => (OFFICIAL_EXTENSIONS.has(name) ? 0 : count);
  return [...counts].sort((a, b) => rank(b) - rank(a))[0]?.[0];
}

function declarationOfField({
  label,
  value,
  block,
  span,
  isInHeader,
}: LabelledField): IdentifierDeclaration[] {
  const isExplicit = LABEL.test(label) || (isInHeader && /^identifier$/i.test(label));
  if (!isExplicit && !(isInHeader && HEADER_LABEL.test(label) && value.includes("/"))) return [];
  const length = block.masked
    .slice(span.start, span.end)
    .match(/^\uFFFC+|^\S+(?=$| \()/)?.[0].length;
  if (!length || /^(?:none|n\/a)\b/i.test(value) || (!isExplicit && value.includes("://")))
    return [];
  const declaration = declare(block, { start: span.start, end: span.start + length });
  // Further down, such a line may describe another extension.
  return isInHeader || !OFFICIAL_EXTENSIONS.has(declaration.name) ? [declaration] : [];
}

function declarationOfSection({ title, prose, fences }: Section): IdentifierDeclaration[] {
  if (!HEADING.test(title)) return [];
  const isExplicit = /extension/i.test(title);
  const candidates = prose.flatMap((block) =>
    block.codeSpans
      .filter((span) => {
        const code = textOf(block, span);
        if (TEMPLATE.test(code) || isAside(block, span)) return false;
        return (
          /^[\w-]+\.[\w.-]+\/\S+$/.test(code) ||
          (isExplicit && (code === block.text || isStated(block, span)))
        );
      })
      .map((span) => ({ ...declare(block, span), isStated: isStated(block, span) })),
  );
  // The section may open with the extension that this one builds on.
  const declaration = candidates.find(({ isStated }) => isStated) ?? candidates[0];
  if (declaration) return [declaration];
  const [fence] = fences;
  const name = fence?.text.trimEnd() ?? "";
  const isName = isExplicit && /^[\w./-]+$/.test(name);
  return fence && isName ? [{ name, ...spanIn(fence, 0, name.length) }] : [];
}

function declarationsOfSentences(block: ProseBlock): IdentifierDeclaration[] {
  return block.codeSpans
    .filter((span) => isStated(block, span) && !isAside(block, span))
    .map((span) => declare(block, span))
    .filter(({ name }) => !TEMPLATE.test(name));
}

function isStated(block: ProseBlock, { start }: Span): boolean {
  return STATEMENT.test(block.text.slice(Math.max(0, start - 60), start));
}

function declare(block: ProseBlock, span: Span): IdentifierDeclaration {
  const padding = /^".+"$/.test(textOf(block, span)) ? 1 : 0;
  const [start, end] = [span.start + padding, span.end - padding];
  return { name: block.text.slice(start, end), ...spanIn(block, start, end) };
}
