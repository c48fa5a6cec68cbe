import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import Handlebars from "handlebars";
import { listFiles } from "../src/base/list-files.js";
import { packageRoot } from "../src/base/package-info.js";
import { COMPILED_FOLDER } from "../src/emit/templates/compiled.js";

type Entry = [name: string, text: string];

const TEMPLATES_FOLDER = join(packageRoot, "templates");

/** Turns templates/ into what `create` and `add` read: a module for each folder. */
export async function compileTemplates(): Promise<void> {
  mkdirSync(COMPILED_FOLDER, { recursive: true });
  const baseText = readFolder("base")
    .map(([, text]) => text)
    .join("");
  const slotsMatching = (pattern: RegExp): string[] => baseText.match(pattern) ?? [];
  const knownSlots = slotsMatching(/(?<=\{\{#?> )[\w-]+/g);

  for (const folder of readdirSync(TEMPLATES_FOLDER)) {
    const files: Entry[] = [];
    // In the base, a slot without a default is empty.
    const slots: Entry[] =
      folder === "base" ? slotsMatching(/(?<=\{\{> )[\w-]+/g).map((slot) => [slot, ""]) : [];
    for (const [path, text] of readFolder(folder)) {
      const slot = path.match(/^_slots\/(.+)\.hbs$/)?.[1];
      if (slot && !knownSlots.includes(slot)) throw new Error(`${folder}/${path} fills no slot.`);
      if (slot) slots.push([slot, text]);
      else files.push([path, text]);
    }
    writeModule(folder, files, slots);
  }
}

function writeModule(folder: string, files: Entry[], slots: Entry[]): void {
  const member = (name: string, code: unknown) => `${JSON.stringify(name)}: ${code}`;
  const compile = (text: string) => Handlebars.precompile(text, { noEscape: true, strict: true });
  const fileMembers = files.map(([path, text]) =>
    member(
      path.replace(/\.hbs$/, ""),
      path.endsWith(".hbs") ? compile(text) : JSON.stringify(text),
    ),
  );
  const slotMembers = slots.map(([slot, text]) => member(slot, compile(text)));
  const source = `exports.files = {${fileMembers}}; exports.slots = {${slotMembers}};`;
  writeFileSync(
    join(COMPILED_FOLDER, `${folder}.cjs`),
    transformSync(source, { minify: true }).code,
  );
}

function readFolder(name: string): Entry[] {
  const folder = join(TEMPLATES_FOLDER, name);
  return listFiles(folder, "")
    .sort()
    .map((path) => [path, readFileSync(join(folder, path), "utf8")]);
}
