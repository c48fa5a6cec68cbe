import { Cursor, MISMATCH } from "./cursor.js";
import {
  MAX_DEPTH,
  type MemberSyntax,
  refuse,
  type Token,
  type TypeForm,
  type TypeSyntax,
} from "./syntax.js";
import { tokenize, unescapeText } from "./tokens.js";

/** After a mismatch the parser reads some tokens again. This bounds how often, on average. */
const MAX_READINGS = 8;

/** Parses types. What does not fit the grammar becomes an `unread` type, as small as can be. */
export class TypeParser extends Cursor {
  private depth = 0;
  private steps = 0;

  /** The type of a member or an alias, up to where that ends. Never fails. */
  wholeType(): TypeSyntax {
    const from = this.at;
    const type = this.attempt(() => {
      const parsed = this.type();
      if (this.take("as")) {
        this.expect("const");
        parsed.isConst = true;
      }
      const isOver = this.sees(";", ",", "}") || this.peek().startsLine;
      if (!isOver || this.sees(".", "?", "+", "extends")) throw MISMATCH;
      return parsed;
    });
    if (type) return type;
    this.skipItem();
    return this.finish(from, { kind: "unread" });
  }

  type(): TypeSyntax {
    if (this.depth >= MAX_DEPTH) {
      refuse(this.peek(), `The nesting is deeper than the limit of ${MAX_DEPTH} levels.`);
    }
    if (++this.steps > MAX_READINGS * this.tokens.length) {
      refuse(this.peek(), "Too many brackets are left open here for the types to be read.");
    }
    this.depth++;
    try {
      return this.list("|", "union", () => this.list("&", "intersection", () => this.operand()));
    } finally {
      this.depth--;
    }
  }

  private list(
    operator: string,
    kind: "union" | "intersection",
    parse: () => TypeSyntax,
  ): TypeSyntax {
    const from = this.at;
    this.take(operator);
    const members = [parse()];
    while (this.take(operator)) members.push(parse());
    return members.length > 1 ? this.finish(from, { kind, members }) : (members[0] as TypeSyntax);
  }

  private operand(): TypeSyntax {
    const from = this.at;
    this.take("readonly");
    const isKeyof = this.take("keyof");
    let type = this.primary();
    while (!this.peek().startsLine && this.take("[")) {
      const key = this.sees("]") ? undefined : this.type();
      this.expect("]");
      type = this.finish(
        from,
        key ? { kind: "index", of: type, key } : { kind: "array", of: type },
      );
    }
    return isKeyof ? this.finish(from, { kind: "keyof", of: type }) : type;
  }

  primary(): TypeSyntax {
    const from = this.at;
    const { text, closer } = this.peek();
    if (text !== "(") return this.finish(from, this.form());
    if (closer !== undefined && this.tokens[closer + 1]?.text === "=>") {
      this.at = closer + 2;
      this.type();
      return this.finish(from, { kind: "function" });
    }
    this.next();
    const type = this.type();
    this.expect(")");
    return type;
  }

  private form(): TypeForm {
    const token = this.peek();
    if (token.kind === "string") return { kind: "literal", value: this.string() };
    if (token.kind === "number" || this.sees("-")) return { kind: "literal", value: this.number() };
    if (token.kind === "template") return this.template(this.next());
    if (this.sees("true", "false")) return { kind: "literal", value: this.next().text === "true" };
    if (this.take("...")) return { kind: "placeholder" };
    if (this.take("typeof")) return { kind: "typeof", name: this.dottedName() };
    if (this.take("[")) return this.tuple();
    if (this.take("{")) return this.attempt(() => this.mapped()) ?? this.object();
    const name = this.dottedName();
    const args: TypeSyntax[] = [];
    if (this.take("<")) {
      do args.push(this.type());
      while (this.take(",") && !this.sees(">"));
      this.expect(">");
    }
    return { kind: "name", name, args };
  }

  string(): string {
    const { kind, text } = this.next();
    if (kind !== "string" || text.length < 2 || text.at(-1) !== text[0]) throw MISMATCH;
    return unescapeText(text.slice(1, -1));
  }

  private number(): number {
    const sign = this.take("-") ? -1 : 1;
    const { kind, text } = this.next();
    const value = Number(text.replaceAll("_", ""));
    // Past the safe integers, two literals that differ may be one double.
    if (kind !== "number" || !(value <= Number.MAX_SAFE_INTEGER)) throw MISMATCH;
    return sign * value || 0;
  }

  private template({ text, snippet, start }: Token): TypeForm {
    const texts: string[] = [];
    const holes: TypeSyntax[] = [];
    let from = 1;
    for (const { 0: hole, index } of text.matchAll(/\$\{[^{}`]*\}/g)) {
      const parser = new TypeParser(
        tokenize(snippet, start + index + 2, start + index + hole.length - 1),
      );
      holes.push(parser.type());
      if (!parser.isAtEnd) throw MISMATCH;
      texts.push(text.slice(from, index));
      from = index + hole.length;
    }
    texts.push(text.slice(from, -1));
    if (texts.some((part) => part.includes("${"))) throw MISMATCH;
    return { kind: "template", texts: texts.map(unescapeText), holes };
  }

  private tuple(): TypeForm {
    const items: TypeSyntax[] = [];
    let required = 0;
    let rest: TypeSyntax | undefined;
    while (!this.take("]")) {
      if (rest) throw MISMATCH;
      const isRest = this.sees("...") && ![",", "]"].includes(this.peek(1).text);
      if (isRest) this.next();
      const hasOptionalLabel = this.peek(1).text === "?" && this.peek(2).text === ":";
      if (hasOptionalLabel) this.at += 3;
      else if (this.peek(1).text === ":") this.at += 2;
      const type = this.type();
      if (isRest || type.kind === "placeholder") rest = type;
      else items.push(type);
      if (!this.take("?") && !hasOptionalLabel && !rest) required = items.length;
      if (!this.sees("]")) this.expect(",");
    }
    return { kind: "tuple", items, required, rest };
  }

  private mapped(): TypeForm | undefined {
    const skipped = this.sees("+", "-") ? 2 : this.sees("readonly") ? 1 : 0;
    if (this.peek(skipped).text !== "[" || this.peek(skipped + 2).text !== "in") return undefined;
    this.at += skipped + 1;
    const key = this.word();
    this.next();
    const keys = this.simpleType();
    this.expect("]");
    const isRemoved = !this.take("+") && this.take("-");
    const modifier = this.take("?") ? (isRemoved ? "required" : "optional") : undefined;
    this.expect(":");
    const value = this.wholeType();
    while (this.sees(";", ",")) this.next();
    // Members may follow in a document, though not in TypeScript.
    const mapped = this.finish(keys.from, { kind: "mapped", key, keys, value, modifier });
    if (this.take("}")) return { ...mapped };
    const { members, bases } = this.object();
    return { kind: "object", members, bases: [mapped, ...bases] };
  }

  /** Braces are left out, since an attempt that fails after them would have to read them again. */
  private simpleType(): TypeSyntax {
    for (let ahead = 0; this.peek(ahead).text !== "]"; ahead++) {
      if (this.peek(ahead).text === "{" || this.peek(ahead).kind === "end") throw MISMATCH;
    }
    return this.type();
  }

  /** The members after an opening brace. A snippet may end before the closing one. */
  object(): TypeForm & { kind: "object" } {
    const members: MemberSyntax[] = [];
    const bases: TypeSyntax[] = [];
    while (!this.take("}") && !this.isAtEnd) {
      if (this.take(";") || this.take(",")) continue;
      if (this.take("...")) {
        const isSpread = this.peek().kind === "word" && !this.peek().startsLine;
        const spread = isSpread ? this.wholeType() : undefined;
        // Other words after the dots are a remark, as in `... other fields`.
        if (spread && spread.kind !== "unread") bases.push(spread);
        continue;
      }
      const from = this.at;
      const member = this.member();
      if (member) members.push(member);
      else {
        this.skipItem();
        bases.push(this.finish(from, { kind: "unread" }));
      }
    }
    return { kind: "object", members, bases };
  }

  private member(): MemberSyntax | undefined {
    const at = this.peek();
    const head = this.attempt(() => {
      if (this.sees("readonly") && ![":", "?", "("].includes(this.peek(1).text)) this.next();
      const key = this.sees("(") ? "()" : this.key();
      const isOptional = this.take("?");
      if (!this.sees(":", "(", "<")) throw MISMATCH;
      return { key, isOptional };
    });
    if (!head) return undefined;
    const from = this.at;
    const isMethod = !this.take(":");
    if (isMethod) this.skipItem();
    const type = isMethod ? this.finish(from, { kind: "function" }) : this.wholeType();
    const last = this.peek(this.sees(";", ",") ? 0 : -1);
    return { ...head, type, at, comment: at.above ?? last.beside ?? this.tokens[from + 1]?.beside };
  }

  /** `[name: K]` and `[CONSTANT]` give a type. */
  private key(): string | TypeSyntax {
    if (this.peek().kind === "string") return this.string();
    if (this.peek().kind === "number") return String(this.number());
    if (!this.sees("[")) return this.word();
    if (this.next().closer === undefined) throw MISMATCH;
    if (this.peek(1).text === ":") this.at += 2;
    const key = this.simpleType();
    this.expect("]");
    return key;
  }
}
