import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "rolldown";
import { packageRoot } from "../src/base/package-info.js";
import { collectLicenseNotices } from "./license-notices.js";

/**
 * The CLI and the library, split at each `import()`, so that a command compiles only its own code.
 * The parts are CommonJS, which Node loads faster than ES modules.
 */
export const BUNDLE_OPTIONS = {
  cwd: packageRoot,
  input: { cli: "src/cli/main.ts", library: "src/index.ts" },
  platform: "node",
  external: ["ts-morph"],
  resolve: {
    mainFields: ["module", "main"],
    alias: { "string-width": join(packageRoot, "scripts/string-width.ts") },
  },
  // yargs needs `import.meta.resolve` only for configuration files, which we do not use.
  checks: { emptyImportMeta: false },
  output: {
    dir: "dist/bundle",
    format: "cjs",
    strict: true,
    minify: true,
    dynamicImportInCjs: false,
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name].cjs",
  },
} satisfies BuildOptions;

export async function writeBundle(): Promise<void> {
  const { output } = await build(BUNDLE_OPTIONS);
  const chunks = output.filter((file) => file.type === "chunk");
  const names = chunks.find(({ fileName }) => fileName === "library.cjs")?.exports;
  writeFileSync("dist/bundle/index.js", `export { ${names?.join(", ")} } from "./library.cjs";\n`);
  writeFileSync(
    "dist/THIRD-PARTY-LICENSES.md",
    // The core shapes are derived from the SDK.
    collectLicenseNotices([
      ...chunks.flatMap(({ moduleIds }) => moduleIds),
      join(packageRoot, "node_modules/@modelcontextprotocol/server"),
    ]),
  );
}
