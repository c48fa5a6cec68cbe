import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readPlan } from "../../src/commands/verify/plan.js";
import { makeSamples } from "../../src/verify/mock/samples.js";
import { createUnpublished, readJson, readText } from "../support/created.js";
import { cli, cliPath, commitAll, git, putFiles, tempFolder } from "../support/run.js";
import { adopted, ID, lint, spec } from "./init/repositories.js";
import { passes } from "./project/support.js";
import { parseReport, verifyOverHttp } from "./verify/support.js";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const object = (properties, required = []) => ({ type: "object", properties, required });
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, value]) => [folder + path, json(value)]));

const CARDS = {
  "specification/draft/tags.md": spec(),
  "schema.json": json({
    $defs: {
      Card: object({ name: { type: "string" }, home: { type: "string", format: "uri" } }, ["name"]),
    },
  }),
  ...under("examples/Card/", {
    "plain.json": { name: ID, $ref: "../../package.json" },
    "valid/home.json": { name: "a", home: "https://example.com/" },
    "invalid/home.json": { name: "a", home: "no address" },
  }),
  "package.json": "{}\n",
};
const adoptCards = (files = {}) =>
  adopted({ ...CARDS, ...files }, "--spec", "specification/draft/tags.md", "--schema=schema.json");

async function findingsIn(root, ...args) {
  const { findings } = await lint(root, ...args);
  return findings
    .filter(({ rule }) => /^example-f/.test(rule))
    .map(
      ({ severity, file, line, message, hint }) => `${severity} ${file}:${line} ${message} ${hint}`,
    );
}

describe("lint", () => {
  it("reports each kind of fault at its line, however the file is saved", async () => {
    const root = await adoptCards();
    expect(await findingsIn(root, "--no-baseline")).toEqual([]);
    const wrong = json({ name: "a", home: "no address" });
    putFiles(root, {
      "examples/Card/.DS_Store": "",
      "examples/Card/invalid/cut.json": '{\n  "name":',
      "examples/Card/invalid/fine.json": json({ name: "a" }),
      "examples/Card/valid/a.json": wrong,
      "examples/Card/valid/b.json": `\uFEFF${wrong.replaceAll("\n", "\r\n")}`,
      "examples/Card/valid/c.yaml": "name: a\n",
      "examples/Cards/one.json": "{}",
      "examples/ServerCard/one.json": "{}",
      "examples/demo/package.json": "{}",
      "examples/demo/index.js": "",
    });
    const expected = [
      /^error examples\/Card\/invalid\/cut.json:2 This is not valid JSON/,
      /^error examples\/Card\/invalid\/fine.json:1 .* meant to be invalid/,
      /^error examples\/Card\/valid\/a.json:3 .*`\/home` must have the format `uri`/,
      /^error examples\/Card\/valid\/b.json:3 .*`\/home` must have the format `uri`/,
      /^info examples\/Card\/valid\/c.yaml:1 .* not read/,
      /^error examples\/Cards\/one.json:1 .* nearest name is `Card`/,
      /^error examples\/ServerCard\/one.json:1 .* nearest name is `Card`/,
      /^info examples\/demo\/index.js:1 `demo\/` was not read/,
    ].map((pattern) => expect.stringMatching(pattern));
    const found = await findingsIn(root);
    expect(found).toHaveLength(expected.length);
    expect(found).toEqual(expect.arrayContaining(expected));
    expect(await findingsIn(root, "examples/Card/valid/a.json")).toEqual([expected[2]]);
  });

  it("covers what was wrong at adoption, and no other file with the same fault", async () => {
    const root = await adoptCards({ "examples/Card/old.json": "{}" });
    expect(await lint(root)).toMatchObject({ code: 0 });
    rmSync(join(root, "examples/Card/old.json"));
    putFiles(root, { "examples/Card/new.json": "{}" });
    expect(await lint(root)).toMatchObject({ code: 1, rules: ["example-file-invalid"] });
  });

  it("says so where it cannot judge an example", async () => {
    const $defs = { Card: { $ref: "https://example.com/card.json" } };
    const root = await adoptCards({ "schema.json": json({ $defs }) });
    const partly = expect.stringMatching(/^info .* validated only in part/);
    expect(await findingsIn(root, "--no-baseline")).toEqual([partly, partly, partly]);
  });
});

it("freezes the examples of an adopted repository, guards them, and bumps only the draft's", async () => {
  const root = await adoptCards({ "examples/demo/package.json": "{}", "examples/demo/a.js": "" });
  await passes(root, "release", "--date", "2026-03-01");
  await commitAll(root);
  const frozen = "schema/2026-03-01/examples";
  expect(readText(root, `${frozen}/Card/plain.json`)).toBe(CARDS["examples/Card/plain.json"]);
  expect(existsSync(join(root, frozen, "demo"))).toBe(false);

  const home = `${frozen}/Card/valid/home.json`;
  putFiles(root, { [home]: `\uFEFF${JSON.stringify(readJson(root, home))}\r\n` });
  await passes(root, "check");
  putFiles(root, { [home]: json({ name: "b" }) });
  rmSync(join(root, frozen, "Card/invalid/home.json"));
  const { code, stdout } = await cli(["check", "--format=json"], { cwd: root });
  expect([code, JSON.parse(stdout).findings.map(({ message }) => message)]).toEqual([
    1,
    [
      "The example `Card/invalid/home.json` of release 2026-03-01 was deleted.",
      "The example `Card/valid/home.json` of release 2026-03-01 has another value.",
    ],
  ]);
  await passes(root, "check", "--accept", "--reason", "They were wrong.");
  await passes(root, "check");
  putFiles(root, { [home]: json({ name: "c" }) });
  expect(await cli(["check"], { cwd: root })).toMatchObject({ code: 1 });

  await git(root, "checkout", ".");
  await passes(root, "bump", "--to", "com.example/cards");
  expect(readJson(root, "examples/Card/plain.json").name).toBe("com.example/cards");
  expect(readJson(root, `${frozen}/Card/plain.json`).name).toBe(ID);
});

it("follows rename, bump and remove in a generated project", { timeout: 300_000 }, async () => {
  const root = await createUnpublished("--template=blank");
  const run = (line) => passes(root, ...line.split(" "));
  await run("add setting region");
  await run("add method search --field query:string:required --field limit:integer");
  const [folder, prefix] = ["schema/draft/examples/", "com.example/rate-hints"];
  const params = { query: "query", limit: 2, other: { query: 1 } };
  putFiles(
    root,
    under(folder, {
      "SearchRequest/valid/a.json": { method: `${prefix}/search`, params },
      "SearchRequest/invalid/a.json": { method: `${prefix}/search`, params: { query: 1 } },
      "ClientSettings/eu.json": { region: "eu" },
    }),
  );
  await run("rename field query text --to search");
  await run("rename method search find");
  expect(existsSync(join(root, folder, "SearchRequest"))).toBe(false);
  expect(readJson(root, `${folder}FindRequest/valid/a.json`)).toEqual({
    method: `${prefix}/find`,
    params: { text: "query", limit: 2, other: { query: 1 } },
  });
  expect(readJson(root, `${folder}FindRequest/invalid/a.json`).params).toEqual({ text: 1 });

  await run("bump --revision");
  expect(readJson(root, `${folder}ClientSettings/eu.json`)).toEqual({
    region: "eu",
    revision: "2",
  });
  expect(await findingsIn(root)).toEqual([]);

  expect(await run("remove field limit --to find")).toContain(
    "FindRequest/valid/a.json:5  names it",
  );
  expect(await run("remove method find")).toContain("invalid/a.json:1  an example of FindRequest");
});

describe("verify and mock", () => {
  const text = { type: "string" };
  const word = { type: "string", pattern: "^[a-z]+$" };
  const method = `${ID}/find`;
  const files = () =>
    tempFolder({
      "s/schema.json": json({
        $defs: {
          ClientSettings: object({ region: word }),
          ServerSettings: object({ zone: word }),
          FindRequest: object({ method: { const: method }, params: object({ q: word }, ["q"]) }, [
            "params",
          ]),
          FindResult: object({ hit: text }, ["hit"]),
          CostResultMeta: { "x-mcp-meta": { on: ["tools/call"], in: "result" }, type: "number" },
        },
      }),
      ...under("s/examples/", {
        "ClientSettings/a.json": { region: "north" },
        "ClientSettings/invalid/a.json": { region: "No region" },
        "ServerSettings/a.json": { zone: "south" },
        "FindRequest/a-broken.json": { method, params: {} },
        "FindRequest/b.json": { method, params: { q: "apples" } },
        "FindRequest/invalid/a.json": { method, params: { q: "No word" } },
        "FindRequest/invalid/method.json": { method: "other", params: { q: "fine" } },
        "FindResult/a.json": { hit: "an apple" },
        "FindResult/invalid/a.json": { hits: ["an apple"] },
        "CostResultMeta/a.json": 41.5,
      }),
    });
  const flags = ["--schema", "s/schema.json", "--id", ID];

  it("makes the mock from the files, outside a project", () => {
    const samples = makeSamples(readPlan({ cwd: files(), schema: flags[1], id: ID }, "client"));
    const sent = (kind) => samples.data.find((each) => each.kind === kind);
    expect(samples.settings.valid).toEqual({ zone: "south" });
    expect(samples.calls).toContainEqual({ method, params: { q: "apples" } });
    expect(sent("meta").valid).toBe(41.5);
    expect(sent("result").valid).toEqual({ hit: "an apple" });
    expect(sent("result").invalid[0]).toEqual({ hits: ["an apple"] });
    expect(sent("result").invalid.length).toBeGreaterThan(1);
  });

  it("sends a server the valid and the invalid values", async () => {
    const received = [];
    const intercept = (_request, response, message) => {
      received.push(message);
      if (message.method !== "server/discover" && message.method !== method) return false;
      const capabilities = { extensions: { [ID]: {} } };
      const result = { resultType: "complete", supportedVersions: ["2026-07-28"], capabilities };
      response.setHeader("content-type", "application/json");
      const body = { jsonrpc: "2.0", id: message.id, result: { ...result, hit: "a" } };
      return response.end(JSON.stringify(body));
    };
    const root = files();
    const generic = ["refuses-invalid-params", "invalid-settings-as-absent"];
    const requirements = [{ id: "strict", level: "must", text: "It MUST.", generic }];
    const header = { formatVersion: 1, extension: ID, protocols: ["2026-07-28"], schema: flags[1] };
    putFiles(root, { "c.yaml": json({ ...header, requirements }) });
    await verifyOverHttp(root, { intercept }, "--checks=c.yaml");
    const words = received.map(({ params }) => params?.q);
    expect(words).toEqual(expect.arrayContaining(["apples", "No word"]));
    expect(words).not.toContain("fine");
    for (const region of ["north", "No region"]) {
      expect(JSON.stringify(received)).toContain(JSON.stringify({ region }));
    }
  });

  it("passes the mock that is made from them", async () => {
    const mock = ["--", process.execPath, cliPath, "mock", ...flags];
    const args = ["verify", ...flags, "--protocol=2026-07-28", "--tool=greet", "--format=json"];
    const report = parseReport(await cli([...args, ...mock], { cwd: files() }));
    expect([report.code, report.findings]).toEqual([0, []]);
  });
});
