import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { repositoryRoot } from "../support/run.js";

/** The packages and Node modules that loading these modules of the runtime loads. */
async function packagesOf(...modules) {
  const { metafile } = await build({
    entryPoints: modules.map((module) => join(repositoryRoot, "src/runtime", `${module}.ts`)),
    outdir: "unused",
    bundle: true,
    packages: "external",
    format: "esm",
    metafile: true,
    write: false,
  });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
  return [...new Set(imports.map(({ path }) => path))];
}

test("a client loads neither the server SDK nor any Node module", async () => {
  const modules = ["core/client-extension", "tasks/call-tool", "auth/flows", "auth/providers"];
  expect(await packagesOf(...modules)).toEqual(["@modelcontextprotocol/client"]);
});

test("a server needs no package of the SDK but its own, with any add-on", async () => {
  const modules = ["core/server-extension", "tasks/with-tasks", "app/with-view", "auth/gate"];
  const packages = (await packagesOf(...modules)).filter((name) => name.startsWith("@"));
  expect(packages.filter((name) => !name.startsWith("@modelcontextprotocol/server"))).toEqual([]);
});

test("validation, which a view bundles, loads nothing", async () => {
  expect(await packagesOf("core/validation")).toEqual([]);
});
