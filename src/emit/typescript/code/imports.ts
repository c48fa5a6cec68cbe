import { posix } from "node:path";
import { Project } from "ts-morph";
import type { Edits } from "../../../base/edits.js";
import { HARNESS_FOLDER } from "../runtime/files.js";

/**
 * What `text`, the file at `path`, imports from a relative module that does not export it, as in
 * "`createServerExtension` from src/server.ts". `read` takes a path from the project's root.
 */
export function findUnmetImport(
  path: string,
  text: string,
  read: (path: string) => string | undefined,
  seen = new Set<string>(),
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
  // The harness runs the author's handlers and example server.
  for (const { module } of wanted) {
    if (!module.startsWith(`${HARNESS_FOLDER}/`) || seen.has(module)) continue;
    const need = findUnmetImport(module, read(module) ?? "", read, seen.add(module));
    if (need) return need;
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
