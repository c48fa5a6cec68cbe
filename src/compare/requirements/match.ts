import { groupBy } from "../../base/group-by.js";
import { areSameWords, keyOfWords } from "../../extension/prose/words.js";
import { scopeOf } from "../../extension/requirements/mentions.js";
import { quoteOnOneLine, type Statement } from "../../extension/requirements/statement.js";
import type { Section } from "../../markdown/model.js";
import { Matching } from "../matching.js";
import { keyOfLimits } from "./headings.js";
import type { StatementWords } from "./statement-words.js";

/** The old and the new text of each requirement that has kept its id in the checks file. */
export type Rewordings = ReadonlyArray<readonly [old: string, now: string]>;

/** A MUST or SHOULD in words. Any edit of one is reported at the stronger of its two levels. */
export function isBinding({ keyword, kind }: Statement): boolean {
  return keyword !== undefined && keyword.level !== "may" && kind !== "code";
}

/** The passes that pair statements. */
export class StatementMatching<Item extends Statement = Statement> extends Matching<Item> {
  /** Pairs what was not touched, without reading its words. */
  pairIdentical(): void {
    const ids = new Map<string, number>();
    const known = new Map<Statement, number>();
    const idOf = (statement: Statement | undefined): number => {
      if (!statement) return 0;
      let id = known.get(statement);
      if (id === undefined) {
        const key = `${idOf(statement.leadIn)} ${statement.keyword?.level} ${statement.text}`;
        id = ids.get(key) ?? ids.size + 1;
        ids.set(key, id);
        known.set(statement, id);
      }
      return id;
    };
    this.pairBy((each) => `${idOf(each)} ${pathOf(each.section)}`);
  }

  /** Pairs what has the same words. A copy that stayed in its place goes before one that moved. */
  pairSameWords(words: StatementWords): void {
    const isSame = (a: Statement, b: Statement) => areSameWords(words.all(a), words.all(b));
    const keyOf = (each: Statement) => `${each.keyword?.level} ${keyOfWords(words.all(each))}`;
    this.pairBy((each) => `${keyOf(each)} ${pathOf(each.section)}`, isSame);
    this.pairBy(
      (each) => `${keyOf(each)} ${scopeOf(each.section)} ${keyOfLimits(each.section)}`,
      isSame,
    );
    this.pairBy((each) => `${keyOf(each)} ${scopeOf(each.section)}`, isSame);
    this.pairBy(keyOf, isSame);
  }

  /** Pairs by id. It comes after the passes that find no edit, so each pair is judged as edited. */
  pairReworded(rewordings: Rewordings): void {
    if (rewordings.length === 0) return;
    const [removed, added] = [this.removed, this.added].map((statements) =>
      groupBy(statements.filter(isBinding), quoteOnOneLine),
    );
    this.pair(
      rewordings.flatMap(([before, after]) => {
        const [old, now] = [removed?.get(before)?.shift(), added?.get(after)?.shift()];
        return old && now ? [[old, now] as const] : [];
      }),
    );
  }
}

const paths = new WeakMap<Section, string>();

/** The titles down to a section, without their numbers and the document's own title. */
export function pathOf(section: Section): string {
  let path = paths.get(section);
  if (path === undefined) {
    const { parent, level, title } = section;
    path =
      parent && level > 1
        ? `${pathOf(parent)}\n${title.replace(/^[\d.]+ /, "").slice(0, 200)}`
        : "";
    paths.set(section, path);
  }
  return path;
}
