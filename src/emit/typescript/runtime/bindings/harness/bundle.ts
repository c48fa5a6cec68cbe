// `verify` starts the examples dozens of times. As one function, a process can run an example
// again and again, in a fraction of the time that it takes to load Node, tsx and the SDK's files.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Script } from "node:vm";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const TOOLS = new URL("../../../examples/tools/", import.meta.url);

/** Another package may depend on where its files lie. */
const BUNDLED_PACKAGES = /^(?:@modelcontextprotocol\/[^/]+|zod|jose)(?:\/|$)/;

/** The part of esbuild's interface that is used here. It comes with tsx, and its types may not. */
interface PluginBuild {
  esbuild: { transform(code: string, options: object): Promise<{ code: string }> };
  onResolve(where: object, hook: (request: { path: string; importer: string }) => unknown): void;
  onLoad(where: object, hook: (file: { path: string }) => unknown): void;
}

/**
 * Gives the path of a script that does what this file of the harness does, and lasts as long as
 * this process. Undefined if a bundle might act otherwise than the sources, or they have an error.
 */
export async function bundle(name: string): Promise<string | undefined> {
  const source = await compile(name).catch(() => undefined);
  if (!source) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "mcp-verify-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  writeFileSync(join(folder, "example.cjs"), source);
  return join(folder, "example.cjs");
}

async function compile(name: string): Promise<string> {
  const esbuild = createRequire(import.meta.resolve("tsx"))("esbuild");
  const rerun = readFileSync(join(HERE, "rerun.ts"), "utf8");
  const { code: start } = await esbuild.transform(rerun, { loader: "ts", format: "cjs" });
  const { outputFiles } = await esbuild.build({
    entryPoints: [join(HERE, name)],
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
    target: `node${process.versions.node}`,
    keepNames: true,
    logLevel: "silent",
    logOverride: { "unsupported-dynamic-import": "error", "unsupported-require-call": "error" },
    plugins: [{ name: "harness", setup }],
  });
  const source = `"use strict";\n${start}\nrerun(async ({ setTimeout, setInterval }) => {\n${outputFiles[0].text}\n});`;
  // It throws if anything is left that only a module may have.
  new Script(source);
  return source;
}

function setup(build: PluginBuild): void {
  const isInstalled = (path: string) => /[\\/]node_modules[\\/]/.test(path);
  build.onResolve({ filter: /^[^.]/ }, ({ path, importer }) => {
    if (importer === path) return { external: true };
    if (isBuiltin(path)) return { path, namespace: "builtin" };
    if (isAbsolute(path) || isInstalled(importer) || BUNDLED_PACKAGES.test(path)) return undefined;
    throw new Error(`${path} is not bundled.`);
  });
  // A function cannot have an `import` statement.
  build.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
    contents: `module.exports = require("${path}");`,
  }));
  build.onLoad({ filter: /\.(?:ts|c[jt]s)$/ }, async ({ path }) => {
    if (isInstalled(path)) return undefined;
    if (!path.endsWith(".ts")) throw new Error(`${path} may depend on where it lies.`);
    if (path === join(HERE, "import-file.ts")) return { contents: importsOfTools() };
    const text = readFileSync(path, "utf8");
    if (!text.includes("import.meta")) return undefined;
    const define = {
      "import.meta.url": JSON.stringify(pathToFileURL(path).href),
      "import.meta.filename": JSON.stringify(path),
      "import.meta.dirname": JSON.stringify(dirname(path)),
    };
    return { contents: (await build.esbuild.transform(text, { loader: "ts", define })).code };
  });
}

function importsOfTools(): string {
  const names = existsSync(TOOLS) ? readdirSync(TOOLS).filter((name) => name.endsWith(".ts")) : [];
  const cases = names.map((name) => {
    const [url, path] = [new URL(name, TOOLS).href, `../../../examples/tools/${name}`];
    return `if (url === ${JSON.stringify(url)}) return import(${JSON.stringify(path)});`;
  });
  return `export function importFile(url) {
    ${cases.join("\n")}
    return require("node:module").createRequire(${JSON.stringify(HERE)})("tsx/esm/api").tsImport(url, url);
  }`;
}
