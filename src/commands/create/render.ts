import { readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars/runtime.js";
import { isJsonObject, type JsonValue, printJson } from "../../base/json.js";
import { packageRoot } from "../../base/package-info.js";
import {
  type CompiledFile,
  type CompiledFolder,
  loadCompiled,
} from "../../emit/templates/compiled.js";
import { realignTable } from "../../markdown/edit/table.js";
import {
  cleanInstallCommand,
  type PackageManager,
  scriptCommand,
} from "../../project/package-manager.js";
import { markdownText } from "../../report/markdown-text.js";
import { type Answers, identifierOf, type License } from "./answers.js";
import { titleOf } from "./name.js";

export interface RenderOptions {
  packageManager: PackageManager;
  /** The version range or location of this tool, as the project depends on it. */
  toolSpec: string;
  /** YYYY-MM-DD */
  today: string;
}

/** The text of each file of the chosen template, by its path in the project. */
export function renderTemplate(answers: Answers, options: RenderOptions): Map<string, string> {
  const folders = answers.template === "basic" ? ["base"] : ["base", answers.template];
  const layers = folders.map(loadCompiled);
  const render = createRenderer(answers, options, layers);

  const files = new Map<string, string>();
  for (const [templatePath, file] of layers.flatMap((layer) => Object.entries(layer.files))) {
    // Dot-files are stored with an underscore, or they would act on this repository.
    const path = templatePath.replace(/^_/, ".").replace("[name]", answers.name);
    const text = render(file);
    const earlier = files.get(path);
    // A template that renders to nothing does not apply to these answers.
    if (text.trim()) files.set(path, earlier ? mergeJsonFiles(earlier, text) : text);
  }
  return files.set("LICENSE", render(licenseFile(answers.license)));
}

function licenseFile(license: License): CompiledFile {
  if (license === "Apache-2.0") return readFileSync(join(packageRoot, "LICENSE"), "utf8");
  return loadCompiled("licenses").files[license] as CompiledFile;
}

function createRenderer(answers: Answers, options: RenderOptions, layers: CompiledFolder[]) {
  const context = contextOf(answers, options);
  const helpers = {
    json: (value: unknown) => JSON.stringify(value),
    markdown: markdownText,
    // The width of a cell depends on the answers, so a template cannot align it.
    table: ({ fn }: { fn(context: unknown): string }) => `${realignTable(fn(context).trimEnd())}\n`,
    run: (script: string, args: unknown) =>
      scriptCommand(options.packageManager, script, typeof args === "string" ? args : ""),
  };
  const slots = layers.flatMap((layer) => Object.entries(layer.slots));
  const partials = Object.fromEntries(
    slots.map(([name, slot]) => [name, Handlebars.template(slot)]),
  );
  return (file: CompiledFile): string =>
    typeof file === "string" ? file : Handlebars.template(file)(context, { helpers, partials });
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

/** An overlay's JSON file adds to the base's file of the same path. */
function mergeJsonFiles(base: string, addition: string): string {
  return `${printJson(merge(JSON.parse(base), JSON.parse(addition)))}\n`;
}

function merge(base: JsonValue | undefined, addition: JsonValue): JsonValue {
  if (Array.isArray(base) && Array.isArray(addition)) return [...base, ...addition];
  if (!isJsonObject(base) || !isJsonObject(addition)) return addition;
  const added = Object.entries(addition).map(([key, value]) => [key, merge(base[key], value)]);
  return { ...base, ...Object.fromEntries(added) };
}
