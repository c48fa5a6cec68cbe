import type { Docs, Member, Type } from "./type-model.js";
import { isIdentifier } from "./type-names.js";

const LINE_WIDTH = 100;
const INDENT = "  ";

/** Lays types out as a formatter would. */
export class TypePrinter {
  /** Whether anything printed so far names the type of any JSON value. */
  usesAny = false;

  constructor(
    private readonly anyName: string,
    private readonly identifier: string,
  ) {}

  /** What follows `lead`, which ends in `=` or `:`, from the space or line break on. */
  printAfter(lead: string, type: Type, indent = ""): string {
    const inline = this.print(type, indent);
    const fits = !inline.includes("\n") && this.fits(`${indent}${lead} ${inline};`);
    if (type.kind !== "union" || fits || isNullableObject(type.parts)) return ` ${inline}`;
    const inner = indent + INDENT;
    return type.parts.map((part) => `\n${inner}| ${this.print(part, inner + INDENT)}`).join("");
  }

  /** The comment with its line break, or nothing. */
  printDocs(docs: Docs | undefined, indent = ""): string {
    const lines = [
      ...(docs?.description?.trim() ? docs.description.trim().split(LINE_BREAK) : [])
        .map(commentText)
        .flatMap((line) => this.wrap(line.trimEnd(), `${indent} * `)),
      ...(docs?.defaultValue ? [`@default ${commentText(docs.defaultValue)}`] : []),
      ...(docs?.deprecated ? ["@deprecated"] : []),
    ];
    if (lines.length === 0) return "";
    const short = `${indent}/** ${lines[0]} */`;
    if (lines.length === 1 && this.fits(short)) return `${short}\n`;
    const body = lines.map((line) => `${`${indent} * ${line}`.trimEnd()}\n`).join("");
    return `${indent}/**\n${body}${indent} */\n`;
  }

  private print(type: Type, indent: string): string {
    switch (type.kind) {
      case "any":
        this.usesAny = true;
        return this.anyName;
      case "never":
        return "never";
      case "primitive":
      case "alias":
        return type.name;
      case "literal":
        return escapeLineSeparators(type.text);
      case "array":
        return `${this.printOperand(type.element, indent)}[]`;
      case "tuple": {
        const elements = type.elements.map((element) => this.print(element, indent));
        if (type.rest.kind !== "never")
          elements.push(`...${this.printOperand(type.rest, indent)}[]`);
        return `[${elements.join(", ")}]`;
      }
      case "map": {
        const value = this.print(type.value, indent + INDENT);
        return value.includes("\n")
          ? `{\n${indent}${INDENT}[key: string]: ${value};\n${indent}}`
          : `{ [key: string]: ${value} }`;
      }
      case "object":
        return `{\n${type.members.map((member) => this.printMember(member, indent + INDENT)).join("")}${indent}}`;
      case "union":
        return type.parts.map((part) => this.print(part, indent)).join(" | ");
      case "intersection":
        return type.parts.map((part) => this.printOperand(part, indent)).join(" & ");
    }
  }

  private printOperand(type: Type, indent: string): string {
    const text = this.print(type, indent);
    return type.kind === "union" || type.kind === "intersection" ? `(${text})` : text;
  }

  private printMember({ name, type, optional, docs }: Member, indent: string): string {
    const lead = `${propertyKey(name)}${optional ? "?" : ""}:`;
    return `${this.printDocs(docs, indent)}${indent}${lead}${this.printAfter(lead, type, indent)};\n`;
  }

  private wrap(line: string, margin: string): string[] {
    const lines: string[] = [];
    for (const word of line.split(" ")) {
      const last = lines.at(-1);
      if (last === undefined || (word && !this.fits(`${margin}${last} ${word}`))) lines.push(word);
      else lines[lines.length - 1] = `${last} ${word}`;
    }
    return lines;
  }

  /** Every identifier counts the same, so that replacing one never changes the layout. */
  private fits(line: string): boolean {
    return line.replaceAll(this.identifier, "com.example/extension").length <= LINE_WIDTH;
  }
}

export function propertyKey(name: string): string {
  return isIdentifier(name) ? name : quote(name);
}

export function quote(text: string): string {
  return escapeLineSeparators(JSON.stringify(text));
}

const LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/;

function escapeLineSeparators(json: string): string {
  return json.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

/** Text can neither end the comment nor act as a tag or compiler directive. */
function commentText(text: string): string {
  return escapeLineSeparators(text)
    .replaceAll("*/", "*\\/")
    .replace(/(?<![\w`])@/g, "\\@")
    .replace(/(?!\t)\p{Cc}/gu, " ");
}

function isNullableObject(parts: Type[]): boolean {
  const others = parts.filter((part) => !(part.kind === "primitive" && part.name === "null"));
  return others.length === 1;
}
