import type { Fence } from "../../markdown/model.js";
import { defineMessages, type FindingMessage, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import type { JsonNode } from "./json-node.js";
import { JsonScanner } from "./json-scanner.js";

/**
 * Reads JSON as specs write it: with comments, trailing commas, ellipses, placeholders, unions,
 * lone members and several values in a row. Any other departure from JSON is a fault.
 */

const MAX_JSON_DEPTH = 128;

const ELLIPSIS =
  /(?:\.{2,}|…)(?:[\w (][^\n,"{}[\]]{0,200})?|"(?:\.\.\.|…)[^"\n]{0,200}"(?=\s*[,}\]])/y;
const PLACEHOLDER =
  /<[^\n<>]{0,200}(?:<[^\n<>]{0,200}>[^\n<>]{0,200})?>|\$?\{\{[^{}\n]{1,200}\}\}|\$?\{ ?[A-Za-z][\w .-]{0,200}\}/y;
const WORD = /[A-Za-z_$][\w$.]*(?:<[^\n<>]{0,200}>)?(?:\[\])*/y;
const TYPE_WORD =
  /^(?:string|number|integer|int|float|boolean|bool|object|array|any|unknown)\b|[A-Z_$[]/;
const FOREIGN_LITERALS = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
  ["TRUE", "true"],
  ["FALSE", "false"],
  ["NULL", "null"],
  ["Null", "null"],
]);
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\w-])/y;
const PLACEHOLDER_STRING =
  /^(?:<.*>|\$?\{[\w {}.-]+\}|\.\.\..*|….*|string|integer|number|boolean)$/;
const PLACEHOLDER_KEY = /\.\.\.|…|^\/\/|<.+>|\{.+\}/;

const say = defineMessages({
  missingComma: () => ({
    message: "A comma is missing after this value.",
    hint: "Add `,`.",
  }),
  foreignLiteral: (word: string, { literal }: { literal: string }) => ({
    message: `JSON has no ${quote(word)}.`,
    hint: `Write ${quote(literal)}.`,
  }),
  strayCloser: (closer: string) => ({
    message: `This ${quote(closer)} closes nothing.`,
    hint: "Remove it, or add the bracket that opens it.",
  }),
  tooDeep: () => ({
    message: `This is nested deeper than the limit of ${MAX_JSON_DEPTH} levels.`,
    hint: "Abridge it.",
  }),
  missingValue: () => ({
    message: "A value is missing or malformed here.",
    hint: "Write a JSON value, or `...` to leave it out.",
  }),
  bareWord: (word: string) => ({
    message: `${quote(word)} is not a JSON value.`,
    hint: "Put a string in double quotes, or a placeholder in angle brackets.",
  }),
  unclosed: (opener: string, { closer }: { closer: string }) => ({
    message: `This ${quote(opener)} is never closed.`,
    hint: `Add the ${quote(closer)} that is missing here or inside it.`,
  }),
  strayComma: () => ({
    message: "This comma separates nothing.",
    hint: "Remove it.",
  }),
  afterValue: (character: string) => ({
    message: `${quote(character)} cannot follow a value.`,
    hint: "Put a comma between values, and a backslash before a quote inside a string.",
  }),
  unquotedName: () => ({
    message: "A member's name must be a string.",
    hint: "Put the name in double quotes.",
  }),
  missingColon: () => ({
    message: "A colon is missing after this name.",
    hint: 'Write `"name": value`.',
  }),
  wrongQuotes: (mark: string) => ({
    message: `JSON strings cannot stand in ${quote(mark)}.`,
    hint: "Use straight double quotes.",
  }),
  unclosedString: () => ({
    message: "This string does not end on its line.",
    hint: 'Close it with `"`, and write a line break as `\\n`.',
  }),
  wrongEscape: () => ({
    message: "This backslash starts no JSON escape.",
    hint: "Write `\\\\` for a backslash.",
  }),
});

class Fault {
  constructor(readonly problem: Problem) {}
}

export interface ParsedJson {
  values: JsonNode[];
  faults: Problem[];
}

/** For a fence that says it is JSON. `isCode` allows JavaScript's literals, as JSON5 does. */
export function parseJsonFence(fence: Fence, isCode: boolean): ParsedJson {
  const reader = new JsonReader(fence, isCode);
  try {
    return { values: reader.readAll(), faults: reader.faults };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    // A comma that seemed to be missing may have been a sign of this graver fault.
    const [first = error.problem] = reader.faults;
    return { values: [], faults: [{ ...first, fix: undefined }] };
  }
}

/** The object literals in any other fence, such as messages written in TypeScript or after HTTP headers. */
export function findObjectLiterals(fence: Fence): JsonNode[] {
  const reader = new JsonReader(fence, true);
  const values: JsonNode[] = [];
  const opener = /(?:^|[=(>←→]|^data:|<--?)[ \t]{0,40}\{/gm;
  while (opener.test(fence.text)) {
    reader.index = opener.lastIndex - 1;
    try {
      values.push(reader.readValue(0));
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
    }
    opener.lastIndex = Math.max(opener.lastIndex, reader.index);
  }
  return values;
}

export function missingComma(at: number): Problem {
  return { at, message: say.missingComma(), fix: { start: at, end: at, text: "," } };
}

class JsonReader extends JsonScanner {
  readonly faults: Problem[] = [];

  constructor(
    private readonly fence: Fence,
    private readonly isCode: boolean,
  ) {
    super(fence.text);
  }

  readAll(): JsonNode[] {
    const values: JsonNode[] = [];
    let fragment: JsonNode | undefined;
    for (this.skipTrivia(); this.next; this.skipTrivia()) {
      if (this.sees(/[}\]]/y)) {
        this.fail(say.strayCloser(this.next));
      } else if (this.sees(/"[^"\n]*"\??\s*:/y)) {
        if (!fragment) {
          fragment = { ...this.node("object", this.index), isAbridged: true };
          values.push(fragment);
        }
        this.readMember(fragment, 0);
      } else if (this.sees(/[{["]/y)) {
        values.push(this.readValue(0));
        fragment = undefined;
      } else {
        // Captions, arrows, HTTP headers and the like stand between values.
        this.take(/,|[^\n{]+/y);
      }
    }
    return values;
  }

  readValue(depth: number): JsonNode {
    if (depth > MAX_JSON_DEPTH) {
      this.fail(say.tooDeep());
    }
    const start = this.index;
    const node = this.readTerm(depth);
    let end = this.index;
    while (this.take(/\s*(?:\|\|?|or\b|\/(?= ?["\w]))\s*/y)) {
      this.readTerm(depth);
      end = this.index;
    }
    if (this.isCode && depth > 0 && this.sees(/[ \t]*[^\s,;)\]}/#]/y)) {
      this.skipExpression();
      end = this.index;
    }
    this.take(/[ \t]*\([^\n()]{0,200}\)/y);
    return this.offset(end - 1) < node.end ? node : this.node("placeholder", start);
  }

  private readTerm(depth: number): JsonNode {
    const start = this.index;
    if (this.take(PLACEHOLDER) || this.take(ELLIPSIS)) return this.node("placeholder", start);
    if (this.next === "{") return this.readContainer("object", "}", depth);
    if (this.next === "[") return this.readContainer("array", "]", depth);
    const string = this.readString();
    if (string !== undefined) {
      return this.node(PLACEHOLDER_STRING.test(string) ? "placeholder" : "string", start, string);
    }
    const number = this.take(NUMBER);
    if (number) return this.node("number", start, Number(number));
    const literal = this.take(/(?:true|false|null)\b/y);
    if (literal === "null") return this.node("null", start, null);
    if (literal) return this.node("boolean", start, literal === "true");
    if (this.isCode) this.skipExpression();
    else this.readTypeName();
    if (this.index === start) {
      this.fail(say.missingValue());
    }
    return this.node("placeholder", start);
  }

  private readTypeName(): void {
    const start = this.index;
    const word = this.take(WORD);
    if (!word) return;
    const literal = FOREIGN_LITERALS.get(word);
    if (literal) {
      const fix = {
        start: this.offset(start),
        end: this.offset(start) + word.length,
        text: literal,
      };
      this.faults.push({ at: fix.start, message: say.foreignLiteral(word, { literal }), fix });
    } else if (!TYPE_WORD.test(word) || /^(?:NaN|Infinity)$/.test(word)) {
      this.fail(say.bareWord(word), start);
    }
  }

  private readContainer(type: "object" | "array", closer: string, depth: number): JsonNode {
    const start = this.index++;
    const node = this.node(type, start);
    let lastEnd: number | undefined;

    for (let isSeparated = true; ; ) {
      if (this.skipTrivia()) node.isAbridged = true;
      if (this.next === closer || (!this.next && /(?:\.\.\.|…)\s*$/.test(this.text.slice(-40))))
        break;
      if (this.sees(/[}\]]|$/y)) {
        this.fail(say.unclosed(this.text.charAt(start), { closer }), start);
      }
      if (this.take(this.isCode ? /[,;]/y : /,/y)) {
        if (isSeparated && !node.isAbridged) this.fail(say.strayComma(), this.index - 1);
        isSeparated = true;
        lastEnd = undefined;
        continue;
      }
      if (this.takeOmission(type)) {
        node.isAbridged = true;
        lastEnd = undefined;
        continue;
      }
      if (lastEnd !== undefined && !this.isCode) this.reportMissingComma(lastEnd);
      if (type === "object") this.readMember(node, depth);
      else node.children.push(Object.assign(this.readValue(depth + 1), { parent: node }));
      isSeparated = false;
      lastEnd = this.index;
    }
    node.end = this.offset(this.index++) + 1;
    return node;
  }

  private takeOmission(type: "object" | "array"): boolean {
    if (this.take(ELLIPSIS)) return true;
    const start = this.index;
    if (type === "object" && this.take(PLACEHOLDER) && !this.sees(/\s*:/y)) return true;
    this.index = start;
    return false;
  }

  private reportMissingComma(lastEnd: number): void {
    const at = this.offset(lastEnd - 1) + 1;
    if (!/\s/.test(this.text.charAt(lastEnd)) || !this.sees(/["{[\w-]/y)) {
      this.fail(say.afterValue(this.next));
    }
    this.faults.push(missingComma(at));
  }

  private readMember(parent: JsonNode, depth: number): void {
    const start = this.index;
    const quoted = this.readString();
    const name = quoted ?? (this.isCode ? this.take(/[\w$]+/y) : undefined);
    if (name === undefined && !this.take(PLACEHOLDER) && !this.take(/\[[^\n[\]]{1,200}\]/y)) {
      this.fail(say.unquotedName());
    }
    const padding = quoted === undefined ? 0 : 1;
    const key = {
      start: this.offset(start + padding),
      end: this.offset(this.index - 1) + 1 - padding,
    };
    const isOptional = this.take(/\?/y) !== undefined;
    if (!this.take(/\s*:/y)) this.fail(say.missingColon(), start);
    const isElided = this.skipTrivia() && this.sees(/[,}]/y);
    const value = isElided ? this.node("placeholder", start) : this.readValue(depth + 1);
    if (name === undefined || PLACEHOLDER_KEY.test(name)) parent.isAbridged = true;
    else parent.children.push(Object.assign(value, { parent, key: { ...key, name }, isOptional }));
  }

  private readString(): string | undefined {
    const start = this.index;
    const mark = this.next;
    if (!this.isCode && this.sees(/['“”‘]/y)) {
      this.fail(say.wrongQuotes(mark));
    }
    if (mark !== '"' && mark !== "'") return undefined;
    for (this.index++; this.next !== mark; this.index += this.next === "\\" ? 2 : 1) {
      if (!this.next || this.next === "\n") {
        this.fail(say.unclosedString(), start);
      }
      if (!this.isCode && this.next === "\\" && !this.sees(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y)) {
        this.fail(say.wrongEscape());
      }
    }
    const content = this.text.slice(start + 1, this.index++);
    return this.isCode || !content.includes("\\") ? content : unescapeString(content);
  }

  private node(type: JsonNode["type"], start: number, value?: JsonNode["value"]): JsonNode {
    return {
      type,
      value,
      start: this.offset(start),
      end: this.offset(this.index - 1) + 1,
      children: [],
    };
  }

  private offset(index: number): number {
    return this.fence.offsetAt(index);
  }

  private fail(message: FindingMessage, index = this.index): never {
    throw new Fault({ at: this.offset(Math.min(index, this.text.length - 1)), message });
  }
}

/** The escapes are known to be valid; a raw tab is the one thing that `JSON.parse` would refuse. */
function unescapeString(content: string): string {
  return JSON.parse(`"${content.replace(/\p{Cc}/gu, " ")}"`);
}
