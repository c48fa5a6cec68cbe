import { Project } from "ts-morph";

/** The first name that `text` imports from a relative module which does not export it. */
export function findUnmetImport(
  text: string,
  readModule: (path: string) => string | undefined,
): { name: string; module: string } | undefined {
  const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
  const wanted = project
    .createSourceFile("importer.ts", text)
    .getImportDeclarations()
    .filter((declaration) => declaration.isModuleSpecifierRelative())
    .map((declaration, index) => {
      const module = declaration.getModuleSpecifierValue().replace(/\.js$/, ".ts");
      const file = project.createSourceFile(`${index}.ts`, readModule(module) ?? "");
      return { module, file, names: declaration.getNamedImports().map((name) => name.getName()) };
    });
  for (const { module, file, names } of wanted) {
    // What `export *` passes on is not known here, so it has the benefit of the doubt.
    if (file.getExportDeclarations().some((declaration) => declaration.isNamespaceExport()))
      continue;
    const exported = file.getExportSymbols().map((symbol) => symbol.getName());
    const name = names.find((candidate) => !exported.includes(candidate));
    if (name) return { name, module };
  }
  return undefined;
}
