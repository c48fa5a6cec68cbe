import Handlebars from "handlebars/runtime.js";
import { type JsonValue, printJson } from "../../base/json.js";
import { realignTable } from "../../markdown/edit/table.js";
import { codeSpan, markdownProse, markdownText } from "../../report/markdown-text.js";
import { type CompiledText, loadCompiled } from "./compiled.js";
import { REVISION_HELPERS, revisionValues } from "./revisions.js";

export type Helpers = NonNullable<Handlebars.RuntimeOptions["helpers"]>;

type Block = { fn(context: unknown): string };

const COMMON_HELPERS = {
  json: (value: JsonValue) => JSON.stringify(value),
  /** A value on several lines, for a place that is indented by `depth` spaces. */
  block: (value: JsonValue, depth: number) =>
    printJson(value).replaceAll("\n", `\n${" ".repeat(depth)}`),
  /** The block's text as one string of JSON. */
  quoted(this: unknown, { fn }: Block) {
    return JSON.stringify(fn(this));
  },
  isGiven: (value: unknown) => value !== undefined,
  markdown: (text: string) => markdownText(text),
  /** Like `markdown`, but code spans stay. */
  prose: (text: string) => markdownProse(text),
  span: (text: string) => codeSpan(text),
  /** The width of a cell depends on the answers, so a template cannot align it. */
  table(this: unknown, { fn }: Block) {
    return `${realignTable(fn(this).trimEnd())}\n`;
  },
};

/** Folders of templates/, laid over each other, with the values to fill in. A later folder wins. */
export class Templates {
  readonly #files: Map<string, CompiledText>;
  readonly #slots: Map<string, TemplateSpecification>;
  readonly #context: object;
  readonly #options: Handlebars.RuntimeOptions;

  constructor(folders: readonly string[], context: object, helpers: Helpers = {}) {
    this.#context = { revisions: revisionValues(), ...context };
    const layers = folders.map(loadCompiled);
    this.#files = new Map(layers.flatMap(({ files }) => Object.entries(files)));
    this.#slots = new Map(layers.flatMap(({ slots }) => Object.entries(slots)));
    const partials = [...this.#slots].map(([name, slot]) => [name, Handlebars.template(slot)]);
    this.#options = {
      helpers: { ...COMMON_HELPERS, ...REVISION_HELPERS, ...helpers },
      partials: Object.fromEntries(partials),
    };
  }

  /** A file by its path in its folder, or a slot by its name. */
  render(name: string): string {
    const compiled = this.#files.get(name) ?? this.#slots.get(name);
    if (compiled === undefined) throw new Error(`There is no template ${name}.`);
    return this.fill(compiled);
  }

  /** Every file, by its path in a project. One that renders to nothing does not apply. */
  renderAll(): Map<string, string> {
    const files = [...this.#files.keys()].map((path) => {
      // Dot-files are stored with an underscore, or they would act on this repository.
      return [path.replace(/^_(?!prose\/)/, "."), this.render(path)] as const;
    });
    return new Map(files.filter(([, text]) => text.trim()));
  }

  fill(compiled: CompiledText): string {
    if (typeof compiled === "string") return compiled;
    return Handlebars.template(compiled)(this.#context, this.#options);
  }
}

/** What ends the names of an add-on's tools, so that two extensions can share a server. */
export function toolSuffixOf(extensionName: string): string {
  return extensionName.replace(/[.-]/g, "_");
}
