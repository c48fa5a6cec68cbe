import type { Type, TypeDocs, TypeMember } from "../../types/type-model.js";
import { isIdentifier } from "../names.js";
import { escapeLineSeparators, printDocs } from "./print-docs.js";

const LINE_WIDTH = 100;
const INDENT = "  ";

/** Lays types out as a formatter would. */
export class TypePrinter {
  /** Whether anything printed so far names the type of any JSON value. */
  usesAny = false;

  constructor(private readonly anyName: string) {}

  /** What follows `lead`, which ends in `=` or `:`, from the space or line break on. */
  printAfter(lead: string, type: Type, indent = ""): string {
    const inline = this.print(type, indent);
    const isShort = !inline.includes("\n") && fits(`${indent}${lead} ${inline};`);
    if (type.kind !== "union" || isShort || isNullableObject(type.parts)) return ` ${inline}`;
    return this.printStacked(type.parts, indent);
  }

  printDocs(docs: TypeDocs, indent = ""): string {
    return printDocs(docs, indent, fits);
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

  private printStacked(parts: Type[], indent: string): string {
    const inner = indent + INDENT;
    return parts.map((part) => `\n${inner}| ${this.print(part, inner + INDENT)}`).join("");
  }

  private printOperand(type: Type, indent: string): string {
    const text = this.print(type, indent);
    if (type.kind === "union" && text.includes("\n")) {
      return `(${this.printStacked(type.parts, indent)}\n${indent})`;
    }
    return type.kind === "union" || type.kind === "intersection" ? `(${text})` : text;
  }

  private printMember({ name, type, optional, docs = {} }: TypeMember, indent: string): string {
    const lead = `${propertyKey(name)}${optional ? "?" : ""}:`;
    return `${this.printDocs(docs, indent)}${indent}${lead}${this.printAfter(lead, type, indent)};\n`;
  }
}

function fits(line: string): boolean {
  return line.length <= LINE_WIDTH;
}

export function propertyKey(name: string): string {
  return isIdentifier(name) ? name : quote(name);
}

/** `.name`, or `["name"]` for what is no identifier. */
export function accessTo(name: string): string {
  return isIdentifier(name) ? `.${name}` : `[${quote(name)}]`;
}

export function quote(text: string): string {
  return escapeLineSeparators(JSON.stringify(text));
}

function isNullableObject(parts: Type[]): boolean {
  const others = parts.filter((part) => !(part.kind === "primitive" && part.name === "null"));
  return others.length === 1;
}
