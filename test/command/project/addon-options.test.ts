import { expect, test } from "vitest";
import { createProject, readText } from "../../support/created.js";
import { editFile, passes } from "./support.js";

const SERVER = "src/server.ts";

/** A project whose server takes no options for add-ons, as 0.1.0 wrote it. */
async function projectWith(declaration) {
  const root = await createProject();
  editFile(root, SERVER, "type AddonOptions, ", "");
  editFile(root, SERVER, "interface ServerOptions extends AddonOptions", declaration);
  editFile(root, SERVER, /^ *addons: options,\n/m, "");
  return root;
}

test.each([
  ["interface ServerOptions", "interface ServerOptions extends AddonOptions {"],
  ["interface ServerOptions extends Object", "extends Object, AddonOptions {"],
])("add tasks passes its options through %s", async (declaration, extended) => {
  const root = await projectWith(declaration);
  expect(await passes(root, "add", "tasks")).not.toContain("To let adopters");
  for (const text of ["type AddonOptions, ", extended, "addons: options,"]) {
    expect(readText(root, SERVER)).toContain(text);
  }
});

test("add tasks leaves a server of another shape alone, and says what to do", async () => {
  const root = await projectWith("type ServerOptions =");
  const before = readText(root, SERVER);
  expect(await passes(root, "add", "tasks")).toContain("To let adopters");
  expect(readText(root, SERVER)).toBe(before);
});
