import { expect, it } from "vitest";
import { raiseInTypeScript } from "../../../src/emit/typescript/code/schema-revision.js";

const raise = (text) => raiseInTypeScript(text, ["Settings"], "2");

it.each([
  ["interface Settings {}", 'interface Settings { revision: "2" }'],
  ["type Settings = Record<string, never>;", 'type Settings = { revision: "2" };'],
  ["type Settings = { a: 1 };", 'type Settings = { revision: "2"; a: 1 };'],
  [
    "interface Settings extends Base<{ a: 1 }> {\r\n  /** A. */\r\n  a: 1;\r\n}",
    'interface Settings extends Base<{ a: 1 }> {\r\n  revision: "2";\r\n  /** A. */\r\n  a: 1;\r\n}',
  ],
  [
    "interface Settings {\n  git: { revision: 'main' };\n  readonly revision?: '1',\n}",
    "interface Settings {\n  git: { revision: 'main' };\n  readonly revision: \"2\",\n}",
  ],
  [
    "/*\ninterface Settings {}\n*/\ninterface Settings {}",
    '/*\ninterface Settings {}\n*/\ninterface Settings { revision: "2" }',
  ],
])("fixes the revision in %j", (before, after) => {
  expect(raise(before)).toBe(after);
});

it.each([
  "type Settings = A & B;",
  "interface Settings { revision: typeof CURRENT }",
  "interface Other {}",
  "interface Settings {",
])("leaves %j to the author", (text) => {
  expect(raise(text)).toBeUndefined();
});
