import { describe, expect, it } from "vitest";
import { Extension } from "../../../src/extension/extension.js";
import { readSchema } from "../../../src/extension/schema.js";
import { bag, object, ref, sourceOf, string } from "../schema/support/cases.js";

const fixing = (method) => object({ method });
const messagesOf = (schema) =>
  [...readSchema(sourceOf(schema)).messages.values()].map(({ kind, method, name, result }) =>
    [kind, method, name, result?.name].join(" ").trim(),
  );

describe("messages", () => {
  it.each([
    ["a constant", { GetRequest: fixing({ const: "x/get" }) }],
    ["an enum of one", { GetRequest: fixing({ enum: ["x/get"] }) }],
    ["a reference", { GetRequest: fixing(ref("Name")), Name: { const: "x/get" } }],
    [
      "an envelope",
      {
        Envelope: fixing(string()),
        GetRequest: { allOf: [ref("Envelope"), fixing({ const: "x/get" })] },
      },
    ],
    ["a base", { GetBase: fixing({ const: "x/get" }), GetRequest: { allOf: [ref("GetBase")] } }],
  ])("are found where %s fixes the method", (_, $defs) => {
    expect(messagesOf(bag({ ...$defs, GetResult: object() }))).toEqual([
      "request x/get GetRequest GetResult",
    ]);
  });

  it("need no suffix if the method has a namespace, while other data is no message", () => {
    const definitions = {
      Get: fixing({ const: "x/get" }),
      Gone: fixing({ const: "notifications/x/gone" }),
      Card: fixing({ const: "card" }),
    };
    expect(messagesOf({ definitions })).toEqual([
      "request x/get Get",
      "notification notifications/x/gone Gone",
    ]);
  });
});

it("knows whose settings a definition holds", () => {
  const names = ["ClientSettings", "TagServerCapability", "TagExtensionSettings", "CacheSettings"];
  const { settings } = readSchema(sourceOf(bag(Object.fromEntries(names.map((n) => [n, {}])))));
  expect(settings.map(({ name, peer }) => [name, peer])).toEqual([
    ["ClientSettings", "client"],
    ["TagServerCapability", "server"],
    ["TagExtensionSettings", undefined],
  ]);
});

it.each([
  ["a list item", "- **Extension Identifier**: `com.example/tags`"],
  ["a table row", "| | |\n|---|---|\n| **Extension identifier** | `com.example/tags` |"],
  ["a section", "## Extension Identifier\n\n`com.example/tags`"],
  ["a sentence", "This extension is identified as `com.example/tags`."],
])("a release has the identifier that %s of its spec states", (_, text) => {
  const spec = { name: "tags.md", text: `# Tags\n\n${text}\n` };
  const release = new Extension({ spec: [spec] }, { fallbackIdentifier: "com.example/tags-v2" });
  expect(release.identifier).toBe("com.example/tags");
});
