import { checksumOf } from "../../emit/typescript/runtime/stamp.js";
import type { CodeFile } from "../references.js";
import type { OldModule } from "./modules.js";

export interface Keeping {
  kept: Set<OldModule>;
  /** One for each cause, with what the author can do about it. */
  notes: string[];
}

/**
 * Which of the old modules stay in use. An edit can be a stricter check, so an edited module stays
 * together with every module through which the author's code reaches it.
 */
export function chooseKept(
  present: Map<OldModule, CodeFile<OldModule>>,
  authors: CodeFile<OldModule>[],
): Keeping {
  const modules = [...present.keys()];
  const importsOf = (module: OldModule) =>
    present.get(module)?.references.map((reference) => reference.module) ?? [];

  const edited = modules.filter(
    (module) => checksumOf(present.get(module)?.text ?? "") !== module.checksum,
  );
  const kept = new Set(edited);
  for (const module of kept) {
    for (const other of modules) if (importsOf(other).includes(module)) kept.add(other);
  }
  const notes = edited.map(
    ({ path, source }) =>
      `${path}.ts has your edits, so it was kept and is still in use. Its successor, ${source}.ts, lacks them. Move them into your own code, delete the file, and run \`upgrade\` again.`,
  );

  for (const { module, note } of findUnmovable(authors)) {
    if (!present.has(module)) continue;
    kept.add(module);
    notes.push(
      `${note}, so ${module.path}.ts was kept. Import from ${module.successor}.ts instead, and run \`upgrade\` again.`,
    );
  }

  for (const module of kept) {
    for (const imported of importsOf(module)) if (present.has(imported)) kept.add(imported);
    // The two find each other by a symbol, so an old one does not work with a new one.
    const partner =
      module.path.endsWith("/long-running") &&
      modules.find(({ path }) => path.endsWith("/with-tasks"));
    if (partner) kept.add(partner);
  }
  return { kept, notes };
}

function findUnmovable(authors: CodeFile<OldModule>[]): { module: OldModule; note: string }[] {
  // What `export *` passes on can be imported by any other file.
  const importedAnywhere = new Set(authors.flatMap((file) => file.importedNames));
  return authors.flatMap(({ path, references, words }) =>
    references.flatMap(({ module, replacement, names }) => {
      if (!replacement) return [{ module, note: `${path} imports by an alias` }];
      const lacking = module.lacks.find((name) =>
        names ? names.includes(name) : words.has(name) || importedAnywhere.has(name),
      );
      return lacking ? [{ module, note: `${path} uses \`${lacking}\`, which has changed` }] : [];
    }),
  );
}
