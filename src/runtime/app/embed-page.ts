import { rm, writeFile } from "node:fs/promises";

/** The compiled modules that only bundle the page, and would need esbuild. */
const BUILD_MODULES = [
  "app/build",
  "runtime/app/bundle-page",
  "runtime/app/embed-page",
  "runtime/app/serve-preview",
];

/**
 * Puts the finished page into `generated`, the compiled copy of src/generated/. The library then
 * needs neither esbuild nor the view's sources, and still works when an application bundles it.
 */
export async function embedPage(page: string, generated: URL): Promise<void> {
  const module = `export const viewHtml = async () => ${JSON.stringify(page)};\n`;
  await writeFile(new URL("app/html.js", generated), module);
  for (const file of BUILD_MODULES.flatMap((name) => [`${name}.js`, `${name}.d.ts`])) {
    await rm(new URL(file, generated), { force: true });
  }
}
