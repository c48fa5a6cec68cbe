import { expect, it } from "vitest";
import { generateTypes } from "../../../src/emit/typescript/types/types.js";
import { readSchema } from "../../../src/extension/schema.js";

const titled = (title) =>
  readSchema({
    name: "schema.json",
    text: JSON.stringify({ title, type: "object", properties: { rows: { type: "integer" } } }),
  });

it("reads the root as the settings that its title names", () => {
  expect(titled("Shelves settings").settings).toMatchObject([{ name: "#", peer: undefined }]);
  expect(titled("Shelves server settings").settings).toMatchObject([{ peer: "server" }]);
  expect(titled("Shelf").settings).toEqual([]);
});

it("gives the root's settings a type, and a definition for the runtime", () => {
  const types = generateTypes(titled("Shelves settings"), "com.example/shelves");
  expect(types).toContain("export type ClientSettings = Settings;");
  expect(types).toContain('ClientSettings: { allOf: [{ $ref: "#/$defs/Settings" }] }');
  expect(types).toMatch(/export type Settings = \{\s+rows\?: number;/);
});
