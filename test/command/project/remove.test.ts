import { describe, expect, it } from "vitest";
import {
  createProject,
  createUnpublished,
  publish,
  readJson,
  readText,
} from "../../support/created.js";
import { cli, commitAll, git, putFiles, tempFolder } from "../../support/run.js";
import { runInTerminal } from "../../support/terminal.js";
import {
  CHECKS,
  changesNothing,
  editFile,
  ID,
  passes,
  SCHEMA,
  SPEC,
  snapshot,
  toCrlf,
} from "./support.js";

const words = (line) => line.split(" ");
const run = (root, line) => passes(root, ...words(line));
const blank = () => createUnpublished("--template=blank");

async function expectGreen(root) {
  await run(root, "lint");
  await run(root, "generate --check");
}

/** Each with the arguments that remove it. */
const ADDITIONS = [
  ["setting region", "--required"],
  ["setting quota", "--side server --required --field max:integer:required"],
  ["setting verbose", "--type boolean --description Talkative"],
  ["method search", "--field query:string:required --field result.hits:string[]"],
  ["method peek", "--undeclared"],
  ["method ask", "--side server"],
  ["notification changed", "--field uri:string"],
  ["notification seen", "--side client --description Seen"],
  [
    "meta trace",
    "--on tools/call --in request --required --field id:string --wire com.example/trace",
  ],
  ["meta hint", "--on ContentBlock"],
  ["member cost", "--on completion/complete --in result --type integer"],
  ["error busy", "--code 4001"],
  ["type Owner", "--field name:string --description Somebody"],
];

describe("an add and its remove give back the same bytes", () => {
  it.each(["blank", "basic"])(
    "one by one, in a %s project",
    async (template) => {
      const root = await createUnpublished(`--template=${template}`);
      const before = snapshot(root);
      for (const [what, flags] of ADDITIONS) {
        await run(root, `add ${what} ${flags}`);
        await run(root, `remove ${what}`);
        expect(snapshot(root), what).toEqual(before);
      }
    },
    240_000,
  );

  it("with other additions in between, and CRLF", async () => {
    const [root, control] = [await blank(), await blank()];
    for (const each of [root, control]) toCrlf(each);
    const before = snapshot(root);
    const later = ADDITIONS.filter((_, index) => index % 2 === 1);
    for (const [what, flags] of ADDITIONS) await run(root, `add ${what} ${flags}`);
    for (const [what, flags] of later) await run(control, `add ${what} ${flags}`);
    await expectGreen(root);
    for (const [what] of ADDITIONS.filter((each) => !later.includes(each))) {
      await run(root, `remove ${what}`);
    }
    expect(snapshot(root)).toEqual(snapshot(control));
    for (const [what] of later) await run(root, `remove ${what}`);
    expect(snapshot(root)).toEqual(before);
  }, 240_000);

  it("for fields, also of a shared type and of a value with an example", async () => {
    const root = await blank();
    await run(root, "add type Owner --field name:string");
    await run(root, "add method search --field result.owners:Owner[]");
    await run(root, 'add setting area --required --field city:string --example {"city":"Oslo"}');
    const before = snapshot(root);
    for (const field of [
      "q --to search",
      "result.n --to search",
      "id --to Owner",
      "zip --to area",
    ]) {
      for (const flags of ["", " --required"]) {
        await run(root, `add field ${field} --type integer${flags}`);
        await run(root, "lint");
        await run(root, `remove field ${field}`);
        expect(snapshot(root), field + flags).toEqual(before);
      }
    }
  }, 240_000);
});

it("keeps and names what the author wrote, until --force", async () => {
  const root = await blank();
  const before = snapshot(root);
  await run(root, "add method search");
  editFile(root, SPEC, `### \`${ID}/search\`\n`, "$&\nResults are ranked by age.\n");
  editFile(root, "src/server.ts", /(search: .*=> )(.*),/, "$1({ ...$2, mine: true }),");
  editFile(root, "test/search-method.test.ts", /$/, "export const mine = 1;\n");

  const output = await run(root, "remove method search");
  const lineOf = (path, text) => readText(root, path).split(text)[0].split("\n").length;
  expect(output).toContain(`${SPEC}:${lineOf(SPEC, `### \`${ID}/search`)}  its section`);
  expect(output).toContain(`src/server.ts:${lineOf("src/server.ts", "search: ")}  its code`);
  expect(output).toContain("test/search-method.test.ts:1  its file");
  expect(output).toContain("so may the build");
  expect(readText(root, SPEC)).toContain("Results are ranked by age.");
  expect(readText(root, "src/server.ts")).toContain("mine: true");
  expect(readText(root, "src/client.ts")).toBe(before["src/client.ts"]);
  expect(await changesNothing(root, 1, "generate", "--check")).toContain("its section");

  await run(root, "remove method search --force");
  expect(snapshot(root)).toEqual(before);
});

it("refuses a type that is in use, and what the schema lacks", async () => {
  const root = await blank();
  await run(root, "add type Owner");
  await run(root, "add method search --field owner:Owner");
  await run(root, "add setting depth");
  await run(root, "add setting depth --side server");
  const refusal = (line) => changesNothing(root, 2, ...words(line));
  expect(await refusal("remove type Owner --force")).toContain(
    "used by SearchRequest.params.owner",
  );
  expect(await refusal("remove method find")).toContain("It has: search");
  expect(await refusal("remove field name --to search")).toContain("It has owner");
  expect(await refusal("remove setting depth")).toContain("--side");
  await changesNothing(root, 0, ...words("remove method search --dry-run"));

  await run(root, "remove setting depth --side server");
  expect(readText(root, SPEC)).toContain("A client **MAY** declare `depth`");
  expect(readText(root, SPEC)).not.toContain("A server **MAY** declare `depth`");
  expect(await run(root, "remove method search")).toContain("Nothing uses the type Owner");
  await expectGreen(root);
});

it("accepts its own break only while the extension is unpublished", async () => {
  const root = await createProject("--template=blank");
  await run(root, "add method search");
  await run(root, "release --date 2026-03-01");
  expect(await run(root, "remove method search")).toContain("This breaks peers");
  expect((await cli(["check"], { cwd: root })).code).toBe(1);
});

it("takes back the acceptance that a required addition has recorded", async () => {
  const root = await blank();
  await git(root, "init", "--quiet");
  await commitAll(root);
  const before = snapshot(root);
  for (const [what, flags] of [
    ["setting region", "--required"],
    ["meta trace", "--on tools/call --in request --required"],
  ]) {
    expect(await run(root, `add ${what} ${flags}`)).toContain("as accepted");
    await run(root, "check");
    await run(root, `remove ${what}`);
    expect(snapshot(root), what).toEqual(before);
  }
  publish(root);
  await commitAll(root);
  expect(await run(root, "add setting region --required")).toContain("This breaks peers");
}, 120_000);

it("takes a message out of the schema that a project was created from", async () => {
  const folder = tempFolder();
  const request = (method) => ({
    type: "object",
    properties: { method: { const: `${ID}/${method}` }, params: { $ref: "#/$defs/Page" } },
    required: ["method"],
  });
  const $defs = {
    Page: { type: "object", properties: { size: { type: "integer" } } },
    ListRequest: request("list"),
    ListResult: { type: "object" },
    FindRequest: request("find"),
    FindResult: { $ref: "#/$defs/ListResult" },
    Any: { anyOf: [{ $ref: "#/$defs/ListRequest" }, { $ref: "#/$defs/FindRequest" }] },
  };
  putFiles(folder, { "schema.json": JSON.stringify({ $defs }, null, 2) });
  const root = await createUnpublished("--template=blank", "--from", `${folder}/schema.json`);
  expect(await run(root, "remove method list")).not.toContain("still speak");
  const left = readJson(root, SCHEMA).$defs;
  expect(left.Any.anyOf).toEqual([{ $ref: "#/$defs/FindRequest" }]);
  expect(Object.keys(left)).toEqual(expect.arrayContaining(["ListResult", "Page"]));
  expect(readText(root, SPEC) + readText(root, "src/server.ts")).not.toMatch(/\/list`|list:/);
  await expectGreen(root);
});

it("asks in a terminal before it deletes the author's text", async () => {
  const root = await blank();
  await run(root, "add error busy --code 4001");
  editFile(root, SPEC, "### `BusyError`\n", "$&\nTry again later.\n");
  const terminal = runInTerminal(root, words("remove error busy"));
  await terminal.answer("Delete them too?", "y");
  expect(await terminal.exitCode).toBe(0);
  expect(terminal.screen()).toMatch(/rate-hints\.md:\d+ {2}its section/);
  expect(readText(root, SPEC)).not.toContain("Try again later.");
});

it("takes no word of the core protocol for a mention", async () => {
  const root = await blank();
  const before = snapshot(root);
  for (const [what, flags] of [
    ["setting name", "--type string"],
    ["error odd", "--code -32602 --shared-code"],
  ]) {
    await run(root, `add ${what} ${flags}`);
    await run(root, `remove ${what}`);
    expect(snapshot(root), what).toEqual(before);
  }
});

it("keeps the author's comments beside the code that it deletes", async () => {
  const root = await blank();
  await run(root, "add method search");
  await run(root, "add meta cost --on tools/call --in result --type number");
  await run(root, "add setting region --required");
  editFile(root, "src/server.ts", /import \{ EXAMPLES .*/, "$& // on the import");
  editFile(root, "src/server.ts", "methods: {", "$& // on the brace");
  editFile(root, "src/server.ts", /cost: .*\n.*/, "$& // on the table");
  const settings = '{\n  // on the setting\n  region: "example",\n}';
  putFiles(root, { "test/mine.ts": `createClientExtension({ settings: ${settings} });\n` });

  await run(root, "remove method search");
  await run(root, "remove meta cost");
  const server = readText(root, "src/server.ts");
  expect(server).not.toContain("EXAMPLES");
  expect(server.match(/(?<=\/\/ on the )\w+/g)).toEqual(["import", "brace", "table"]);
  expect(await run(root, "remove setting region")).toContain("test/mine.ts:3");
  expect(readText(root, "test/mine.ts")).toContain(settings);
}, 120_000);

it("names a setup that needs the feature, and deletes it only with --force", async () => {
  const root = await blank();
  await run(root, "add method open");
  const setups = `setups:
  opened:
    - send: ${ID}/open
      given: { result: { id: { $capture: id } } }
  warm:
    - call: harmless
`;
  editFile(root, CHECKS, /^requirements:/m, (key) => setups + key);
  const useSetup = (id, steps) =>
    editFile(
      root,
      CHECKS,
      new RegExp(`(id: ${id}\\n.*?)(?:excluded|generic): [^\\n]*`, "s"),
      (_, row) => row + steps,
    );
  useSetup(
    "opt-in",
    "setup: opened\n    steps:\n      - { call: harmless, expect: { result: { id: $id } } }",
  );
  useSetup(
    "declare-in-discover",
    `setup: warm\n    steps:\n      - { send: ${ID}/open, expect: { result: {} } }`,
  );

  const output = await run(root, "remove method open");
  expect(output.match(/(?<=yaml:\d+ {2}).*/g)).toEqual([
    "the setup opened",
    "steps of the row opt-in",
    "steps of the row declare-in-discover",
  ]);
  expect(readText(root, CHECKS)).toContain(setups);

  expect(await run(root, "remove method open --force")).not.toContain("still speak");
  expect(readText(root, CHECKS)).toContain("setups:\n  warm:\n    - call: harmless\nrequirements:");
  expect(readText(root, CHECKS)).not.toMatch(/setup: |\$id/);
  await expectGreen(root);
}, 120_000);
