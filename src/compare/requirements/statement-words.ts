import { digestOf } from "../../base/digest.js";
import { isKeywordPart } from "../../extension/prose/keywords.js";
import { keyOfWords, type Word, wordsOf } from "../../extension/prose/words.js";
import type { Statement } from "../../extension/requirements/statement.js";
import { missingFrom } from "../sequences.js";

/** Quotes and separators are how a formatter writes code, and say nothing. */
const CODE_TOKEN = /-?[\w$]+(?:[-./][\w$]+)*|[^\s,;"']/g;
const MESSAGE_ID = /(\bjsonrpc"?: "2\.0",\s*)"?id"?: (?:\d+|"[^"]*"),?/g;
/** A longer lead-in counts as one word, so that a list under it takes linear time. */
const MAX_LEAD_IN_WORDS = 80;

/** Gives the words of statements, and reads each only when asked, and once. */
export class StatementWords {
  private readonly cache = new Map<Statement, Word[]>();
  private readonly leadIns = new Map<Statement, Word[]>();

  /** `adapt` changes the words as read, to carry out a rename. */
  constructor(private readonly adapt = (words: Word[], _statement: Statement) => words) {}

  own(statement: Statement): Word[] {
    let words = this.cache.get(statement);
    if (!words) {
      words = statement.kind === "code" ? wordsOfCode(statement.text) : wordsOf(statement.text);
      words = this.adapt(words, statement);
      this.cache.set(statement, words);
    }
    return words;
  }

  /** With those of its lead-ins in front. */
  all(statement: Statement): Word[] {
    const { leadIn } = statement;
    return leadIn ? [...this.ofLeadIn(leadIn), ...this.own(statement)] : this.own(statement);
  }

  private ofLeadIn(leadIn: Statement): Word[] {
    let words = this.leadIns.get(leadIn);
    if (!words) {
      words = this.all(leadIn);
      if (words.length > MAX_LEAD_IN_WORDS) {
        const literals = words.map(({ literal }) => literal ?? "").join("");
        words = [{ text: "…", key: digestOf(keyOfWords(words) + literals) }];
      }
      this.leadIns.set(leadIn, words);
    }
    return words;
  }
}

function wordsOfCode(code: string): Word[] {
  return asWords(code.replace(MESSAGE_ID, "$1").match(CODE_TOKEN) ?? []);
}

/** The tokens of code, as words in which every character counts. */
export function asWords(tokens: readonly string[]): Word[] {
  return tokens.map((text) => ({ text, key: text, literal: text }));
}

export function wordsMissingFrom(a: readonly Word[], b: readonly Word[]): Word[] {
  return missingFrom(a, b, ({ key, literal }) =>
    literal === undefined || literal === key ? key : `${key} ${literal}`,
  );
}

/** The words, near enough to how they were written to name them in a message. */
export function spell(words: readonly Word[]): string {
  const parts = words
    .filter(({ literal }, at) => literal === undefined || literal !== words[at - 1]?.literal)
    .map(({ literal, text, article }, at) => {
      if (literal !== undefined) return `\`${literal}\``;
      return article && at > 0 ? `${article} ${text}` : text;
    });
  const text = parts.join(" ");
  const needsNoQuotes =
    /^`[^`]*`$/.test(text) || (text !== "" && text.split(" ").every(isKeywordPart));
  return needsNoQuotes ? text : `"${text}"`;
}
