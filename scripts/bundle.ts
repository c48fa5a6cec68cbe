import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import * as library from "../src/index.js";
import { collectLicenseNotices } from "./license-notices.js";
import { slimMarkdownIt } from "./slim-markdown-it.js";

/**
 * One CommonJS file for the CLI and the library: Node's loader spends more on fifty modules than a
 * command does on its work. What is behind an `import()` still runs only when it is asked for.
 */
export async function writeBundle(): Promise<void> {
  const { metafile, outputFiles } = await build({
    stdin: {
      contents: `export * from "./src/cli/main.ts"; export const library = () => require("./src/index.ts");`,
      resolveDir: ".",
    },
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    format: "cjs",
    platform: "node",
    target: "node20.19",
    // bin/load.js runs the bundle as a script, which has `require` but no `import()`.
    supported: { "dynamic-import": false },
    // Assigning a class's fields is quicker than defining them.
    tsconfigRaw: {
      compilerOptions: { useDefineForClassFields: false, verbatimModuleSyntax: true },
    },
    mainFields: ["module", "main"],
    external: ["ts-morph"],
    alias: { "string-width": "./scripts/string-width.ts" },
    plugins: [slimMarkdownIt],
    define: { "import.meta.url": "__fileUrl" },
    banner: {
      js: '"use strict";const __fileUrl=require("node:url").pathToFileURL(__filename).href;',
    },
  });
  mkdirSync("dist/bundle", { recursive: true });
  writeFileSync("dist/bundle/tool.cjs", toAscii(outputFiles.map(({ text }) => text).join("")));
  writeFileSync(
    "dist/bundle/index.js",
    `import tool from "./tool.cjs";\nexport const { ${Object.keys(library).join(", ")} } = tool.library();\n`,
  );
  writeFileSync(
    "dist/THIRD-PARTY-LICENSES.md",
    // The core shapes are derived from the SDK.
    collectLicenseNotices([
      ...Object.keys(metafile.inputs),
      "node_modules/@modelcontextprotocol/server",
    ]),
  );
}

/** ASCII needs no decoding at start-up. esbuild escapes all but the text of regular expressions. */
function toAscii(code: string): string {
  if (/(?<!\\)(?:\\\\)*\\\P{ASCII}/u.test(code)) {
    throw new Error("A backslash before a character outside ASCII would cancel its escape.");
  }
  return code.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
