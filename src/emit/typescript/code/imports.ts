import { posix } from "node:path";
import { Project } from "ts-morph";
import type { Edits } from "../../../base/edits.js";

/**
 * What `text`, the file at `path`, imports from a relative module that does not export it, as in
 * "`connect` from test/support.ts". `read` takes a path from the project's root.
 */
export function findUnmetImport(
  path: string,
  text: string,
  read: (path: string) => string | undefined,
): string | undefined {
  const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
  const wanted = project
    .createSourceFile("importer.ts", text)
    .getImportDeclarations()
    .filter((declaration) => declaration.isModuleSpecifierRelative())
    .map((declaration, index) => {
      const specifier = declaration.getModuleSpecifierValue();
      const module = posix.join(posix.dirname(path), specifier.replace(/\.js$/, ".ts"));
      const file = project.createSourceFile(`${index}.ts`, read(module) ?? "");
      return { module, file, names: declaration.getNamedImports().map((name) => name.getName()) };
    });
  for (const { module, file, names } of wanted) {
    // What `export *` passes on is not known here, so it has the benefit of the doubt.
    if (file.getExportDeclarations().some((declaration) => declaration.isNamespaceExport()))
      continue;
    const exported = file.getExportSymbols().map((symbol) => symbol.getName());
    const name = names.find((candidate) => !exported.includes(candidate));
    if (name) return `\`${name}\` from ${module}`;
  }
  return undefined;
}

/** The author may have removed what a file imports. A test is then left out, to keep the build. */
export function checkImportsOf(edits: Edits, path: string): string[] {
  if (!path.endsWith(".ts")) return [];
  const need = findUnmetImport(path, edits.read(path), (module) => edits.readIfPresent(module));
  if (!need) return [];
  if (!path.startsWith("test/")) return [`${path} needs ${need}. Correct its import.`];
  edits.remove(path);
  return [`${path} was left out, because it needs ${need}.`];
}
