import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { readJson } from "../support/created.js";
import { createFromTarball, mustRunScript, npm, readmeExamples } from "../support/packed.js";
import { commitAll, mustRun, putFiles, repositoryRoot, tempFolder } from "../support/run.js";

const V1 = "@modelcontextprotocol/sdk";

let [root, adopter] = ["", ""];

/** Compiles one file of the adopter's, and every declaration that it reaches. */
const compile = (file, ...flags) =>
  mustRun(
    join(root, "node_modules/.bin/tsc"),
    ["--strict", "--module", "nodenext", ...flags, file],
    {
      cwd: adopter,
    },
  );

beforeAll(async () => {
  root = await createFromTarball();
  await commitAll(root);
  await mustRunScript(root, "release");
  adopter = tempFolder({ "package.json": '{ "type": "module" }' });
  await npm(root, "pack", "--pack-destination", adopter);
  const tarball = readdirSync(adopter).find((name) => name.endsWith(".tgz"));
  const range = readJson(repositoryRoot, "package.json").devDependencies[V1];
  expect(await npm(adopter, "install", `./${tarball}`, `${V1}@${range}`)).toMatchObject({
    code: 0,
  });
});

test("the package brings no other SDK", () => {
  expect(readdirSync(join(adopter, "node_modules/@modelcontextprotocol"))).toEqual(["sdk"]);
});

test("the root export negotiates and validates, with types that name no other package", async () => {
  putFiles(adopter, {
    "plain.ts": `
      import * as own from "mcp-ext-rate-hints";

      const failure = (parse: () => unknown) => {
        try {
          parse();
        } catch (error) {
          return String(error);
        }
      };
      const extensions = own.declarationOf("client", { warnBelow: 5 });
      const active = own.negotiate("client", { extensions }, own.PROTOCOL_REVISIONS[0]);
      const warnBelow: number | undefined = active.state === "active" ? active.settings.warnBelow : 0;
      const { method, notification } = own.NOTIFICATIONS.low;
      const low = { method, params: { remaining: 1, warnBelow: 5, _meta: {} } };
      const remaining: number = own.parseMessage(notification, low).params.remaining;
      console.log(JSON.stringify([
        warnBelow,
        remaining,
        own.negotiate("client", { extensions }, "2025-03-26").state,
        own.negotiate("server", { extensions }).state,
        // @ts-expect-error
        own.findProblem("Nothing", {}),
        failure(() => own.parse("ToolResultMeta", { remaining: -1 })),
        failure(() => own.parseMessage(notification, { method })),
        failure(() => own.parseResult(own.METHODS.status.result, {})),
      ]));`,
  });
  const { stdout: files } = await compile("plain.ts", "--listFiles");
  expect(files).not.toContain("@modelcontextprotocol");
  const { stdout } = await mustRun(process.execPath, ["plain.js"], { cwd: adopter });
  expect(JSON.parse(stdout)).toEqual([
    5,
    1,
    "absent",
    "invalid",
    expect.stringContaining("no definition Nothing"),
    expect.stringContaining("Invalid ToolResultMeta: remaining"),
    expect.stringContaining("Invalid LowNotification"),
    expect.stringContaining("Invalid StatusResult"),
  ]);
});

test("the README's server on the v1 SDK works with the project's own client", async () => {
  const examples = readmeExamples(root);
  putFiles(adopter, { "server.ts": examples.find((code) => code.includes(`${V1}/`)) });
  await compile("server.ts", "--skipLibCheck");
  const server = { command: process.execPath, args: [join(adopter, "server.js")] };
  putFiles(root, {
    "examples/adopter.ts": `
      import { fromJsonSchema } from "@modelcontextprotocol/client";
      import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
      import { createClientExtension } from "../src/client.js";
      import { connectClient } from "../src/generated/harness/client.js";

      const connect = (...extensions) =>
        connectClient(new StdioClientTransport(${JSON.stringify(server)}), extensions, "2025-11-25");
      const extension = createClientExtension();
      const [client, plain] = await Promise.all([connect(extension), connect()]);
      const status = { method: extension.id + "/status" };
      console.log(JSON.stringify({
        negotiation: extension.negotiation(),
        meta: extension.metaOf(await client.callTool({ name: "greet" })),
        status: await extension.status(),
        plainResult: await plain.callTool({ name: "greet" }),
        refusal: await plain.request(status, fromJsonSchema({})).catch(({ code }) => code),
      }));
      await Promise.all([client.close(), plain.close()]);`,
  });
  const args = ["--import", "tsx", "examples/adopter.ts"];
  const { stdout } = await mustRun(process.execPath, args, { cwd: root });
  expect(JSON.parse(stdout)).toEqual({
    negotiation: { state: "active", settings: { limit: 100, windowMs: 60_000 } },
    meta: { remaining: expect.any(Number) },
    status: { remaining: expect.any(Number), resetsInMs: expect.any(Number) },
    plainResult: { content: [{ type: "text", text: "Hello!" }] },
    refusal: -32021,
  });
});

test("an adopter finds a release's schema and checks through `exports`, and can verify with them", async () => {
  const [release] = readdirSync(join(root, "schema")).filter((name) => name !== "draft");
  const resolve = async (path) => {
    const code = `require.resolve("mcp-ext-rate-hints/${path}")`;
    return (await mustRun(process.execPath, ["-p", code], { cwd: adopter })).stdout.trim();
  };
  expect(readJson(await resolve(`schema/${release}/schema.json`), "")).toEqual(
    readJson(root, `schema/${release}/schema.json`),
  );
  const checks = await resolve(`specification/${release}/rate-hints.checks.yaml`);
  const server = [process.execPath, "--import", "tsx", "src/generated/harness/start.ts"];
  const args = ["verify", "--checks", checks, "--protocol", "2025-11-25", "--", ...server];
  const { stdout } = await mustRun(join(root, "node_modules/.bin/mcp-extension"), args, {
    cwd: root,
  });
  expect(stdout).toMatch(/^Requirements: [1-9]\d* passed/m);
});
