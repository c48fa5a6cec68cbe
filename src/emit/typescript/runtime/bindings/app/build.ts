import { embedPage } from "../runtime/app/embed-page.js";
import { viewHtml } from "./html.js";

export { bundlePage } from "../runtime/app/bundle-page.js";
export { serveHost } from "../runtime/app/serve-preview.js";

/** Puts the finished view into `dist`, the folder that tsc has just written. */
export async function embedView(dist: URL): Promise<void> {
  await embedPage(await viewHtml(), new URL("generated/", dist));
}
