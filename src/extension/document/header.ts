import type { Document, ProseBlock, Section, Span } from "../../markdown/model.js";

/** A `Label: value` line, or a row of a table of two columns. */
export interface LabelledField {
  label: string;
  /** The offset of the label. */
  at: number;
  value: string;
  /** The block that holds the value, and the value's indexes in it. */
  block: ProseBlock;
  span: Span;
  /** Whether it stands before the first section under the title. */
  isInHeader: boolean;
}

const LABEL = /^\s*(\p{L}[\p{L} ()-]{0,40}?)\s?[:：]\s*(?!\/\/)/u;

export function titleOf({ sections }: Document): Section | undefined {
  return sections.find(({ level }) => level === 1);
}

export function frontMatterLength({ text, literals: [first] }: Document): number {
  return first?.start === 0 && /^(?:---|\+\+\+)/.test(text) ? first.end : 0;
}

export function readFields(document: Document): LabelledField[] {
  const headerEnd =
    document.sections.find(
      ({ level, title }) =>
        level > 1 && level <= 6 && !/^[\d. ]*(?:preamble|metadata)$/i.test(title),
    )?.start ?? Number.POSITIVE_INFINITY;
  return document.prose
    .flatMap((block) => (block.row ? fieldsOfRow(block) : fieldsOfLines(block)))
    .map((field) => ({ ...field, isInHeader: field.at < headerEnd }));
}

type BareField = Omit<LabelledField, "isInHeader">;

function fieldsOfRow(block: ProseBlock): BareField[] {
  const [label, value, more] = block.row?.cells ?? [];
  if (!label || block !== value || more) return [];
  const span = { start: 0, end: block.text.length };
  return [{ label: label.text.replace(/:$/, ""), at: label.start, value: block.text, block, span }];
}

function fieldsOfLines(block: ProseBlock): BareField[] {
  const labels = [-1, ...block.breaks].flatMap((lineBreak) => {
    const start = lineBreak + 1;
    const match = LABEL.exec(block.masked.slice(start, start + 60));
    return match?.[1] ? { label: match[1], start, valueStart: start + match[0].length } : [];
  });
  return labels.map(({ label, start, valueStart }, position) => {
    const value = block.text.slice(valueStart, labels[position + 1]?.start).trimEnd();
    const span = { start: valueStart, end: valueStart + value.length };
    return { label, at: block.offsetAt(start), value, block, span };
  });
}
