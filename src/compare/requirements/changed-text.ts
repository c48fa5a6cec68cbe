import { groupBy } from "../../base/group-by.js";
import { lineage } from "../../extension/prose/sections.js";
import type { Statement } from "../../extension/requirements/statement.js";
import type { WireName } from "../../extension/requirements/wire-names.js";
import type { SpecFile } from "../../extension/spec.js";
import type { Section } from "../../markdown/model.js";
import { countWhile } from "../../markdown/offset-map.js";
import { type ChangeText, MOVED, NAMES, ORDER, type Passage } from "../../report/change-text.js";
import type { Cause } from "./causes.js";

interface FileIndex {
  sectionsByTitle: Map<string, Section[]>;
  stepsBySequence: Map<object | undefined, Statement[]>;
}

const indexes = new WeakMap<SpecFile, FileIndex>();

/** Every statement that one edit has changed, also those that its finding does not show. */
export function quoteCause({ changes, names }: Cause): ChangeText {
  // The words of a move are the same wherever it leads.
  const moves = changes.flatMap(({ shift, now }) =>
    shift && now ? [shift.cause === now.section ? now.section.title : now.text] : [],
  );
  // Nor do the words of a step say where it stands.
  const reordered = changes.flatMap(({ shift, now }) =>
    shift && shift.cause === now?.sequence ? [stepsAround(now)] : [],
  );
  const inserted = changes.flatMap(({ old, now }) =>
    !old && now?.sequence ? [withStepBefore(now)] : [],
  );
  const orders = [...new Set(reordered), ...inserted].filter((steps) => steps.length > 1);
  return {
    kind: "spec",
    old: [
      ...passagesOf(changes.flatMap(({ old }) => old ?? [])),
      ...names.map(passageOfName).sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text)),
    ],
    new: [
      ...passagesOf(changes.flatMap(({ now }) => now ?? [])),
      ...[...new Set(moves)].map((text) => ({ at: MOVED, text })),
      ...orders.map((steps) => ({ at: ORDER, text: steps.map(({ text }) => text).join(" → ") })),
    ],
  };
}

function passageOfName({ name, file }: WireName): Passage {
  const readSections = () =>
    file.wireNames.flatMap((each) => (each.name === name ? each.section : []));
  return { at: NAMES, text: name, readSections };
}

function passagesOf(statements: readonly Statement[]): Passage[] {
  const passages = new Map<Statement, Passage>();
  const passageOf = (statement: Statement): Passage => {
    const { text, leadIn, file, start, end, keyword, section } = statement;
    const passage = passages.get(statement) ?? {
      at: `#${headingOf(statement)}`,
      text,
      leadIn: leadIn && passageOf(leadIn),
      span: { file: file.name, start, end },
      ...(!keyword && { readSections: () => [section] }),
    };
    passages.set(statement, passage);
    return passage;
  };
  return [...new Set(statements)].sort((a, b) => a.start - b.start).map(passageOf);
}

/** A title that the file has twice, such as "Errors" under each method, comes with those above it. */
function headingOf({ file, section }: Statement): string {
  if (indexOf(file).sectionsByTitle.get(section.title)?.length === 1) return section.title;
  return lineage(section)
    .filter((each) => each === section || each.level > 1)
    .map(({ title }) => title)
    .reverse()
    .join(" > ");
}

function stepsAround({ file, sequence }: Statement): Statement[] {
  return indexOf(file).stepsBySequence.get(sequence) ?? [];
}

function withStepBefore(step: Statement): Statement[] {
  const steps = stepsAround(step);
  const before = steps[countWhile(steps, ({ start }) => start < step.start) - 1];
  return before ? [before, step] : [step];
}

function indexOf(file: SpecFile): FileIndex {
  const index = indexes.get(file) ?? {
    sectionsByTitle: groupBy(file.document.sections, ({ title }) => title),
    stepsBySequence: groupBy(file.statements, ({ sequence }) => sequence),
  };
  indexes.set(file, index);
  return index;
}
