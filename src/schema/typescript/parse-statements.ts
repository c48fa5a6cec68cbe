import { MISMATCH } from "./cursor.js";
import { TypeParser } from "./parse-type.js";
import type {
  DeclarationSyntax,
  MemberSyntax,
  Snippet,
  Statements,
  Token,
  TypeParameter,
  TypeSyntax,
} from "./syntax.js";
import { tokenize } from "./tokens.js";
import { typeOfValue } from "./values.js";

/** Finds the declarations among any other code. */
export function parseStatements(snippet: Snippet): Statements {
  return new StatementParser(tokenize(snippet)).parse();
}

class StatementParser extends TypeParser {
  private readonly found: Statements = {
    declarations: [],
    imports: [],
    objects: [],
    unclosed: [],
    hasCode: false,
  };
  private readonly namespaces: Array<{ prefix: string; closer: number }> = [];
  private first = this.peek();

  parse(): Statements {
    // A document may show some members without the braces around them.
    if (this.peek(this.peek(1).text === "?" ? 2 : 1).text === ":") {
      this.found.objects.push(this.finish(0, this.object()));
    }
    while (!this.isAtEnd) {
      while (this.at > (this.namespaces.at(-1)?.closer ?? this.at)) this.namespaces.pop();
      this.first = this.peek();
      if (!this.attempt(() => this.statement())) this.skip();
    }
    this.found.hasCode = this.tokens.some(({ kind, text, start, snippet }, at) => {
      const isCall = kind === "word" && snippet.text[start + text.length] === "(";
      return isCall || text === "=>" || (text === "class" && this.tokens[at + 1]?.kind === "word");
    });
    if (this.peek().text) this.found.unclosed.push(this.peek());
    return this.found;
  }

  private statement(): boolean {
    const before = this.at > 0 ? this.peek(-1).text : ";";
    if (!this.first.startsLine && ![";", "{", "}"].includes(before)) return false;
    if (this.sees("{")) {
      if (before === ")" || before === "=>") return false;
      this.found.objects.push(this.type());
      return true;
    }
    const isExported = this.take("export");
    if (this.take("import") || (isExported && this.seesExportList())) return this.imports();
    for (const modifier of ["default", "declare", "abstract", "async"]) this.take(modifier);
    if (this.peek(1).text === "enum") this.take("const");
    // A document may leave the keyword out.
    const isBare = /^[A-Z]/.test(this.peek().text) && ["{", "="].includes(this.peek(1).text);
    const keyword = isBare ? "type" : this.word();
    if (["namespace", "module", "global"].includes(keyword)) return this.namespace(keyword);
    if (["const", "let", "var"].includes(keyword)) return this.variables(keyword === "const");
    const at = this.peek();
    this.word();
    if (keyword === "interface") this.interface(at);
    else if (keyword === "type") this.alias(at);
    else if (keyword === "enum") this.enum(at);
    else if (keyword === "class") this.unread(at, "value");
    else if (keyword === "function") this.code([at]);
    else throw MISMATCH;
    return true;
  }

  private declare(at: Token, type: TypeSyntax, more: Partial<DeclarationSyntax> = {}): void {
    this.found.declarations.push({
      name: this.qualify(at.text),
      kind: "type",
      parameters: [],
      type,
      first: this.first,
      at,
      isExported: this.first.text === "export",
      comment: this.first.above ?? this.peek(this.sees(";") ? 0 : -1).beside,
      ...more,
    });
  }

  private qualify(name: string): string {
    return (this.namespaces.at(-1)?.prefix ?? "") + name;
  }

  private unread(at: Token, kind: DeclarationSyntax["kind"]): void {
    const from = this.at;
    if (!this.peek().startsLine) this.skipItem();
    this.declare(at, this.finish(from, { kind: "unread" }), { kind });
  }

  /** One statement may declare several, as in `const a = 1, { b, c } = d`. */
  private variables(isConstant: boolean): boolean {
    const isExported = this.first.text === "export";
    const seesTarget = () => this.peek().kind === "word" || this.sees("{", "[");
    if (!seesTarget()) return false;
    for (;;) {
      if (this.sees("{", "[")) this.code(this.namesInPattern());
      else if (isConstant) this.constant(this.next(), isExported);
      else this.code([this.next()]);
      if (!this.take(",") || !seesTarget()) return true;
      this.first = this.peek();
    }
  }

  /** The names that the destructuring pattern ahead binds, without its keys and default values. */
  private namesInPattern(): Token[] {
    const pattern = this.tokens.slice(this.at, (this.peek().closer ?? this.at) + 1);
    const textAt = (at: number) => pattern[at]?.text ?? "";
    return pattern.filter(
      ({ kind }, at) =>
        kind === "word" &&
        ["{", "[", ",", ":", "..."].includes(textAt(at - 1)) &&
        ["}", "]", ",", "="].includes(textAt(at + 1)),
    );
  }

  /** Variables or a function, which count only as text, and only if a type names them. */
  private code(names: Token[]): void {
    const from = this.at;
    this.skipItem();
    const type = this.finish(from, { kind: "unread" });
    for (const at of names) this.declare(at, type, { kind: "value", isExported: false });
    // What seems to go on from it may be a declaration or a message.
    if (!this.sees(",")) this.at = from;
  }

  private interface(at: Token): void {
    const from = this.at;
    const head = this.attempt(() => {
      const parameters = this.parameters();
      const bases: TypeSyntax[] = [];
      if (this.take("extends") || this.take("implements")) {
        do bases.push(this.primary());
        while (this.take(","));
      }
      this.expect("{");
      return { parameters, bases };
    });
    if (!head) {
      this.unread(at, "type");
      return;
    }
    const { members, bases } = this.object();
    const type = this.finish(from, { kind: "object", members, bases: [...head.bases, ...bases] });
    this.declare(at, type, { parameters: head.parameters });
  }

  private alias(at: Token): void {
    if (!this.sees("=", "<", "{")) throw MISMATCH;
    const parameters = this.attempt(() => this.parameters());
    if (parameters && (this.take("=") || this.sees("{"))) {
      this.declare(at, this.wholeType(), { parameters });
    } else this.unread(at, "type");
  }

  private parameters(): TypeParameter[] {
    const parameters: TypeParameter[] = [];
    if (!this.take("<")) return parameters;
    while (!this.take(">")) {
      if (this.sees("const", "in", "out")) this.next();
      const name = this.word();
      const constraint = this.take("extends") ? this.type() : undefined;
      parameters.push({ name, constraint, fallback: this.take("=") ? this.type() : constraint });
      if (!this.sees(">")) this.expect(",");
    }
    return parameters;
  }

  private enum(at: Token): void {
    const from = this.at;
    this.expect("{");
    const members: MemberSyntax[] = [];
    let next: number | undefined = 0;
    while (!this.take("}") && !this.isAtEnd) {
      if (this.take(",") || this.take(";") || this.take("...")) continue;
      const start = this.at;
      const token = this.next();
      const key = token.kind === "string" ? token.text.slice(1, -1) : token.text;
      const type: TypeSyntax = this.take("=")
        ? typeOfValue(this.wholeType())
        : this.finish(
            start,
            next === undefined ? { kind: "unread" } : { kind: "literal", value: next },
          );
      next = type.kind === "literal" && typeof type.value === "number" ? type.value + 1 : undefined;
      members.push({ key, type, isOptional: false, at: token });
      const name = this.qualify(`${at.text}.${key}`);
      this.declare(token, type, {
        name,
        kind: "value",
        isMember: true,
        isExported: false,
        comment: undefined,
      });
    }
    const values = members.map(({ type }) => type);
    this.declare(at, this.finish(from, { kind: "union", members: values }), { members });
  }

  /** Literals, and arrays and objects of them, are spelled like their types. */
  private constant(at: Token, isExported: boolean): void {
    const annotation = this.take(":") ? this.type() : undefined;
    const type = this.take("=") ? this.wholeType() : annotation;
    if (type) this.declare(at, type, { kind: "value", annotation, isExported });
  }

  private namespace(keyword: string): boolean {
    const isNamed = keyword !== "global" && this.peek().kind === "word";
    const prefix = this.qualify(isNamed ? `${this.dottedName()}.` : "");
    if (this.peek().kind === "string") this.next();
    const { closer = this.tokens.length } = this.peek();
    this.expect("{");
    this.namespaces.push({ prefix, closer });
    return true;
  }

  private seesExportList(): boolean {
    return ["{", "*"].includes(this.peek(this.sees("type") ? 1 : 0).text);
  }

  private imports(): boolean {
    const names: Array<{ name: string; local?: string }> = [];
    this.take("type");
    if (this.peek().kind === "word") {
      const name = this.word();
      names.push({ name, local: name });
      this.take(",");
    }
    if (this.take("*")) names.push({ name: "*", local: this.take("as") ? this.word() : undefined });
    else if (this.take("{")) {
      while (!this.take("}")) {
        if (this.peek(1).kind === "word" && this.peek(1).text !== "as") this.take("type");
        const name = this.word();
        names.push({ name, local: this.take("as") ? this.word() : name });
        this.take(",");
      }
    }
    const path = this.take("from") ? this.string() : "";
    const isExported = this.first.text === "export";
    for (const name of names)
      this.found.imports.push({ ...name, path, isExported, at: this.first });
    return true;
  }
}
