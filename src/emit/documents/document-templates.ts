import { type CompiledRequirement, loadCompiled } from "../templates/compiled.js";
import { Templates } from "../templates/templates.js";

/** What a template's requirement gives the checks file. */
export type TemplateRow = Pick<CompiledRequirement, "level" | "needsQuotes" | "comment" | "tools"> &
  Record<"id" | "text" | "checks", string> & { formerText?: string };

/** A requirement that this command has put into the spec. */
export interface WrittenRequirement {
  row: TemplateRow;
  /** The line that holds it. Later edits of the command move that line, but keep it whole. */
  line: string;
  /** The index of its keyword in that line. */
  column: number;
  /** For a list item, which other features may have too: the lead-in, which names its own. */
  leadIn?: string;
}

const BOLD = "**";

/** Renders folders of templates/documents, and keeps the requirements that it writes. */
export class DocumentTemplates {
  readonly written: WrittenRequirement[] = [];
  readonly #templates: Templates;
  readonly #requirements = new Map<string, CompiledRequirement>();
  /** Those of the text that is being rendered, in its order. */
  readonly #stated: Array<{ requirement: CompiledRequirement; predicate: string }> = [];

  constructor(names: readonly string[], context: object) {
    const folders = names.map((name) => `documents/${name}`);
    for (const folder of folders) {
      for (const [key, own] of Object.entries(loadCompiled(folder).requirements)) {
        // A later folder can give other checks to an earlier one's sentence.
        this.#requirements.set(key, { ...this.#requirements.get(key), ...own });
      }
    }
    this.#templates = new Templates(folders, context, {
      requirement: (key: string) => this.#subject(key) + this.#predicate(key),
      predicate: (key: string) => this.#predicate(key),
      leadIn: (key: string) => this.#subject(key).trimEnd(),
    });
  }

  render(name: string): string {
    const text = this.#templates.render(name);
    this.#keepStated(text);
    return text;
  }

  renderAll(): Map<string, string> {
    const files = this.#templates.renderAll();
    this.#keepStated([...files.values()].join("\n"));
    return files;
  }

  /** One requirement, as a paragraph. */
  renderRequirement(key: string): string {
    const text = this.#subject(key) + this.#predicate(key);
    this.#keepStated(text);
    return text;
  }

  /** The rows of all the folders' requirements, whether or not a template states them. */
  listRows(): TemplateRow[] {
    return [...this.#requirements.values()].map((requirement) => this.#rowOf(requirement));
  }

  #subject(key: string): string {
    return this.#templates.fill(this.#find(key).subject);
  }

  #predicate(key: string): string {
    const requirement = this.#find(key);
    const predicate = this.#templates.fill(requirement.predicate);
    this.#stated.push({ requirement, predicate });
    return predicate;
  }

  #find(key: string): CompiledRequirement {
    const requirement = this.#requirements.get(key);
    if (!requirement) throw new Error(`No _requirements.yaml has ${key}.`);
    return requirement;
  }

  #keepStated(text: string): void {
    let at = -1;
    for (const { requirement, predicate } of this.#stated.splice(0)) {
      at = text.indexOf(predicate, at + 1);
      const start = text.lastIndexOf("\n", at) + 1;
      const [line = ""] = text.slice(start).split("\n", 1);
      const column = at - start + BOLD.length;
      const isItem = line.startsWith("- **");
      const leadIn = isItem ? this.#templates.fill(requirement.subject).trimEnd() : undefined;
      this.written.push({ row: this.#rowOf(requirement), line, column, leadIn });
    }
  }

  #rowOf({
    id,
    text,
    formerText,
    checks,
    subject,
    predicate,
    ...rest
  }: CompiledRequirement): TemplateRow {
    const fill = this.#templates.fill.bind(this.#templates);
    return {
      ...rest,
      id: fill(id),
      text: fill(text),
      formerText: formerText && fill(formerText),
      checks: fill(checks),
    };
  }
}

/** The rows, each with the offset of its keyword in the spec. */
export function locateWritten(
  spec: string,
  written: readonly WrittenRequirement[],
): Array<{ row: TemplateRow; offset: number }> {
  return written.flatMap(({ row, line, column, leadIn }) => {
    const start = leadIn ? spec.indexOf(line, spec.lastIndexOf(leadIn)) : spec.lastIndexOf(line);
    return start < 0 ? [] : { row, offset: start + column };
  });
}
