import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { isJsonObject, type JsonValue } from "../json.js";
import { packageRoot } from "../package-info.js";
import { markdownText } from "../report/markdown-text.js";
import { type Answers, identifierOf } from "./answers.js";
import { titleOf } from "./name.js";
import { cleanInstallCommand, type PackageManager, scriptCommand } from "./package-manager.js";

export interface RenderOptions {
  packageManager: PackageManager;
  /** The version range or location of this tool, as the project depends on it. */
  toolSpec: string;
  /** YYYY-MM-DD */
  today: string;
}

const TEMPLATES_FOLDER = join(packageRoot, "templates");
/** In an overlay, each file of this folder fills the `{{> slot}}` of its name in the base. */
const SLOTS = "_slots/";

/** The text of each file of the chosen template, by its path in the project. */
export function renderTemplate(answers: Answers, options: RenderOptions): Map<string, string> {
  const base = readFolder(join(TEMPLATES_FOLDER, "base"));
  const overlay =
    answers.template === "basic" ? [] : readFolder(join(TEMPLATES_FOLDER, answers.template));
  const slots = overlay.filter(({ path }) => path.startsWith(SLOTS));
  const render = createRenderer(answers, options, slots);

  const files = new Map<string, string>();
  for (const file of [...base, ...overlay.filter((file) => !slots.includes(file))]) {
    const path = projectPathOf(file.path, answers.name);
    const text = file.path.endsWith(".hbs") ? render(file.text) : file.text;
    const earlier = files.get(path);
    // A template that renders to nothing does not apply to these answers.
    if (text.trim()) files.set(path, earlier ? mergeJsonFiles(earlier, text) : text);
  }
  return files.set(
    "LICENSE",
    answers.license === "Apache-2.0"
      ? readFileSync(join(packageRoot, "LICENSE"), "utf8")
      : render(readFileSync(join(TEMPLATES_FOLDER, "licenses", `${answers.license}.hbs`), "utf8")),
  );
}

interface TemplateFile {
  path: string;
  text: string;
}

function readFolder(folder: string, prefix = ""): TemplateFile[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory()
      ? readFolder(join(folder, entry.name), `${prefix}${entry.name}/`)
      : [{ path: prefix + entry.name, text: readFileSync(join(folder, entry.name), "utf8") }],
  );
}

/** Dot-files are stored with an underscore, because npm leaves some of them out of a package. */
function projectPathOf(templatePath: string, name: string): string {
  return templatePath
    .replace(/^_/, ".")
    .replace(/\.hbs$/, "")
    .replace("[name]", name);
}

function createRenderer(answers: Answers, options: RenderOptions, slots: TemplateFile[]) {
  const context = contextOf(answers, options);
  const helpers = {
    json: (value: unknown) => JSON.stringify(value),
    markdown: markdownText,
    run: (script: string, args: unknown) =>
      scriptCommand(options.packageManager, script, typeof args === "string" ? args : ""),
  };
  const filled = Object.fromEntries(
    slots.map(({ path, text }) => [path.slice(SLOTS.length, -".hbs".length), text]),
  );
  return (template: string): string => {
    const empty = [...template.matchAll(/\{\{> ([\w-]+)/g)].map(([, slot]) => [slot, ""]);
    const partials = { ...Object.fromEntries(empty), ...filled };
    return Handlebars.compile(template, { noEscape: true, strict: true })(context, {
      helpers,
      partials,
    });
  };
}

function contextOf(answers: Answers, { packageManager, toolSpec, today }: RenderOptions) {
  const experimental = answers.kind === "experimental";
  const title = titleOf(answers.name);
  return {
    ...answers,
    identifier: identifierOf(answers),
    title,
    experimental,
    packageName: `${experimental ? "experimental-" : ""}mcp-ext-${answers.name}`,
    copyrightHolder: answers.author ?? `The authors of ${title}`,
    packageManager: { ...packageManager, [packageManager.name]: true },
    cleanInstall: cleanInstallCommand(packageManager),
    toolSpec,
    vendored: toolSpec.startsWith("file:vendor/"),
    today,
    year: today.slice(0, 4),
  };
}

/** An overlay adds to the base's JSON files. It cannot replace a file. */
function mergeJsonFiles(base: string, addition: string): string {
  return `${JSON.stringify(merge(JSON.parse(base), JSON.parse(addition)), null, 2)}\n`;
}

function merge(base: JsonValue | undefined, addition: JsonValue): JsonValue {
  if (Array.isArray(base) && Array.isArray(addition)) return [...base, ...addition];
  if (!isJsonObject(base) || !isJsonObject(addition)) return addition;
  const added = Object.entries(addition).map(([key, value]) => [key, merge(base[key], value)]);
  return { ...base, ...Object.fromEntries(added) };
}
