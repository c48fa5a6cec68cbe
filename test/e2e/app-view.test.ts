import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { createFromTarball, expectGreenAndClean, npm, QUICK } from "../support/packed.js";
import { cleanEnv, mustRun, tempFolder } from "../support/run.js";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));
const noChromium = "There is no chromium on PATH. On Debian: apt-get install chromium";

/** Markup, template and replacement syntax, which must all stay text in the view. */
const description = `<img src=x onerror="document.title='ran'"></script><!-- <script> $& {{x}} \\ "é" 漢字`;

let root: string;
beforeAll(async () => {
  root = await createFromTarball("app", "--description", description);
});

test("the app template is green untouched", async () => {
  await expectGreenAndClean(root, ...QUICK);
});

describe("the preview, in Chromium", () => {
  let preview: ChildProcess;
  let browser: Browser;
  let url: string;

  beforeAll(async () => {
    if (!executablePath) {
      if (process.env.CI === "true") throw new Error(noChromium);
      console.warn(`Skipping the view's browser tests. ${noChromium}`);
      return;
    }
    // A group of its own, so that the server ends together with npm.
    preview = spawn("npm", ["run", "--silent", "preview"], {
      cwd: root,
      env: cleanEnv,
      detached: true,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [greeting] = await Promise.race([once(preview.stdout, "data"), once(preview, "close")]);
    expect(String(greeting)).toMatch(/^Open http:\/\/127\.0\.0\.1:\d+\/ /);
    url = String(greeting).split(" ")[1];
    browser = await chromium.launch({
      executablePath,
      args: [
        "--disable-background-networking",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    });
  });

  afterAll(async () => {
    await browser?.close();
    if (preview?.exitCode === null) process.kill(-preview.pid);
  });

  /** Opens the preview, and waits for the view to show its data. */
  async function openView({ skip }, options = {}) {
    skip(!executablePath, noChromium);
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(url);
    const view = page.frameLocator("iframe").frameLocator("iframe");
    await view.locator("#data").waitFor();
    return { page, view, errors };
  }

  const patiently = { timeout: 30_000 };

  /** Answers the view's next calls in the server's place. */
  function answerWith(page, answer) {
    return page.route("**/mcp", (route) => {
      const { id, method } = route.request().postDataJSON();
      if (method !== "tools/call") return route.continue();
      return route.fulfill({ json: { jsonrpc: "2.0", id, ...answer } });
    });
  }

  test("the view shows the tool's data, and free text stays text", async (context) => {
    const { page, view, errors } = await openView(context);
    expect(await view.locator("#state").textContent()).toBe("active");
    expect(await page.locator("#text").textContent()).toContain("The extension is active");
    expect(await view.locator("h1").textContent()).toBe("Rate Hints");
    expect(await view.locator("#description").textContent()).toBe(description);
    expect(await view.locator("img, body script").count()).toBe(0);
    expect(errors).toEqual([]);
  });

  test("Refresh calls the server through the bridge, and shows its answer", async (context) => {
    const { page, view } = await openView(context);
    const shown = view.locator("#updated");
    await shown.evaluate((element) => element.replaceChildren("stale"));
    const answered = page.waitForResponse((response) =>
      response.request().postData()?.includes('"refresh_rate_hints"'),
    );
    await view.getByRole("button", { name: "Refresh" }).click();

    const { result } = await (await answered).json();
    const time = await page.evaluate(
      (at) => new Date(at).toLocaleTimeString(),
      result.structuredContent.updatedAt,
    );
    await expect.poll(() => shown.textContent(), patiently).toBe(time);
  });

  test("the view follows the host's theme, not the system's", async (context) => {
    const { page, view } = await openView(context, { colorScheme: "dark" });
    const background = () =>
      view.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor);
    expect(await background()).toBe("rgb(28, 29, 33)");
    await page.getByLabel("Dark theme").uncheck();
    await expect.poll(background, patiently).toBe("rgb(255, 255, 255)");
  });

  test("the view can reach neither the host's page nor the server, nor pose as the proxy", async (context) => {
    const { page, view, errors } = await openView(context);
    const body = view.locator("body");
    await expect(body.evaluate(() => parent.document.title)).rejects.toThrow("SecurityError");
    await expect(body.evaluate((_body, target) => fetch(target), url)).rejects.toThrow("fetch");
    await expect.poll(() => errors.join(), patiently).toContain("connect-src 'none'");

    const [proxy] = page.mainFrame().childFrames();
    expect(await proxy.evaluate(() => origin)).toMatch(/^http:\/\/127\.0\.0\.1:/);
    await expect(proxy.evaluate(() => parent.document.title)).rejects.toThrow("SecurityError");

    await page.evaluate(() => {
      window.received = [];
      addEventListener("message", ({ data }) => received.push(data.method));
    });
    await view.locator("body").evaluate(() => {
      for (const name of ["sandbox-proxy-ready", "sandbox-resource-ready", "last"]) {
        const params = { html: "Replaced" };
        parent.postMessage({ jsonrpc: "2.0", method: `ui/notifications/${name}`, params }, "*");
      }
    });
    const received = () => page.evaluate(() => window.received.join());
    await expect.poll(received, patiently).toContain("last");
    expect(await received()).not.toContain("sandbox");
    expect(await view.locator("#data").isVisible()).toBe(true);
  });

  test("the view cannot call a tool that only the model may see, and answers its teardown", async (context) => {
    const { page, view } = await openView(context);
    const methods = [];
    await page.route("**/mcp", async (route) => {
      methods.push(route.request().postDataJSON().method);
      const response = await route.fetch();
      await route.fulfill({
        response,
        body: (await response.text()).replace('["app"]', '["model"]'),
      });
    });
    await view.getByRole("button", { name: "Refresh" }).click();
    expect(await view.getByRole("alert").textContent(patiently)).toContain("that a view may call");
    expect(methods).toEqual(["tools/list"]);

    const answer = page.evaluate(
      () =>
        new Promise((resolve) =>
          addEventListener("message", ({ data }) => data.method || resolve(data)),
        ),
    );
    await page.getByRole("button", { name: "Close the view" }).click();
    expect(await answer).toMatchObject({ result: {} });
    await expect
      .poll(() => page.frames().map((frame) => frame.url()), patiently)
      .toEqual([url, "about:blank"]);
  });

  const BAD_ANSWERS = [
    ["Could not refresh", { error: { code: -32603, message: "<b>Down</b>" } }],
    [
      "<b>Broken</b>",
      {
        result: {
          resultType: "complete",
          isError: true,
          content: [{ type: "text", text: "<b>Broken</b>" }],
        },
      },
    ],
    [
      "Invalid ViewData",
      { result: { resultType: "complete", content: [], structuredContent: { active: "x" } } },
    ],
  ];

  test("a bad answer shows as a problem, and the data stays", async (context) => {
    const { page, view } = await openView(context);
    const before = await view.locator("#data").textContent();
    for (const [problem, answer] of BAD_ANSWERS) {
      await answerWith(page, answer);
      await view.getByRole("button", { name: "Refresh" }).click();
      await expect.poll(() => view.getByRole("alert").textContent(), patiently).toContain(problem);
      expect(await view.locator("#data").textContent()).toBe(before);
    }
  });
});

test("the packed library serves the view from another project, without esbuild or the client SDK", async () => {
  const consumer = tempFolder({
    "package.json": '{ "type": "module" }',
    "read-view.js": `
      import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
      import { createServerExtension } from "mcp-ext-rate-hints/server";

      const info = { name: "consumer", version: "1.0.0" };
      const [near, far] = InMemoryTransport.createLinkedPair();
      await new McpServer(info, { extensions: [createServerExtension()] }).connect(far);
      const send = (method, params) => new Promise((resolve) => {
        near.onmessage = ({ result }) => resolve(result);
        near.send({ jsonrpc: "2.0", id: method, method, params });
      });
      await send("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: info });
      const { tools } = await send("tools/list");
      const { contents } = await send("resources/read", { uri: tools[0]._meta.ui.resourceUri });
      const { structuredContent } = await send("tools/call", { name: tools[0].name });
      console.log(JSON.stringify({ html: contents[0].text, structuredContent }));
    `,
  });
  expect(await npm(root, "pack", "--pack-destination", consumer)).toMatchObject({ code: 0 });
  const installed = await npm(
    consumer,
    "install",
    "./mcp-ext-rate-hints-0.1.0.tgz",
    "@modelcontextprotocol/server",
  );
  expect(installed).toMatchObject({ code: 0 });
  for (const name of ["esbuild", "@modelcontextprotocol/client"]) {
    expect(existsSync(join(consumer, "node_modules", name))).toBe(false);
  }

  const { stdout } = await mustRun(process.execPath, ["read-view.js"], { cwd: consumer });
  const { html, structuredContent } = JSON.parse(stdout);
  expect(html).toMatch(/^<!doctype html>.*<style>.*refresh_rate_hints.*<\/html>\s*$/s);
  expect(structuredContent).toMatchObject({ description, active: false });
});
