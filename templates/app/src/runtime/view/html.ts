import { bundlePage } from "./bundle-page.js";

/**
 * Bundles view/ on each call, so that an edit shows on the next reload. In dist/, the build replaces
 * this module with one that holds the finished page: see scripts/embed-view.ts.
 */
export function viewHtml(): Promise<string> {
  return bundlePage(new URL("../../../view/", import.meta.url));
}
