import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, expect, test } from "vitest";
import { editFile } from "../command/project/support.js";
import { readText } from "../support/created.js";
import { createFromTarball, npm } from "../support/packed.js";
import { commitAll, git, putFiles } from "../support/run.js";

let root = "";
beforeAll(async () => {
  root = await createFromTarball();
  await commitAll(root);
});
afterEach(async () => {
  await git(root, "checkout", ".");
  for (const path of ["examples/tools", "log"])
    rmSync(join(root, path), { recursive: true, force: true });
});

const verify = (...flags) => npm(root, "run", "verify", "--", "--protocol=2025-11-25", ...flags);
const repeat = ({ stdout }) => npm(root, .../Repeat: npm (.*)/.exec(stdout)[1].split(" "));

/** For each time that an example tool's module is loaded, the id of its process. */
async function loadsOfTool(more = "") {
  putFiles(root, {
    "examples/tools/noting.ts": `import { appendFileSync } from "node:fs";
      ${more}
      appendFileSync(new URL("../../log", import.meta.url), process.pid + " ");
      export function register() {}`,
  });
  expect(await verify("--strict", "--transport=stdio")).toMatchObject({ code: 0 });
  return readText(root, "log").trim().split(" ");
}

test("each session on stdio gets new modules, in a process that it shares", async () => {
  const loads = await loadsOfTool();
  expect(loads.length).toBeGreaterThan(5);
  expect(new Set(loads).size).toBeLessThan(loads.length);
});

test("a session finds no global, variable or timer of the one before", async () => {
  const loads = await loadsOfTool(`
    if (globalThis.isLoaded || process.env.IS_LOADED) throw new Error("Loaded twice");
    globalThis.isLoaded = process.env.IS_LOADED = "yes";
    const own = (globalThis.session = {});
    setInterval(() => globalThis.session === own || process.exit(1), 1).unref();`);
  expect(new Set(loads).size).toBeLessThan(loads.length);
});

test("an example that cleans up at its exit gets a process for each session", async () => {
  const loads = await loadsOfTool('process.on("exit", () => {});');
  expect(new Set(loads).size).toBe(loads.length);
});

test("examples that a bundle could change run from their sources", async () => {
  const loads = await loadsOfTool('await import(["..", "..", "src", "client.js"].join("/"));');
  expect(new Set(loads).size).toBe(loads.length);
});

test("a server that logs on stdout fails, and the printed command repeats just that", async () => {
  editFile(root, "src/server.ts", "async onToolResult(call) {", '$&console.log("called");');
  const first = await verify();
  const again = await repeat(first);
  for (const { code, stdout } of [first, again]) {
    expect([code, stdout]).toEqual([1, expect.stringContaining("error  clean-wire")]);
  }
  expect(again.stdout).not.toMatch(/HTTP|by the client/);
});

test("a client that crashes in one scenario fails there only", async () => {
  const crash =
    '(low) => { if (process.env.MCP_CONFORMANCE_SCENARIO === "unknown-fields") setImmediate(() => { throw new Error("Boom"); }); options.onLow?.(low); },';
  editFile(root, "src/client.ts", "options.onLow,", crash);
  const first = await verify();
  const again = await repeat(first);
  for (const { code, stdout } of [first, again]) {
    expect([code, stdout.match(/error {2}[\w-]+/g)]).toEqual([1, ["error  ignore-unknown-fields"]]);
  }
  expect(again.stdout).not.toContain("by the server");
});
