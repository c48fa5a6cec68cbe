import type { McpUiResourceCsp } from "@modelcontextprotocol/ext-apps/app-bridge";

/** Puts on a view the content security policy that hosts derive from its `_meta.ui.csp`. */
export function withPolicy(html: string, csp: McpUiResourceCsp = {}): string {
  const allow = (domains: string[] = []) => domains.join(" ") || "'none'";
  const resources = csp.resourceDomains?.join(" ") ?? "";
  const meta = document.createElement("meta");
  meta.httpEquiv = "Content-Security-Policy";
  meta.content = [
    "default-src 'none'",
    `script-src 'unsafe-inline' ${resources}`,
    `style-src 'unsafe-inline' ${resources}`,
    `img-src data: ${resources}`,
    `media-src data: ${resources}`,
    `font-src ${allow(csp.resourceDomains)}`,
    `connect-src ${allow(csp.connectDomains)}`,
    `frame-src ${allow(csp.frameDomains)}`,
    `base-uri ${allow(csp.baseUriDomains)}`,
  ].join("; ");
  // A policy covers only what follows it.
  return `<!doctype html>${meta.outerHTML}${html}`;
}
