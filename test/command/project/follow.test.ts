import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createUnpublished, listFiles, readText } from "../../support/created.js";
import { cli, putFiles } from "../../support/run.js";
import { format2Project } from "../../support/stored.js";
import {
  CHECKS,
  changesNothing,
  editFile,
  editJson,
  ID,
  passes,
  SCHEMA,
  SPEC,
  snapshot,
} from "./support.js";

const STATE = "src/generated/state.json";
const run = (root, line) => passes(root, ...line.split(" "));
const editDefinitions = (root, change) => editJson(root, SCHEMA, ({ $defs }) => change($defs));
const blank = () => createUnpublished("--template=blank");

function addPeek($defs) {
  $defs.PeekRequest = {
    type: "object",
    properties: { method: { const: `${ID}/peek` }, params: { type: "object", properties: {} } },
    required: ["method"],
  };
  $defs.PeekResult = { type: "object", properties: {} };
}

it("gives a method that is added by hand all that `add` would", async () => {
  const [root, control] = [await blank(), await blank()];
  editDefinitions(root, addPeek);
  await changesNothing(root, 1, "generate", "--check");
  await run(root, "generate");
  await run(control, "add method peek");
  const withoutSchema = ({ [SCHEMA]: _schema, ...rest }) => rest;
  expect(withoutSchema(snapshot(root))).toEqual(withoutSchema(snapshot(control)));
});

it("writes no second section or handler, and brings back nothing that was deleted", async () => {
  const root = await blank();
  editDefinitions(root, addPeek);
  editFile(root, SPEC, "\n## Errors\n", `\nA client looks ahead with \`${ID}/peek\`.\n$&`);
  editFile(root, "src/server.ts", "addons: options,\n", "$&    methods: { peek: () => ({}) },\n");
  const server = readText(root, "src/server.ts");
  const output = await run(root, "generate");
  expect(output).toMatch(/`peek` got no section, as .*\.md:\d+ speaks of it/);
  expect(output).not.toContain("Cannot edit");
  expect(readText(root, SPEC)).not.toMatch(/^#.*peek/m);
  expect(readText(root, "src/server.ts")).toBe(server);
  expect(readText(root, "src/client.ts")).toContain('"peek"');

  rmSync(join(root, "test/peek-method.test.ts"));
  editFile(root, "src/client.ts", /.*"peek".*\n/, "");
  editDefinitions(root, ($defs) => {
    $defs.PeekResult.properties.depth = { type: "integer" };
  });
  await run(root, "generate");
  expect(listFiles(root)).not.toContain("test/peek-method.test.ts");
  expect(readText(root, "src/client.ts")).not.toContain('"peek"');
});

it("keeps its own examples valid, and leaves one that the author has changed to lint", async () => {
  const root = await blank();
  await run(root, "add setting region --required");
  await run(root, "add method search --field query:string:required --field result.total:integer");
  editDefinitions(root, ({ ClientSettings, ServerSettings, SearchRequest, SearchResult }) => {
    Object.assign(ClientSettings, {
      properties: { zone: { type: "integer" } },
      required: ["zone"],
    });
    Object.assign(ServerSettings, {
      properties: { open: { type: "boolean" } },
      required: ["open"],
    });
    SearchRequest.properties.params.properties.query = { type: "boolean" };
    Object.assign(SearchResult, {
      properties: { count: { type: "integer" } },
      required: ["count"],
    });
  });
  expect(await run(root, "generate")).not.toContain("still speak");
  await run(root, "lint");
  await run(root, "generate --check");
  expect(readText(root, SPEC)).toContain('"query": true');
  expect(readText(root, SPEC) + readText(root, CHECKS)).not.toMatch(/region|"total"/);

  editFile(root, SPEC, '"query": true', '"query": false');
  editDefinitions(root, ({ SearchRequest: { properties } }) => {
    properties.params.properties.page = { type: "integer" };
    properties.params.required.push("page");
  });
  await run(root, "generate");
  expect(readText(root, SPEC)).not.toContain('"page":');
  expect((await cli(["lint"], { cwd: root })).stdout).toContain("page");
});

it("names what still speaks of a feature that is gone, until nothing does", async () => {
  const root = await blank();
  const before = snapshot(root);
  await run(root, "add method peek");
  const sentence = `\nMost clients start with \`${ID}/peek\`.\n`;
  editFile(root, SPEC, "\n## Terminology\n", `${sentence}$&`);
  const call = "\nconst extension = createClientExtension();\nawait extension.peek();\n";
  editFile(root, "examples/demo.ts", /$/, call);
  editDefinitions(root, ($defs) => {
    delete $defs.PeekRequest;
    delete $defs.PeekResult;
  });
  const output = await run(root, "generate");
  const lineOf = (path, text) =>
    `${path}:${readText(root, path).split(text)[0].split("\n").length} `;
  expect(output).toContain(lineOf(SPEC, "Most clients"));
  expect(output).toContain(lineOf("examples/demo.ts", "await extension.peek"));
  expect(await changesNothing(root, 1, "generate", "--check")).toContain("method peek is gone");

  editFile(root, SPEC, sentence, "");
  editFile(root, "examples/demo.ts", call, "");
  await run(root, "generate");
  expect({ ...snapshot(root), [SCHEMA]: "" }).toEqual({ ...before, [SCHEMA]: "" });
});

it("follows a new name on the wire, and keeps the handler", async () => {
  const root = await blank();
  await run(root, "add method peek");
  editFile(root, "src/server.ts", /(peek: .*=> ).*,/, "$1({ mine: true }),");
  editFile(root, SCHEMA, `${ID}/peek`, `${ID}/look`);
  expect(await run(root, "generate")).not.toContain("still speak");
  expect(readText(root, SPEC) + readText(root, CHECKS)).not.toContain("/peek");
  expect(readText(root, "src/server.ts")).toContain("mine: true");
  await run(root, "lint");
});

it("takes nothing for new in a project that has no record of its schema", async () => {
  const root = await createUnpublished();
  const before = snapshot(root);
  rmSync(join(root, STATE));
  await changesNothing(root, 0, "generate", "--check");
  expect(await run(root, "generate")).toContain("no feature counts as changed or gone");
  expect(snapshot(root)).toEqual(before);
});

it("takes a record with a merge conflict for stale", async () => {
  const root = await blank();
  editFile(root, STATE, /^/, "<<<<<<< HEAD\n");
  expect(await changesNothing(root, 1, "generate", "--check")).toContain(STATE);
});

it("renames a method that was added by hand a moment ago in its new test too", async () => {
  const root = await blank();
  editDefinitions(root, addPeek);
  await run(root, "rename method peek look");
  expect(readText(root, "test/look-method.test.ts")).toContain("extension.look(params)");
  expect(readText(root, "test/look-method.test.ts")).not.toContain("peek");
});

it.each(["generate", "upgrade --no-install"])(
  "finds what was added by hand to a project of 0.2.0, at its first %s",
  async (first) => {
    const root = format2Project("basic");
    editDefinitions(root, ($defs) => {
      addPeek($defs);
      $defs.ClientSettings.properties.depth = { type: "integer" };
    });
    await run(root, first);
    await run(root, "generate");
    expect(readText(root, SPEC).match(/^#+ `.*`$/gm)).toEqual(
      expect.arrayContaining([`### \`${ID}/peek\``, "#### `depth`"]),
    );
    expect(readText(root, SPEC)).not.toContain("# `limit`");
    expect(readText(root, CHECKS)).toContain("id: answer-peek");
    expect(readText(root, "src/server.ts").match(/peek: |clientSettings\.region/g)).toHaveLength(2);
    await run(root, "generate --check");
  },
  120_000,
);

it("follows an edit of another file of the schema", async () => {
  const root = await blank();
  const other = "schema/draft/parts.json";
  const query = { type: "object", properties: { text: { type: "string" } } };
  const settings = { type: "object", properties: {} };
  putFiles(root, { [other]: JSON.stringify({ $defs: { query, settings } }) });
  editDefinitions(root, ($defs) => {
    addPeek($defs);
    $defs.PeekRequest.properties.params = { $ref: "parts.json#/$defs/query" };
    $defs.ClientSettings = { $ref: "parts.json#/$defs/settings" };
  });
  await run(root, "generate");
  expect(readText(root, SPEC)).toContain('"text": "example"');

  editJson(root, other, ({ $defs }) => {
    $defs.query.properties.text = { type: "boolean" };
    $defs.settings.properties.depth = { type: "integer" };
  });
  await run(root, "generate");
  expect(readText(root, SPEC)).toContain('"text": true');
  expect(readText(root, SPEC)).toContain("#### `depth`");
  await run(root, "lint");

  editJson(root, other, ({ $defs }) => delete $defs.settings.properties.depth);
  await run(root, "generate");
  expect(readText(root, SPEC) + readText(root, "src/client.ts")).not.toContain("depth");
  await run(root, "generate --check");
});

it("takes many features out at once, neighbours too", async () => {
  const root = await blank();
  await run(root, "add method kept");
  const before = snapshot(root);
  const additions = ["method a", "method b", "notification c", "notification d"];
  for (const each of [...additions, "setting e --required", "setting f --required"]) {
    await run(root, `add ${each}`);
  }
  putFiles(root, { [SCHEMA]: before[SCHEMA] });
  await run(root, "generate");
  expect(snapshot(root)).toEqual(before);
}, 120_000);
