import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { createUnpublished, readJson, readText } from "../../support/created.js";
import { cli } from "../../support/run.js";
import { changesNothing, editJson, passes, SCHEMA, SEP, SPEC, snapshot, TYPES } from "./support.js";

async function projectWith(...additions) {
  const root = await createUnpublished("--template=blank");
  for (const addition of additions) await add(root, addition);
  return root;
}

const add = (root, line) => passes(root, "add", ...line.split(" "));
const definitionsOf = (root) => readJson(root, SCHEMA).$defs;

async function expectGreen(root) {
  await passes(root, "lint");
  await passes(root, "generate", "--check");
}

test("a type has a section and a TypeScript type, and serves wherever a type is named", async () => {
  const root = await projectWith(
    "type shelf --description Holds. --field id:string:required --field-description id:Names",
    "type Level --type enum=low,high",
  );
  await expectGreen(root);
  await add(root, "method find --field level:level --field-description level:Least --result Shelf");
  await add(root, "setting home --type Shelf[]");
  const { Shelf, FindRequest } = definitionsOf(root);
  expect(Shelf.properties).toEqual({ id: { description: "Names.", type: "string" } });
  expect(FindRequest.properties.params.properties.level).toEqual({
    description: "Least.",
    $ref: "#/$defs/Level",
  });
  expect(readText(root, SPEC)).toMatch(
    /\n## Types\n\n### `Shelf`\n\nHolds\.\n.*Names\..*### `Level`/s,
  );
  expect(readText(root, SEP)).toContain("# `Level`");
  expect(readText(root, TYPES)).toContain('export type Level = "low" | "high";');
  await expectGreen(root);
});

test("a required field of every kind of object leaves the project green", async () => {
  const root = await projectWith(
    "type shelf --field id:string",
    'setting home --field shelves:Shelf[] --example {"shelves":[{"id":"a"}]}',
    "method find --field result.best:Shelf:required --field result.rows[].id:string",
    "notification moved",
    "meta trace --on tools/call --in request",
    "member cost --on Tool",
    "error full --code 4001",
  );
  for (const field of [
    "size --to shelf --example 7",
    "floor --to home",
    "limit --to find",
    "result.total --to com.example/rate-hints/find",
    "result.rows[].rank --to FindRequest",
    "distance --to moved",
    "depth --to trace",
    "cents --to cost",
    "excess --to full",
  ]) {
    await add(root, `field ${field} --type integer --required`);
    const [name] = /\w+(?= )/.exec(field);
    for (const path of [SPEC, SEP, TYPES]) expect(readText(root, path)).toContain(name);
    await expectGreen(root);
  }
  const { ClientSettings, FindRequest, FindResult } = definitionsOf(root);
  expect(ClientSettings.properties.home.examples).toMatchObject([
    { shelves: [{ id: "a", size: 7 }] },
  ]);
  expect(FindRequest.required).toEqual(["method", "params"]);
  expect(FindResult.properties.rows.items.required).toEqual(["rank"]);
}, 300_000);

test("another --on extends an entry or a member, unless the flags give objects another value", async () => {
  const root = await projectWith(
    "meta trace --on tools/call --in request --type string",
    "meta trace --on prompts/get",
    "meta trace --on resources/read --in request --type string",
    "member cost --on Tool --type number",
    "member cost --on Prompt",
    "member cost --on Resource --type string",
  );
  const { TraceRequestMeta, CostMember, CostResourceMember } = definitionsOf(root);
  expect(TraceRequestMeta["x-mcp-meta"].on).toEqual([
    "tools/call",
    "prompts/get",
    "resources/read",
  ]);
  expect(CostMember["x-mcp-member"].on).toEqual(["Tool", "Prompt"]);
  expect(CostResourceMember.type).toBe("string");
  expect(readText(root, SPEC)).toContain(
    "`tools/call`, `prompts/get`, or `resources/read` request",
  );
  await expectGreen(root);
});

test("what cannot be added is refused with its cause, and changes nothing", async () => {
  const root = await projectWith(
    "type shelf --field id:string",
    "setting find --field a:string",
    "setting region",
    "method find --field maxRows:integer --field home:Shelf --result Shelf",
    "meta trace --on tools/call --in request --type string",
  );
  for (const [line, cause] of [
    ["type SHELF", "already a definition Shelf"],
    ["type AppSettings --on Tool", "--on applies only to"],
    ["type AppClientSettings", "cannot be a shared type"],
    ["type size --type integer --example many", "does not fit"],
    ["type size --field a:string --field-description b:Text", "names no --field"],
    ["field x", "such as --to search"],
    ["field x --to nothing", "It has find, region, trace, Shelf."],
    [
      "field x --to find",
      "--to ClientSettings.find for the setting, or --to FindRequest for the method",
    ],
    ["field x --to region", "ClientSettings.region is not an object"],
    ["field max_rows --to FindRequest", "already has the field `maxRows`"],
    ["field _meta --to FindRequest", "MCP uses that name"],
    ["field owner.x --to FindRequest", "does not define `owner`"],
    ["field result.x --to FindRequest", "write --to Shelf"],
    ["field result.x --to shelf", "Only a method has result fields"],
    ["field x --to shelf --type integer --example many", "does not fit"],
    ["method other --to shelf", "--to applies only to a field"],
    ["meta trace --on tools/call", "is already on tools/call"],
    ["meta trace --on tools/list --type integer", "--type says otherwise"],
    ["meta trace --on elicitation/create", "need an entry each"],
  ]) {
    expect(await changesNothing(root, 2, "add", ...line.split(" ")), line).toContain(cause);
  }
});

test("a field's break is accepted until the first release, and named after it", async () => {
  const root = await projectWith("method find");
  const before = snapshot(root);
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  for (const line of ["init -b main", "add --all", "commit --no-gpg-sign -m Create"]) {
    execFileSync("git", [...identity, ...line.split(" ")], { cwd: root });
  }
  const field = "field query --to find --required";
  expect(await add(root, field)).toContain("as accepted");
  await passes(root, "check");
  await passes(root, "remove", "field", "query", "--to", "find");
  expect(snapshot(root)).toMatchObject(before);

  await passes(root, "release", "--date", "2026-03-01");
  expect(await add(root, field)).toContain("This breaks peers");
  expect((await cli(["check"], { cwd: root })).code).toBe(1);
}, 120_000);

test("in draft-07, a type goes to `definitions`, and nothing stands beside a reference", async () => {
  const root = await projectWith();
  editJson(root, SCHEMA, (schema) => {
    schema.$schema = "http://json-schema.org/draft-07/schema#";
    schema.definitions = schema.$defs;
    delete schema.$defs;
  });
  await add(root, "type Shelf --field id:string");
  await add(root, "method find --result Shelf");
  await add(root, "field near --to find --type Shelf --description Where --required");
  await add(root, "field size --to Shelf --type integer --required");
  const { definitions, $defs } = readJson(root, SCHEMA);
  expect($defs).toBeUndefined();
  expect(definitions.Shelf.required).toEqual(["size"]);
  expect(definitions.FindRequest.properties.params.properties.near).toEqual({
    description: "Where.",
    allOf: [{ $ref: "#/definitions/Shelf" }],
  });
  await expectGreen(root);
});

test("a type of the core protocol is refused, with what to write instead", async () => {
  const root = await projectWith();
  const args = ["add", "method", "say", "--field", "content:ContentBlock[]"];
  expect(await changesNothing(root, 2, ...args)).toContain("use object or copy its definition");
});
