import { rmSync, writeFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { build } from "esbuild";
import { manifestSchema } from "../src/project/manifest.js";
import { buildRuntime } from "./build-runtime.js";
import { compileTemplates } from "./compile-templates.js";
import { writeDeclarations } from "./declarations.js";
import { collectLicenseNotices } from "./license-notices.js";
import { packTool } from "./pack-tool.js";
import { slimMarkdownIt } from "./slim-markdown-it.js";

rmSync("dist", { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts" },
  outdir: "dist/bundle",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  external: ["ts-morph"],
  plugins: [slimMarkdownIt],
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
});

writeFileSync("dist/THIRD-PARTY-LICENSES.md", collectLicenseNotices(Object.keys(metafile.inputs)));
writeFileSync(
  "dist/manifest.schema.json",
  `${JSON.stringify(toJsonSchema(manifestSchema, { errorMode: "ignore" }), null, 2)}\n`,
);
writeDeclarations();
buildRuntime();
await compileTemplates();
packTool();
