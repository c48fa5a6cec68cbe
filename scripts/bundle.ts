import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build, type CodeSplittingGroup } from "rolldown";
import { packageRoot, readOwnPackageJson } from "../src/base/package-info.js";
import { pathFrom } from "../src/base/paths.js";
import { collectLicenseNotices } from "./license-notices.js";
import { loadOnFirstUse } from "./load-on-first-use.js";

/** Sources that get one file: what only some runs of a command need, and small files that go together. */
const PARTS: Record<string, RegExp> = {
  automata: /^src\/schema\/pattern\/(?!patterns|syntax)/,
  base: /^src\/(?:base\/(?!edits|json-edit|json-tree|lock|near-miss|staging|text-edits|transaction|write-files)|mcp\/(?:identifier|methods|peers)|report\/(?:finding|message|printable)|extension\/feature-kinds|project\/spec-paths)|\/picocolors\//,
  "code-editor": /^src\/emit\/typescript\/code\/(?!syntax-checksum|schema-revision)/,
  "command-line": /^src\/cli\/(?:add\/command-line|shell-word)/,
  "compare-typescript": /^src\/compare\/typescript\/(?!index)/,
  descriptions: /^src\/(?:compare\/(?:described-parts|descriptions)|extension\/prose\/wording)/,
  diff: /^src\/(?:cli\/commands\/diff|commands\/diff\/|project\/git\/open-argument)/,
  drift: /^src\/lint\/drift\//,
  "edited-runtime":
    /^src\/emit\/typescript\/(?:code\/syntax-checksum|runtime\/(?:is-edited|syntax-checksums))/,
  extension:
    /^src\/extension\/(?:extension|features|fields|join-schemas|revision-setting)\.|^src\/compare\/additions/,
  generating:
    /^src\/(?:emit\/(?:earlier-sources|follow\/state|languages|refuse-schema|regenerate|repository-files|templates\/|types\/|documents\/(?:checks\/print|document-templates|sep\/|spec\/(?:derive|diagram|error-table|fields-table|message-count))|typescript\/(?:addon|example-values|generated-code|index|names|new-package|package-|readme-|templates|types\/|runtime\/(?:exclude-harness|files|refresh|stamp|wiring)))|commands\/create\/(?:existing-files|collisions|name|plan|render)|markdown\/edit\/(?!links)|project\/(?:repository|vendored-tool|yarn))/,
  "legacy-encodings": /\/@exodus\/bytes\/.*(?:single-byte|labels)/,
  "line-wrapping": /\/(?:wrap-ansi|ansi-styles)\//,
  "manifest-schema": /^src\/project\/manifest-schema/,
  markdown: /^src\/markdown\/(?!edit\/|model|offset-map)/,
  project:
    /^src\/(?:addons\/|cli\/(?:today|write-options)|mcp\/(?:kinds|stages)|project\/(?:layout|manifest|package-manager|project|read-extension|versions)\.)/,
  protocol: /^src\/mcp\/(?:revisions\/|core-objects|core-requests|error-codes|names)/,
  words: /^src\/extension\/(?:prose\/(?:keywords|words|quotations)|requirements\/name-shape)\./,
  requirements: /^src\/extension\/requirements\//,
  "dynamic-scope": /^src\/schema\/load\/dynamic-scope/,
  "schema-reader":
    /^src\/(?:schema\/(?:load\/|structure|values|typescript\/load)|extension\/(?:schema|declarations|core-places)\.)/,
  report:
    /^src\/(?:cli\/print-report|(?:compare|report)\/change-text|report\/(?:formats\/(?:context|details|text)|summary|word-diff))/,
  "typescript-reader": /^src\/schema\/typescript\/(?!load)/,
  validator: /^src\/schema\/(?:reasons|assertions|evaluate|validate|pattern\/patterns)\./,
  writing: /^src\/(?:base\/(?!near-miss)|project\/(?:edit-project|own-files|git\/ignored))/,
};

/** So does each package, and what markdown-it needs only for some documents. */
const PACKAGES = [
  "entities",
  "punycode.js",
  ...Object.keys(readOwnPackageJson().devDependencies as object),
];

const GROUPS: CodeSplittingGroup[] = [
  ...Object.entries(PARTS).map(([name, paths]) => ({
    name,
    test: (id: string) => paths.test(pathFrom(packageRoot, id)),
    includeDependenciesRecursively: false,
  })),
  ...PACKAGES.map((name) => ({
    name: `package-${name.replace(/^@.*\//, "")}`,
    test: (id: string) => id.includes(join("node_modules", name, "/")),
  })),
];

/**
 * The CLI and the library, split at each `import()`, so that a command compiles only its own code.
 * The parts are CommonJS, which Node loads faster than ES modules.
 */
export const BUNDLE_OPTIONS = {
  cwd: packageRoot,
  input: { cli: "src/cli/main.ts", library: "src/index.ts" },
  platform: "node",
  external: ["ts-morph"],
  plugins: [loadOnFirstUse],
  preserveEntrySignatures: "allow-extension",
  tsconfig: "tsconfig.json",
  treeshake: { moduleSideEffects: false },
  resolve: {
    mainFields: ["module", "main"],
    alias: {
      "linkify-it": join(packageRoot, "scripts/aliases/linkify-it.ts"),
      "string-width": join(packageRoot, "scripts/aliases/string-width.ts"),
    },
  },
  // yargs needs `import.meta.resolve` only for configuration files, which we do not use.
  checks: { emptyImportMeta: false },
  output: {
    dir: "dist/bundle",
    format: "cjs",
    strict: true,
    minify: true,
    comments: false,
    charset: "ascii",
    codeSplitting: { groups: GROUPS },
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
