import { printParseErrorCode, visit } from "jsonc-parser";
import { survivesParsing } from "./decimal.js";
import { InputError } from "./errors.js";
import type { JsonObject, JsonValue } from "./json.js";
import { appendPointer } from "./json-pointer.js";
import { indexPositions } from "./json-positions.js";
import { locateIn, type Position } from "./positions.js";
import type { Source } from "./source.js";

export const MAX_NESTING = 512;

/** Input that cannot be read, with the place and the cause apart for those who report them. */
export class LocatedError extends InputError {
  constructor(
    readonly file: string,
    readonly position: Position,
    readonly reason: string,
    /** The name in the input that it is about, if any. */
    readonly subject?: string,
  ) {
    super(`${file}:${position.line}:${position.column}: ${reason}`);
  }
}

export interface JsonText {
  value: JsonValue;
  /** By JSON pointer, the numbers that were written with more digits than a double holds. */
  inexact: ReadonlyMap<string, string>;
  /**
   * Where the member at `pointer` starts or, if there is none, its nearest ancestor.
   * A value that was translated from several files names the file too.
   */
  locate(pointer: string): Position & { file?: string };
}

/**
 * Parses strict JSON, in which `__proto__` is a name like any other. Throws a `LocatedError` for
 * bad syntax, for a key that appears twice in one object, and for nesting past `MAX_NESTING`.
 */
export function parseJson(source: Source): JsonText {
  const text = source.text.replace(/^\uFEFF/, " ");
  let value: JsonValue;
  try {
    value = JSON.parse(text);
  } catch {
    inspect(source.name, text);
    throw new LocatedError(source.name, { line: 1, column: 1 }, "This is not valid JSON.");
  }
  const inexact = isPlain(text, value) ? new Map() : inspect(source.name, text);
  let index: JsonText["locate"] | undefined;
  const locate = (pointer: string) => {
    index ??= indexPositions(text);
    return index(pointer);
  };
  return { value, inexact, locate };
}

/** A quick look that spares nearly every file the slow, exact one. */
function isPlain(text: string, value: JsonValue): boolean {
  const bare = text.replace(/\\./g, "").replace(/"[^"]*"|\s+/g, "");
  const longNumbers = new Set(bare.match(/[\d.]{16,}(?:e[+-]?\d+)?|\d[\d.]*e[+-]?\d{3,}/gi));
  return (
    countKeys(value, 0) === bare.replace(/[^:]+/g, "").length &&
    [...longNumbers].every(survivesParsing)
  );
}

function countKeys(value: JsonValue, depth: number): number {
  if (typeof value !== "object" || value === null) return 0;
  if (depth >= MAX_NESTING) return Number.NaN;
  const isArray = Array.isArray(value);
  let count = 0;
  for (const key in value) {
    count += Number(!isArray) + countKeys((value as JsonObject)[key] ?? null, depth + 1);
  }
  return count;
}

const SYNTAX_ERRORS: Record<string, string> = {
  InvalidCommentToken: "JSON has no comments",
  InvalidSymbol: "unexpected text; names and strings need double quotes",
  PropertyNameExpected: "expected a name in double quotes; JSON allows no trailing comma",
  ValueExpected: "expected a value",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma",
  CloseBraceExpected: "expected a closing brace",
  CloseBracketExpected: "expected a closing bracket",
  EndOfFileExpected: "expected the end of the file",
  UnexpectedEndOfString: "the string is not closed on its line",
  InvalidEscapeCharacter: "unknown escape in a string; write a backslash as \\\\",
  InvalidUnicode: "\\u needs four hexadecimal digits",
  InvalidCharacter: "a control character in a string must be escaped",
};

/** Throws at the first fault, and otherwise gives the inexact numbers. */
function inspect(name: string, text: string): Map<string, string> {
  const inexact = new Map<string, string>();
  const open: Set<string>[] = [];
  const refuse = (offset: number, reason: string, subject?: string) => {
    throw new LocatedError(name, locateIn(text)(offset), reason, subject);
  };
  const enter = (offset: number) => {
    if (open.push(new Set()) > MAX_NESTING) {
      refuse(offset, `The nesting is deeper than the limit of ${MAX_NESTING} levels.`);
    }
  };
  const leave = () => void open.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, offset) {
        const keys = open.at(-1);
        if (keys?.has(key)) {
          refuse(offset, `The key \`${key}\` appears twice in this object. Keep one.`, key);
        }
        keys?.add(key);
      },
      onLiteralValue(value, offset, length, _line, _column, path) {
        const literal = text.slice(offset, offset + length);
        if (typeof value !== "number" || !/^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(literal)) return;
        if (!survivesParsing(literal)) {
          inexact.set(path().reduce<string>(appendPointer, ""), literal);
        }
      },
      onError(code, offset) {
        const cause = SYNTAX_ERRORS[printParseErrorCode(code)] ?? "malformed number";
        refuse(offset, `This is not valid JSON: ${text.trim() ? cause : "it is empty"}.`);
      },
    },
    { disallowComments: true },
  );
  return inexact;
}
