import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import Handlebars from "handlebars";
import { packageRoot } from "../src/base/package-info.js";
import { TEMPLATE_NAMES } from "../src/commands/create/templates.js";
import { COMPILED_FOLDER } from "../src/emit/templates/compiled.js";

type Entry = [name: string, text: string];

/** Turns templates/ into what `create` reads: a module for each folder. */
export async function compileTemplates(): Promise<void> {
  mkdirSync(COMPILED_FOLDER, { recursive: true });
  const base = readFolder("base");
  const baseText = base.map(([, text]) => text).join("");
  const slotsMatching = (pattern: RegExp) => baseText.match(pattern) ?? [];
  const emptySlots = slotsMatching(/(?<=\{\{> )[\w-]+/g).map((slot): Entry => [slot, ""]);
  const knownSlots = new Set(slotsMatching(/(?<=\{\{#?> )[\w-]+/g));
  writeModule("base", base, emptySlots);
  writeModule("licenses", readFolder("licenses"), []);
  writeModule("add", readFolder("add"), []);

  for (const template of TEMPLATE_NAMES) {
    if (template !== "basic") compileOverlay(template, base, knownSlots);
  }
}

function compileOverlay(template: string, base: Entry[], knownSlots: Set<string>): void {
  const basePaths = new Set(base.map(([path]) => withoutHbs(path)));
  const files: Entry[] = [];
  const slots: Entry[] = [];
  for (const [path, text] of readFolder(template)) {
    const slot = path.match(/^_slots\/(.+)\.hbs$/)?.[1];
    if (slot && !knownSlots.has(slot)) throw new Error(`${template}/${path} fills no slot.`);
    if (basePaths.has(withoutHbs(path)) && !withoutHbs(path).endsWith(".json")) {
      throw new Error(`${template}/${path} stands in the base too. Give the base a slot instead.`);
    }
    if (slot) slots.push([slot, text]);
    else files.push([path, text]);
  }
  writeModule(template, files, slots);
}

function writeModule(folder: string, files: Entry[], slots: Entry[]): void {
  const member = (name: string, code: unknown) => `${JSON.stringify(name)}: ${code}`;
  const compile = (text: string) => Handlebars.precompile(text, { noEscape: true, strict: true });
  const fileMembers = files.map(([path, text]) =>
    member(withoutHbs(path), path.endsWith(".hbs") ? compile(text) : JSON.stringify(text)),
  );
  const slotMembers = slots.map(([slot, text]) => member(slot, compile(text)));
  const source = `exports.files = {${fileMembers}}; exports.slots = {${slotMembers}};`;
  writeFileSync(
    join(COMPILED_FOLDER, `${folder}.cjs`),
    transformSync(source, { minify: true }).code,
  );
}

function readFolder(name: string): Entry[] {
  const folder = join(packageRoot, "templates", name);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort()
    .map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]);
}

function withoutHbs(path: string): string {
  return path.replace(/\.hbs$/, "");
}
