import { rmSync, writeFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { manifestSchema } from "../src/project/manifest-schema.js";
import { checksFileSchema } from "../src/verify/file/format.js";
import { buildRuntime } from "./build-runtime.js";
import { writeBundle } from "./bundle.js";
import { compileTemplates } from "./compile-templates.js";
import { writeCoreShapes } from "./core-shapes.js";
import { writeDeclarations } from "./declarations.js";
import { packTool } from "./pack-tool.js";

rmSync("dist", { recursive: true, force: true });

await writeBundle();
for (const [name, schema] of Object.entries({
  manifest: manifestSchema,
  checks: checksFileSchema,
})) {
  writeFileSync(
    `dist/${name}.schema.json`,
    `${JSON.stringify(toJsonSchema(schema, { errorMode: "ignore" }), null, 2)}\n`,
  );
}
writeDeclarations();
buildRuntime();
await writeCoreShapes();
await compileTemplates();
packTool();
