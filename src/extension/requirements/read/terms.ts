import type { Document, ProseBlock, Section } from "../../../markdown/model.js";

const NAME = /\w+(?:[-./]\w+)*/g;
/** A name without backticks, such as tasks/get or maxLabels. */
const NAME_IN_TITLE = /(?<!\S)[a-z][a-z\d.-]*[/_A-Z][\w./-]*\w/g;

/** What a document talks about. It is read on first use, since most comparisons never ask. */
export class Terms {
  private names: Set<string> | undefined;
  private definitions: Map<string, number> | undefined;

  constructor(private readonly document: Document) {}

  /** Whether the name stands anywhere, examples included. */
  mentions(name: string): boolean {
    this.names ??= new Set(
      [...this.document.prose, ...this.document.fences].flatMap(({ text }) =>
        [...text.matchAll(NAME)].flatMap(([whole]) => [whole, ...fieldsOfPath(whole)]),
      ),
    );
    const { names } = this;
    return (name.match(NAME) ?? [])
      .flatMap((whole) => (names.has(whole) ? [] : fieldsOfPath(whole)))
      .every((part) => names.has(part));
  }

  /** How many headings, and rows of settings tables, are about the name. */
  countDefinitions(name: string): number {
    this.definitions ??= this.readDefinitions();
    return this.definitions.get(name) ?? 0;
  }

  private readDefinitions(): Map<string, number> {
    const { sections, tables } = this.document;
    const settings = tables
      .filter(({ section, header }) => /setting/i.test(`${section.title} ${header[0]?.text}`))
      .flatMap(({ rows }) => rows.flatMap(({ cells: [key] }) => (key ? namesIn(key) : [])));
    const counts = new Map<string, number>();
    for (const name of [...sections.flatMap(namesInTitle), ...settings]) {
      counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    return counts;
  }
}

export function namesIn({ text, codeSpans }: ProseBlock): string[] {
  return codeSpans.map(({ start, end }) => text.slice(start, end));
}

export function namesInTitle({ heading }: Section): string[] {
  return heading ? [...namesIn(heading), ...(heading.masked.match(NAME_IN_TITLE) ?? [])] : [];
}

/** The method, setting or other name that the section, or one around it, is headed by. */
export function scopeOf(section: Section | undefined): string | undefined {
  if (!section || section.level <= 1) return undefined;
  return namesInTitle(section).find(isName) ?? scopeOf(section.parent);
}

/** As against a number, a date or a quoted value. `3dView` is a name. */
export function isName(literal: string): boolean {
  return /^\d*[a-z_]/i.test(literal);
}

export function isMethodName(name: string): boolean {
  return /^[\w.-]+(?:\/[\w.-]+)+$/.test(name);
}

/** `params.taskId` names two fields, while the dots of `com.example/x` are part of one name. */
function fieldsOfPath(name: string): string[] {
  return name.includes("/") ? [name] : name.split(".");
}
