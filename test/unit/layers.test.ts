import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, it } from "vitest";
import { ADDON_NAMES } from "../../src/addons/index.js";

const LAYERS = [
  "base",
  "report",
  "mcp",
  "markdown",
  "schema",
  "extension",
  "compare",
  "lint",
  "verify",
  "addons",
  "project",
  "emit",
  "migrations",
  "commands",
  "cli",
];

const source = new URL("../../src/", import.meta.url);
const files = readdirSync(source, { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => path.endsWith(".ts") && path.includes("/"))
  .map((path) => ({ path, text: readFileSync(new URL(path, source), "utf8") }));
const folderOf = (path) => path.split("/")[0];

const imports = files.flatMap(({ path, text }) =>
  [...text.matchAll(/(?:^(?:import|export|\}).*? from |\bimport\(\s*)"([^"]+)"/gm)].map(
    ([, specifier]) => ({
      path,
      specifier,
      target: specifier.startsWith(".") && posix.join(posix.dirname(path), specifier),
    }),
  ),
);

it("has a place in the order for every folder", () => {
  expect(new Set(files.map(({ path }) => folderOf(path)))).toEqual(new Set([...LAYERS, "runtime"]));
});

it("imports only from earlier folders, and keeps the runtime apart", () => {
  const isAllowed = (from, to) =>
    from === to || (LAYERS.includes(to) && LAYERS.indexOf(to) < LAYERS.indexOf(from));
  const local = imports.filter(({ target }) => target);
  expect(local.length).toBeGreaterThan(files.length);
  expect(
    local
      .filter(({ path, target }) => !isAllowed(folderOf(path), folderOf(target)))
      .map(({ path, target }) => `${path} imports ${target}`),
  ).toEqual([]);
});

it("writes only through the function that keeps a command to the project's own files", () => {
  const callers = files.filter(({ text }) => /\btransact\(/.test(text));
  expect(callers.map(({ path }) => path)).toEqual(["project/edit-project.ts"]);
});

it.each([
  ["ts-morph", /^(emit\/typescript\/code\/|migrations\/)/],
  ["markdown-it", /^markdown\//],
  ["jsonc-parser", /^base\//],
])("uses %s only in %s", (library, folder) => {
  const users = imports.filter(({ specifier }) => specifier === library).map(({ path }) => path);
  expect(users).not.toEqual([]);
  expect(users.filter((path) => !folder.test(path))).toEqual([]);
});

it("reaches TypeScript's emitter only through its entry point", () => {
  const isInside = (path) => path.startsWith("emit/typescript/");
  // A migration knows the projects of its format, which were all in TypeScript.
  const outsiders = imports.filter(
    ({ path, target }) =>
      target && isInside(target) && !isInside(path) && folderOf(path) !== "migrations",
  );
  expect(outsiders.map(({ path, target }) => `${path} imports ${target}`).sort()).toEqual([
    "emit/languages.ts imports emit/typescript/index.js",
    // A schema may be written in TypeScript, whatever the language of the handlers.
    "emit/raise-revision.ts imports emit/typescript/code/schema-revision.js",
  ]);
});

it("asks for an add-on by name nowhere else", () => {
  // MCP has a capability called tasks, and a migration knows the add-ons of its format.
  const exempt = /^(addons|runtime|mcp|migrations|lint\/rules\/name-unavailable)\b/;
  const quoted = new RegExp(`"(${ADDON_NAMES.join("|")})"`);
  const askers = files.filter(({ path, text }) => !exempt.test(path) && quoted.test(text));
  expect(askers.map(({ path }) => path)).toEqual([]);
});
