import { findKeywords } from "../../extension/prose/keywords.js";
import { quoteStatement, type Statement } from "../../extension/requirements/statement.js";

/** "When …," before the keyword. "Even if" and "except when" limit nothing. */
const LEADING = /(?<=^|[,:;] )(?:if|when|whenever|while|where|once) [^,:;]*/gi;
/** "A server that …", up to the keyword. */
const IN_SUBJECT =
  /(?:(?<!\b(?:and|or) )\b(?:an?|the|any|each|every|all)(?: [\w-]+){1,2}|(?<=^|[,:;] )\w+s) (?:that|who|whose) ([^,:;]*):? ?$/i;
/** "… when …" after the keyword, unless another demand can stand between the two. */
const TRAILING =
  /^:?(?:(?! and | but )[^,;(])*?(?<! (?:only|even|except|as|or|and)) ((?:if|when|whenever|while) [^,:;]*)$/i;
/** With one of these, a peer can meet the condition without the thing that it names. */
const NOT_NECESSARY =
  /\b(?:or|nor|not|no|never|neither|none|cannot|without|unless|except|regardless|other than|absent|missing|unset|omit\w*|lack\w*)\b|n['’]t\b/i;
const ASIDE = /\([^()]*\)/g;
/** The patterns take more than linear time, and a longer sentence has no plain condition. */
const MAX_LENGTH = 1000;

/** The clauses of a requirement that must hold before it binds a peer. */
export function conditionsOf(statement: Statement): string[] {
  const text = quoteStatement(statement).replace(ASIDE, "");
  const ownStart = text.length - statement.text.replace(ASIDE, "").length;
  const keywords = findKeywords(text).filter(({ mentioned }) => !mentioned);
  const keyword = keywords.find(({ start }) => start >= ownStart) ?? keywords.at(-1);
  if (!keyword || text.length > MAX_LENGTH) return [];
  const head = text.slice(0, keyword.start);
  return [
    ...(head.match(LEADING) ?? []),
    IN_SUBJECT.exec(head)?.[1] ?? "",
    TRAILING.exec(text.slice(keyword.end))?.[1] ?? "",
  ].filter((clause) => clause && !NOT_NECESSARY.test(clause.replace(/`[^`]*`/g, "")));
}
