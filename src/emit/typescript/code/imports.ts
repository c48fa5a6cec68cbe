import { posix } from "node:path";
import { Project, type SourceFile } from "ts-morph";
import type { Edits } from "../../../base/edits.js";
import { HARNESS_FOLDER } from "../runtime/files.js";

/** Checks the imports of any number of files, and parses each text once. */
export class ImportCheck {
  readonly #imports = new Map<string, Import[]>();
  readonly #exports = new Map<string, Set<string> | undefined>();

  constructor(private readonly edits: Edits) {}

  /**
   * What `text`, the file at `path`, imports from a relative module that does not export it, as in
   * "`createServerExtension` from src/server.ts".
   */
  findUnmet(path: string, text: string, seen = new Set<string>()): string | undefined {
    const wanted = remembered(this.#imports, text, importsOf).map(({ specifier, names }) => {
      const module = posix.join(posix.dirname(path), specifier.replace(/\.js$/, ".ts"));
      return { module, source: this.edits.readIfPresent(module) ?? "", names };
    });
    for (const { module, source, names } of wanted) {
      const exported = remembered(this.#exports, source, exportsOf);
      const name = exported && names.find((candidate) => !exported.has(candidate));
      if (name) return `\`${name}\` from ${module}`;
    }
    // The harness runs the author's handlers and example server.
    for (const { module, source } of wanted) {
      if (!module.startsWith(`${HARNESS_FOLDER}/`) || seen.has(module)) continue;
      const need = this.findUnmet(module, source, seen.add(module));
      if (need) return need;
    }
    return undefined;
  }
}

interface Import {
  specifier: string;
  names: string[];
}

function remembered<Value>(
  known: Map<string, Value>,
  text: string,
  read: (file: SourceFile) => Value,
): Value {
  if (!known.has(text)) {
    const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
    known.set(text, read(project.createSourceFile("source.ts", text)));
  }
  return known.get(text) as Value;
}

function importsOf(file: SourceFile): Import[] {
  return file
    .getImportDeclarations()
    .filter((declaration) => declaration.isModuleSpecifierRelative())
    .map((declaration) => ({
      specifier: declaration.getModuleSpecifierValue(),
      names: declaration.getNamedImports().map((name) => name.getName()),
    }));
}

/** What `export *` passes on is not known here, so such a file has the benefit of the doubt. */
function exportsOf(file: SourceFile): Set<string> | undefined {
  if (file.getExportDeclarations().some((each) => each.isNamespaceExport())) return undefined;
  return new Set(file.getExportSymbols().map((symbol) => symbol.getName()));
}

/** The author may have removed what a file imports. A test is then left out, to keep the build. */
export function checkImportsOf(edits: Edits, path: string): string[] {
  if (!path.endsWith(".ts")) return [];
  const need = new ImportCheck(edits).findUnmet(path, edits.read(path));
  if (!need) return [];
  if (!path.startsWith("test/")) return [`${path} needs ${need}. Correct its import.`];
  edits.remove(path);
  return [`${path} was left out, because it needs ${need}.`];
}
