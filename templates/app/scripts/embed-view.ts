import { rm, writeFile } from "node:fs/promises";
import { viewHtml } from "../src/runtime/view/html.js";

// Runs after tsc. With the page in a module, the library needs neither esbuild nor view/,
// and still works when an application bundles it.
const folder = new URL("../dist/runtime/view/", import.meta.url);
const page = JSON.stringify(await viewHtml());
await writeFile(new URL("html.js", folder), `export const viewHtml = async () => ${page};\n`);
for (const unused of ["bundle-page.js", "bundle-page.d.ts"]) {
  await rm(new URL(unused, folder), { force: true });
}
