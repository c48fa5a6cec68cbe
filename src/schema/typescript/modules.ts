import { groupBy } from "../../base/group-by.js";
import { locateIn } from "../../base/positions.js";
import type { Source } from "../../base/source.js";
import { parseStatements } from "./parse-statements.js";
import { type DeclarationSyntax, type Import, refuse, type Statements } from "./syntax.js";

const MAX_FILES = 1000;

/** All the declarations of one name in one module. */
export interface Entity {
  parts: [DeclarationSyntax, ...DeclarationSyntax[]];
  module: Module;
}

/** The names that one file, or all the code blocks of a spec, can use. */
export class Module {
  /** Relative imports that were needed, and whose file was not found. */
  readonly missing = new Set<Import>();
  /** Imports from a package or a path alias that were needed. */
  readonly unfollowed = new Set<Import>();
  readonly entities: Record<DeclarationSyntax["kind"], Map<string, Entity>> = {
    type: new Map(),
    value: new Map(),
  };
  /** Names that are read as undeclared wherever they are used. */
  readonly unlinked = new Set<string>();
  private readonly named = new Map<string, Import>();
  private readonly wildcards: Import[] = [];
  private readonly opened = new Map<string, Module | undefined>();

  constructor(
    readonly statements: Pick<Statements, "declarations" | "imports" | "unclosed">,
    readonly source?: Source,
    /** By file, this module and all that it has opened. */
    readonly all = new Map<string, Module>(),
  ) {
    all.set(source?.name ?? "", this);
    for (const parts of groupBy(statements.declarations, (one) => one.kind + one.name).values()) {
      this.entities[parts[0].kind].set(parts[0].name, { parts, module: this });
    }
    for (const entry of statements.imports) {
      if (!entry.local) this.wildcards.push(entry);
      else if (entry.path || entry.local !== entry.name) this.named.set(entry.local, entry);
    }
  }

  static ofFile(source: Source, all?: Map<string, Module>): Module {
    const { name, text } = source;
    return new Module(parseStatements({ file: name, text, locate: locateIn(text) }), source, all);
  }

  /** What `name` means here or, where nothing declares it, the name under which it is exported. */
  find(name: string, kind: DeclarationSyntax["kind"], seen = new Set<Import>()): Entity | string {
    if (this.unlinked.has(name)) return name;
    const own = this.entities[kind].get(name);
    if (own) return own;
    const [head = "", ...tail] = name.split(".");
    const entry = this.named.get(head);
    if (entry && !seen.has(entry)) {
      const exported = (entry.name === "*" ? tail : [entry.name, ...tail]).join(".");
      return this.open(entry)?.find(exported, kind, seen.add(entry)) ?? exported;
    }
    for (const wildcard of this.wildcards) {
      if (seen.has(wildcard)) continue;
      const found = this.open(wildcard)?.find(name, kind, seen.add(wildcard));
      if (typeof found === "object") return found;
    }
    return name;
  }

  /** Its own types, and those that it exports from other files. */
  listTypes(seen = new Set<Module>()): Entity[] {
    if (seen.has(this)) return [];
    seen.add(this);
    const passedOn = this.statements.imports.flatMap((entry) => {
      if (!entry.isExported) return [];
      if (entry.name === "*") return this.open(entry)?.listTypes(seen) ?? [];
      const found = this.find(entry.local ?? entry.name, "type");
      return typeof found === "string" ? [] : [found];
    });
    return [...this.entities.type.values(), ...passedOn];
  }

  private open(entry: Import): Module | undefined {
    const { path, at } = entry;
    if (path === "") return this;
    if (!this.source || !/^\.\.?(\/|$)/.test(path)) {
      this.unfollowed.add(entry);
      return undefined;
    }
    if (!this.opened.has(path)) {
      if (this.all.size >= MAX_FILES)
        refuse(at, `The imports pass the limit of ${MAX_FILES} files.`);
      const file = openImport(this.source, path);
      if (!file) this.missing.add(entry);
      this.opened.set(path, file && (this.all.get(file.name) ?? Module.ofFile(file, this.all)));
    }
    return this.opened.get(path);
  }
}

/** An import names the compiled file, or leaves out the extension. */
function openImport(from: Source, path: string): Source | undefined {
  const [, stem = path, flavour] = /^(.*)\.([cm]?)[jt]s$/.exec(path) ?? [];
  const endings =
    flavour === undefined ? [".ts", ".d.ts", "/index.ts"] : [`.${flavour}ts`, `.d.${flavour}ts`];
  for (const ending of endings) {
    const source = from.openRelative?.(stem + ending);
    if (source) return source;
  }
  return undefined;
}
