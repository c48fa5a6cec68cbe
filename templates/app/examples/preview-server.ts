import { createMcpHandler, type McpServerFactory } from "@modelcontextprotocol/server";
import { bundlePage } from "../src/generated/app/build.js";
import { type Listener, listen } from "../src/generated/http.js";

const PAGE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cache-Control": "no-store",
};

/** Serves the page in host/ at `/` and the server at `/mcp`, behind the checks of `listen`. */
export function servePreview(factory: McpServerFactory, port = 0): Promise<Listener> {
  const mcp = createMcpHandler(factory, { legacy: "reject" });
  return listen(port, async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/mcp") return mcp.fetch(request);
    if (pathname !== "/") return new Response("Not found", { status: 404 });
    const page = await bundlePage(new URL("host/", import.meta.url));
    return new Response(page, { headers: PAGE_HEADERS });
  });
}
