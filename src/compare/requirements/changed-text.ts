import type { Statement } from "../../extension/requirements/statement.js";
import { type ChangeText, MOVED, NAMES, type Passage } from "../../report/change-text.js";
import type { Cause } from "./causes.js";

/** Every statement that one edit has changed, also those that its finding does not show. */
export function quoteCause({ changes, names }: Cause): ChangeText {
  // The words of a move are the same wherever it leads.
  const moves = changes.flatMap(({ shift, now }) =>
    shift && now ? [shift.cause === now.section ? now.section.title : now.text] : [],
  );
  return {
    kind: "spec",
    old: [
      ...passagesOf(changes.flatMap(({ old }) => old ?? [])),
      ...names
        .map(({ name }) => name)
        .sort()
        .map((text) => ({ at: NAMES, text })),
    ],
    new: [
      ...passagesOf(changes.flatMap(({ now }) => now ?? [])),
      ...[...new Set(moves)].map((text) => ({ at: MOVED, text })),
    ],
  };
}

function passagesOf(statements: readonly Statement[]): Passage[] {
  const passages = new Map<Statement, Passage>();
  const passageOf = (statement: Statement): Passage => {
    const { section, text, leadIn, file, start, end } = statement;
    const passage = passages.get(statement) ?? {
      at: `#${section.title}`,
      text,
      leadIn: leadIn && passageOf(leadIn),
      span: { file: file.name, start, end },
    };
    passages.set(statement, passage);
    return passage;
  };
  return [...new Set(statements)].sort((a, b) => a.start - b.start).map(passageOf);
}
