import type { Edits } from "../../base/edits.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import { applyTextEdits } from "../../base/text-edits.js";
import { Templates } from "../../emit/templates/templates.js";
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

/** What is outside the project may use these, such as a host's configuration. A new project has them too. */
const ENTRY_POINTS = ["examples/client.ts", "examples/start.ts"];

/** Removes the harness that 0.1.0 and 0.2.0 wrote, and points the author's files at the generated one. */
export function retireHarness({ project, edits }: MigrationContext): string[] {
  if (!project.manifest.languages.includes("typescript") || !hasHandlers(edits)) return [];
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
  for (const path of moved.map(fileOf)) {
    if (ENTRY_POINTS.includes(path)) writeEntryPoint(edits, path);
    else edits.remove(path);
  }
  for (const path of paths) {
    if (MENTIONS_PATHS.test(path) || STARTS_SCRIPTS.test(path)) updateMentions(edits, path, moved);
  }

  return [...kept].map(([module, reason = "works together with a file that stays"]) => {
    return `${fileOf(module)} ${reason}, so it stays and gets no fixes. Its successor is ${module.successor}.ts.`;
  });
}

function fileOf({ path }: HarnessModule): string {
  return `${path}.ts`;
}

function writeEntryPoint(edits: Edits, path: string): void {
  const code = new Templates(["typescript/base"], {}).render(path);
  edits.update(path, (old) => withLineBreaksOf(old, code));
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
