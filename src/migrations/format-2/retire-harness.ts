import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { appendItems, readEditable } from "../../base/json-edit.js";
import { applyTextEdits } from "../../base/text-edits.js";
import { EXAMPLES_PATH, HARNESS_FOLDER } from "../../emit/typescript/runtime/files.js";
import { hasHandlers } from "../../emit/typescript/runtime/refresh.js";
import { rewrite } from "../../markdown/edit/rewrite.js";
import { parseOutline } from "../../markdown/parse.js";
import { listAuthorsFiles, MENTIONS_PATHS } from "../authors-files.js";
import type { MigrationContext } from "../migration.js";
import { CODE, readCode, redirect } from "../references.js";
import { HARNESS_MODULES, type HarnessModule } from "./harness-modules.js";
import { chooseKeptHarness } from "./keep-harness.js";

/** Beside package.json, the files that may start one of the scripts. */
const STARTS_SCRIPTS =
  /^(?!specification\/|schema\/).*(\.(json|ya?ml|toml|sh)|Dockerfile|Makefile)$/;

/** Removes the harness that 0.1.0 and 0.2.0 wrote, and points the author's files at the generated one. */
export function retireHarness({ project, edits }: MigrationContext): string[] {
  if (!project.manifest.languages.includes("typescript") || !hasHandlers(edits)) return [];
  if (edits.readIfPresent(EXAMPLES_PATH) !== undefined) {
    throw new InputError(
      `The runtime needs the place of ${EXAMPLES_PATH}. Move what you have there, and run \`upgrade\` again. Nothing was changed.`,
    );
  }
  const exists = (path: string) => edits.readIfPresent(path) !== undefined;
  const read = (path: string) => readCode(path, edits.read(path), HARNESS_MODULES);
  const present = new Map(
    HARNESS_MODULES.filter((module) => exists(fileOf(module))).map((module) => [
      module,
      read(fileOf(module)),
    ]),
  );
  const oldPaths = HARNESS_MODULES.map(fileOf);
  const paths = listAuthorsFiles(edits).filter((path) => !oldPaths.includes(path));
  const authors = paths.filter((path) => CODE.test(path) && exists(path)).map(read);

  const kept = chooseKeptHarness(present, authors);
  const moved = [...present.keys()].filter((module) => !kept.has(module));
  for (const file of [...authors, ...present.values()])
    edits.write(file.path, redirect(file, moved));
  for (const module of moved) edits.remove(fileOf(module));
  for (const path of paths) {
    if (MENTIONS_PATHS.test(path) || STARTS_SCRIPTS.test(path)) updateMentions(edits, path, moved);
  }
  for (const path of ["tsconfig.json", "tsconfig.build.json"].filter(exists)) {
    edits.update(path, excludeHarness);
  }

  return [...kept].map(([module, reason = "works together with a file that stays"]) => {
    return `${fileOf(module)} ${reason}, so it stays and gets no fixes. Its successor is ${module.successor}.ts.`;
  });
}

function fileOf({ path }: HarnessModule): string {
  return `${path}.ts`;
}

function updateMentions(edits: Edits, path: string, moved: HarnessModule[]): void {
  const text = edits.read(path);
  const found = text.matchAll(/(?<![\w-]\/?)(?:examples|(?:test\/)?support)\/[\w-]+\.ts\b/g);
  const changes = [...found].flatMap(({ 0: mention, index }) => {
    const module = moved.find((each) => `/${fileOf(each)}`.endsWith(`/${mention}`));
    if (!module) return [];
    return { start: index, end: index + mention.length, text: `${module.successor}.ts` };
  });
  if (changes.length === 0) return;
  const isMarkdown = /\.mdx?$/.test(path);
  edits.write(
    path,
    isMarkdown ? rewrite(parseOutline(text), changes) : applyTextEdits(text, changes),
  );
}

function excludeHarness(text: string): string {
  const { exclude, include, extends: base } = readEditable(text);
  if (exclude === undefined && base === "./tsconfig.json") return text;
  // A list takes the place of TypeScript's own, which matters where `include` is the whole folder.
  const implied = exclude === undefined && include === undefined ? ["node_modules", "dist"] : [];
  return appendItems(text, ["exclude"], [...implied, HARNESS_FOLDER]);
}
