import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { readJson } from "../support/created.js";
import {
  createFromTarball,
  expectGreenAndClean,
  mustRunScript,
  QUICK,
  readmeExamples,
  scriptCall,
} from "../support/packed.js";
import { cleanEnv, git, mustRun, putFiles } from "../support/run.js";

const CREDENTIALS = ".dev-issuer/credentials.json";
/** A JWT, or one of the development issuer's secrets. */
const SECRET = /eyJ[\w-]+\.|[\w-]{43}/;

let root: string;
beforeAll(async () => {
  root = await createFromTarball("auth");
});

/** Starts a script that keeps running, and waits for the first local URL that it prints. */
async function startScript([script, ...args], env = {}) {
  const [command, words, options] = scriptCall(root, script, args, env);
  // A group of its own, so that the server ends together with the shell.
  const child = spawn(command, words, {
    ...options,
    env: { ...cleanEnv, ...options.env },
    detached: true,
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid);
    await closed;
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
    });
  }
  const local = /http:\/\/127\.0\.0\.1:\d+\S*/;
  await vi.waitFor(() => expect(output).toMatch(local), { timeout: 120_000 });
  return { url: output.match(local)[0], output: () => output };
}

test("issuer, start and call work together, and no secret reaches the screen or git", async () => {
  const issuer = await startScript(["issuer"]);
  expect(issuer.output()).toContain(`--issuer ${issuer.url}`);
  const server = await startScript(["start", "--http", "0"], { MCP_ISSUER: issuer.url });
  expect((await fetch(server.url, { method: "POST" })).status).toBe(401);

  const { stdout, stderr } = await mustRunScript(root, "call", server.url);
  expect(stdout).toContain("(client_credentials): 200");
  expect(stdout).toContain("grant-type:jwt-bearer): 200");
  expect(stdout.match(/"text":"Hello!"/g)).toHaveLength(2);

  const [service, user] = readJson(root, CREDENTIALS);
  for (const secret of [service.clientSecret, user.idToken]) expect(secret).toMatch(SECRET);
  expect(issuer.output() + server.output() + stdout + stderr).not.toMatch(SECRET);
  expect(statSync(join(root, CREDENTIALS)).mode & 0o077).toBe(0);
  expect(await git(root, "status", "--porcelain", "--untracked-files")).not.toContain(CREDENTIALS);
});

test("it is green untouched, and the demo prints no secret and no warning", async () => {
  const { stdout, stderr } = await expectGreenAndClean(root, ...QUICK);
  expect(stdout).toContain("grant-type:token-exchange): 200");
  expect(stdout).not.toMatch(SECRET);
  // On a Node.js release that is not yet LTS, oidc-provider says so.
  expect(stderr.replace(/.*Unsupported runtime.*\n/, "")).toBe("");
});

test("the README's examples compile against the built library", async () => {
  const examples = readmeExamples(root);
  expect(examples).toHaveLength(5);
  // The one for the v1 SDK has its own test, beside that SDK.
  const files = examples
    .filter((code) => !code.includes("@modelcontextprotocol/sdk/"))
    .map((code, index) => [`examples/readme-${index}.ts`, code]);
  putFiles(root, Object.fromEntries(files));
  await mustRun(join(root, "node_modules/.bin/tsc"), [], { cwd: root });
});
