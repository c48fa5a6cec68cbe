import { bundlePage } from "../runtime/app/bundle-page.js";

/**
 * Bundles view/ on each call, so that an edit shows on the next reload. In dist/, `embedView`
 * replaces this module with one that holds the finished page.
 */
export function viewHtml(): Promise<string> {
  return bundlePage(new URL("../../../view/", import.meta.url));
}
