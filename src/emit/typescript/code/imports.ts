import { posix } from "node:path";
import { ts } from "ts-morph";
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
  read: (file: ts.SourceFile) => Value,
): Value {
  if (!known.has(text))
    known.set(text, read(ts.createSourceFile("source.ts", text, ts.ScriptTarget.Latest)));
  return known.get(text) as Value;
}

function importsOf({ statements }: ts.SourceFile): Import[] {
  return statements.filter(ts.isImportDeclaration).flatMap(({ moduleSpecifier, importClause }) => {
    const specifier = (moduleSpecifier as ts.StringLiteral).text ?? "";
    const bindings = importClause?.namedBindings;
    const named = bindings && ts.isNamedImports(bindings) ? bindings.elements : [];
    const names = named.map(({ propertyName, name }) => (propertyName ?? name).text);
    return specifier.startsWith(".") ? { specifier, names } : [];
  });
}

/** What `export *` passes on is not known here, so such a file has the benefit of the doubt. */
function exportsOf({ statements }: ts.SourceFile): Set<string> | undefined {
  const clauses = statements.filter(ts.isExportDeclaration).map((each) => each.exportClause);
  if (clauses.includes(undefined)) return undefined;
  const declared = statements.filter(
    (each) =>
      ts.canHaveModifiers(each) &&
      each.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword),
  );
  return new Set([...clauses, ...declared].flatMap((node) => (node ? namesBoundBy(node) : [])));
}

function namesBoundBy(node: ts.Node): string[] {
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(namesBoundBy);
  if (ts.isIdentifier(node) || ts.isStringLiteral(node)) return [node.text];
  const { name, elements = [] } = node as { name?: ts.Node; elements?: readonly ts.Node[] };
  return (name ? [name] : elements).flatMap(namesBoundBy);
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
