import type { McpServerFactory } from "@modelcontextprotocol/server";
import { createEndpoint, type Listener, listen } from "../http/serve.js";
import { bundlePage } from "./bundle-page.js";
import { SANDBOX_PATH, sandboxProxy } from "./sandbox-proxy.js";

const PAGE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cache-Control": "no-store",
};

/** Serves the page in `hostFolder` at `/`, the server at `/mcp`, and a sandbox proxy on a second port. */
export async function serveHost(
  hostFolder: URL,
  factory: McpServerFactory,
  port = 0,
): Promise<Listener> {
  const mcp = createEndpoint(factory);
  const host = await listen(port, async (request) => {
    const { pathname, search } = new URL(request.url);
    if (pathname === "/mcp") return mcp.fetch(request);
    if (pathname === SANDBOX_PATH)
      return Response.redirect(new URL(search, (await proxy).url), 302);
    if (pathname !== "/") return new Response("Not found", { status: 404 });
    return new Response(await bundlePage(hostFolder), { headers: PAGE_HEADERS });
  });
  const proxy: Promise<Listener> = listen(0, async (request) =>
    sandboxProxy(request, host.url.port),
  );
  const { close } = await proxy;
  return {
    url: host.url,
    async close() {
      await Promise.all([mcp.close(), host.close(), close()]);
    },
  };
}
