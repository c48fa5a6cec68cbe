import { readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars/runtime.js";
import type { JsonObject } from "../../base/json.js";
import { packageRoot } from "../../base/package-info.js";
import { loadCompiled } from "../../emit/templates/compiled.js";
import { jsonHelpers } from "../../emit/templates/snippets.js";
import { realignTable } from "../../markdown/edit/table.js";
import type { Peer } from "../../mcp/peers.js";
import {
  cleanInstallCommand,
  isOldPnpm,
  type PackageManager,
  scriptCommand,
} from "../../project/package-manager.js";
import { markdownText } from "../../report/markdown-text.js";
import { type Answers, DEFAULT_ANSWERS, identifierOf } from "./answers.js";
import { titleOf } from "./name.js";
import { templateNamed } from "./templates.js";

/** What the templates need to know of a schema or spec that is not their own. */
export interface SchemaFacts {
  exampleSettings: Record<Peer, JsonObject>;
  settingsNames: Record<Peer, string>;
  hasClosedSettings: boolean;
  title?: string;
}

export interface RenderOptions {
  facts?: SchemaFacts;
  packageManager: PackageManager;
  /** The version range or location of this tool, as the project depends on it. */
  toolSpec: string;
  /** YYYY-MM-DD */
  today: string;
  /** The web address of the project's repository. */
  repository?: string;
  /** The licence file that the folder has already. */
  licenseFile?: string;
}

/** The text of each file of a new project, without its add-ons, by its path in the project. */
export function renderTemplate(answers: Answers, options: RenderOptions): Map<string, string> {
  const { example } = templateNamed(answers.template);
  const { packageManager, toolSpec, today } = options;
  const experimental = answers.kind === "experimental";
  const title = options.facts?.title ?? titleOf(answers.name);
  const context = {
    ...answers,
    ...options,
    identifier: identifierOf(answers),
    title,
    sepTitle: options.facts?.title ?? `${title} Extension`,
    experimental,
    // The worked example shows refusal as an option, even where it is off.
    canRefuse: answers.mandatory || example !== undefined,
    exampleSettings: example?.settings ?? { client: {}, server: {} },
    settingsNames: { client: "ClientSettings", server: "ServerSettings" },
    ...options.facts,
    specExtension: answers.specExtension ?? ".md",
    packageName: `${experimental ? "experimental-" : ""}mcp-ext-${answers.name}`,
    authorHasContact: answers.author?.includes("@"),
    licenseFile: options.licenseFile ?? "LICENSE",
    copyrightHolder: answers.author ?? `The authors of ${title}`,
    packageManager: { ...packageManager, [packageManager.name]: true },
    isOldPnpm: isOldPnpm(packageManager),
    cleanInstall: cleanInstallCommand(packageManager),
    vendored: toolSpec.startsWith("file:vendor/"),
    year: today.slice(0, 4),
  };

  const files = new Map<string, string>();
  for (const [path, text] of renderFolders(
    ["base", ...(example ? [example.folder] : [])],
    context,
  )) {
    // Dot-files are stored with an underscore, or they would act on this repository.
    files.set(path.replace(/^_/, ".").replace("[name]", answers.name), text);
  }
  if (options.licenseFile) return files;
  const license =
    answers.license === "Apache-2.0"
      ? readFileSync(join(packageRoot, "LICENSE"), "utf8")
      : renderFolders(["licenses"], context).get(answers.license);
  return files.set("LICENSE", license ?? "");
}

/** The package.json of a new project without add-ons, as far as it does not depend on answers. */
export function basePackage(): JsonObject {
  const files = renderTemplate(
    { ...DEFAULT_ANSWERS, vendor: "com.example", name: "any" },
    { packageManager: { name: "npm" }, toolSpec: "", today: "" },
  );
  return JSON.parse(files.get("package.json") ?? "");
}

/** The files of these folders of templates/, by path. A later folder's file wins. */
export function renderFolders<Context extends { packageManager: PackageManager }>(
  folders: string[],
  context: Context,
): Map<string, string> {
  const layers = folders.map(loadCompiled);
  const helpers = {
    ...jsonHelpers,
    markdown: markdownText,
    // The width of a cell depends on the answers, so a template cannot align it.
    table: ({ fn }: { fn(context: unknown): string }) => `${realignTable(fn(context).trimEnd())}\n`,
    run: (script: string, args: unknown) =>
      scriptCommand(context.packageManager, script, typeof args === "string" ? args : ""),
  };
  const slots = layers.flatMap((layer) => Object.entries(layer.slots));
  const partials = Object.fromEntries(
    slots.map(([name, slot]) => [name, Handlebars.template(slot)]),
  );

  const rendered = new Map<string, string>();
  for (const [path, file] of new Map(layers.flatMap((layer) => Object.entries(layer.files)))) {
    const text =
      typeof file === "string" ? file : Handlebars.template(file)(context, { helpers, partials });
    // A file that renders to nothing does not apply to these answers.
    if (text.trim()) rendered.set(path, text);
  }
  return rendered;
}
