import { posix } from "node:path";
import { ts } from "ts-morph";
import { applyTextEdits } from "../../base/text-edits.js";
import { OLD_MODULES, type OldModule } from "./modules.js";

/** A string in code that names a module of the old runtime. */
export interface Reference {
  module: OldModule;
  /** The offsets of the string's content. */
  start: number;
  end: number;
  /** The string that names the successor. A path that is not relative, such as an alias, has none. */
  replacement: string | undefined;
  /** What is imported. Undefined where it is the whole module. */
  names: string[] | undefined;
}

export interface CodeFile {
  path: string;
  text: string;
  references: Reference[];
  /** Every identifier in the file. */
  words: Set<string>;
  /** What the file imports or re-exports by name, from any module. */
  importedNames: string[];
}

const EXTENSION = /\.[jt]s$/;

/** Any string counts, and so `import()`, `require()` and `vi.mock()` need no case of their own. */
export function readCode(path: string, text: string): CodeFile {
  const file: CodeFile = { path, text, references: [], words: new Set(), importedNames: [] };
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) file.words.add(node.text);
    file.importedNames.push(...(namesImportedBy(node) ?? []));
    const found = ts.isStringLiteralLike(node) && resolve(path, node.text);
    if (found) {
      const names = namesImportedBy(node.parent);
      file.references.push({ ...found, start: node.getStart() + 1, end: node.end - 1, names });
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
  return file;
}

function resolve(importer: string, specifier: string) {
  const stem = specifier.replace(EXTENSION, "");
  if (!/^\.\.?\//.test(stem)) {
    const module = OLD_MODULES.find(({ path }) =>
      new RegExp(`(^|[/#@~])(?<!generated/)${path.replace(/^src\//, "")}$`).test(stem),
    );
    return module && { module, replacement: undefined };
  }
  const folder = posix.dirname(importer);
  const target = posix.join(folder, stem);
  const module = OLD_MODULES.find(({ path }) => [path, compiled(path)].includes(target));
  if (!module) return undefined;
  const successor = target === module.path ? module.successor : compiled(module.successor);
  const relative = posix.relative(`/${folder}`, `/${successor}`) + specifier.slice(stem.length);
  return { module, replacement: relative.startsWith("../") ? relative : `./${relative}` };
}

/** Where the build puts a module of src/. */
export function compiled(path: string): string {
  return path.replace(/^src\//, "dist/");
}

function namesImportedBy(node: ts.Node): string[] | undefined {
  if (!ts.isImportDeclaration(node) && !ts.isExportDeclaration(node)) return undefined;
  const bindings = ts.isImportDeclaration(node)
    ? node.importClause?.namedBindings
    : node.exportClause;
  if (!bindings) return ts.isImportDeclaration(node) ? [] : undefined;
  if (!("elements" in bindings)) return undefined;
  return bindings.elements.map(({ propertyName, name }) => (propertyName ?? name).text);
}

/** The file's text, with each reference to one of `moved` leading to its successor. */
export function redirect({ text, references }: CodeFile, moved: readonly OldModule[]): string {
  const edits = references.flatMap(({ module, start, end, replacement }) =>
    replacement && moved.includes(module) ? { start, end, text: replacement } : [],
  );
  return applyTextEdits(text, edits);
}
