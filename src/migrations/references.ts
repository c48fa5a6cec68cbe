import { posix } from "node:path";
import { ts } from "ts-morph";
import { applyTextEdits } from "../base/text-edits.js";

/** A module that an earlier version wrote into a project. Paths have no file extension. */
export interface MovedModule {
  path: string;
  /** What to import in its place. */
  successor: string;
}

/** A string in code that names such a module. */
interface Reference<Module> {
  module: Module;
  /** The offsets of the string's content. */
  start: number;
  end: number;
  /** The string that names the successor. A path that is not relative, such as an alias, has none. */
  replacement: string | undefined;
  /** What is imported. Undefined where it is the whole module. */
  names: string[] | undefined;
}

export interface CodeFile<Module> {
  path: string;
  text: string;
  references: Reference<Module>[];
  /** Every identifier in the file. */
  words: Set<string>;
  /** Every string that is no reference. */
  strings: string[];
  /** What the file imports or re-exports by name, from any module. */
  importedNames: string[];
}

export const CODE = /\.[cm]?[jt]sx?$/;

const EXTENSION = /\.[jt]s$/;

/** Any string counts, and so `import()`, `require()` and `vi.mock()` need no case of their own. */
export function readCode<Module extends MovedModule>(
  path: string,
  text: string,
  modules: readonly Module[],
): CodeFile<Module> {
  const file: CodeFile<Module> = {
    path,
    text,
    references: [],
    words: new Set(),
    strings: [],
    importedNames: [],
  };
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) file.words.add(node.text);
    file.importedNames.push(...(namesImportedBy(node) ?? []));
    const found = ts.isStringLiteralLike(node) && resolve(path, node.text, modules);
    if (found) {
      const names = namesImportedBy(node.parent);
      file.references.push({ ...found, start: node.getStart() + 1, end: node.end - 1, names });
    } else if (ts.isStringLiteralLike(node)) file.strings.push(node.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
  return file;
}

function resolve<Module extends MovedModule>(
  importer: string,
  specifier: string,
  modules: readonly Module[],
) {
  const stem = specifier.replace(EXTENSION, "");
  if (!/^\.\.?\//.test(stem)) {
    const module = modules.find(({ path }) =>
      new RegExp(`(^|[/#@~])(?<!generated/)${path.replace(/^src\//, "")}$`).test(stem),
    );
    return module && { module, replacement: undefined };
  }
  const folder = posix.dirname(importer);
  const target = posix.join(folder, stem);
  const module = modules.find(({ path }) => [path, compiled(path)].includes(target));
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
export function redirect<Module>(
  { text, references }: CodeFile<Module>,
  moved: readonly Module[],
): string {
  const edits = references.flatMap(({ module, start, end, replacement }) =>
    replacement && moved.includes(module) ? { start, end, text: replacement } : [],
  );
  return applyTextEdits(text, edits);
}
