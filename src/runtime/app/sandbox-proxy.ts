import type { McpUiResourceCsp } from "@modelcontextprotocol/ext-apps";

/** The path on the host's origin that leads to the proxy. Its query parameter `csp` holds JSON. */
export const SANDBOX_PATH = "/sandbox";

/**
 * Stands between a web host and the view, on an origin of its own, and passes their messages on.
 * The view's frame has no origin at all, and inherits the policy of this page.
 */
const PAGE = `<!doctype html>
<html lang="en">
<title>Sandbox</title>
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }</style>
<iframe title="The view" sandbox="allow-scripts"></iframe>
<script>
const frame = document.querySelector("iframe");
const prefix = "ui/notifications/sandbox-";
addEventListener("message", ({ source, data }) => {
  const isForProxy = String(data?.method).startsWith(prefix);
  if (source === frame.contentWindow && !isForProxy) parent.postMessage(data, "*");
  if (source !== parent) return;
  if (!isForProxy) frame.contentWindow.postMessage(data, "*");
  else if (data.method === prefix + "resource-ready") frame.srcdoc = data.params.html;
});
parent.postMessage({ jsonrpc: "2.0", method: prefix + "proxy-ready", params: {} }, "*");
</script>
`;

/** The proxy's page, for the host on `hostPort` alone, with the policy that the view has declared. */
export function sandboxProxy(request: Request, hostPort: string): Response {
  try {
    const csp = JSON.parse(new URL(request.url).searchParams.get("csp") ?? "{}");
    const host = `http://127.0.0.1:${hostPort} http://localhost:${hostPort}`;
    const headers = {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": `${policyOf(csp)}; frame-ancestors ${host}`,
    };
    return new Response(PAGE, { headers });
  } catch (error) {
    return new Response(`The view's _meta.ui.csp is invalid. ${error}`, { status: 400 });
  }
}

function policyOf(csp: McpUiResourceCsp): string {
  const resources = sourcesOf(csp.resourceDomains);
  return [
    "default-src 'none'",
    `script-src 'self' 'unsafe-inline' ${resources}`,
    `style-src 'self' 'unsafe-inline' ${resources}`,
    `img-src 'self' data: ${resources}`,
    `media-src 'self' data: ${resources}`,
    `font-src ${resources || "'none'"}`,
    `connect-src ${sourcesOf(csp.connectDomains) || "'none'"}`,
    `frame-src ${sourcesOf(csp.frameDomains) || "'none'"}`,
    `base-uri ${sourcesOf(csp.baseUriDomains) || "'self'"}`,
    "object-src 'none'",
  ].join("; ");
}

function sourcesOf(domains: string[] = []): string {
  // Anything else could add a keyword or a directive to the policy.
  const wrong = domains.find((domain) => !/^[\w*.:/%~-]+$/.test(domain));
  if (wrong !== undefined) throw new Error(`${JSON.stringify(wrong)} is not an origin`);
  return domains.join(" ");
}
