import { once } from "node:events";
import { request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { servePreview } from "../examples/preview-server.js";
import { createServerFactory } from "../examples/server.js";
import { uiSupport } from "../examples/ui-support.js";
import { connectTo } from "../src/generated/harness/connect.js";
import { PROTOCOL_REVISIONS } from "../src/generated/types.js";

async function startPreview(): Promise<URL> {
  const { url, close } = await servePreview(createServerFactory());
  onTestFinished(close);
  return url;
}

test("the preview serves its page and the server on 127.0.0.1", async () => {
  const url = await startPreview();
  expect(url.hostname).toBe("127.0.0.1");
  expect(await (await fetch(url)).text()).toContain('sandbox="allow-scripts"');
  await connectTo(new URL("/mcp", url), [uiSupport], PROTOCOL_REVISIONS[0]);
});

// "null" is the origin of the sandboxed view.
test.each([
  { host: "elsewhere.example" },
  { origin: "https://elsewhere.example" },
  { origin: "null" },
])("the preview forbids a request with %o", async (headers) => {
  const url = await startPreview();
  for (const path of ["/", "/mcp"]) {
    const [response] = await once(request(new URL(path, url), { headers }).end(), "response");
    expect(response.statusCode).toBe(403);
  }
});
