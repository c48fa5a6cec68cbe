import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

// With the usual budget, later runs would find it empty and have less to do.
const SERVER = `
import { createServerFactory } from "./examples/server.js";
import { serveHttp } from "./src/generated/http.js";
import { createServerExtension } from "./src/server.js";
const extension = createServerExtension({ settings: { limit: 1_000_000, windowMs: 3_600_000 } });
const { url } = await serveHttp(createServerFactory([extension]), { port: 0 });
console.log(String(url));
`;

export default async function* verifyCases({ cli, peers, scratch, node22: node }) {
  if (!node) {
    console.error("`verify` is left out: pass --node22 PATH, for MCP's conformance suite.");
    return;
  }
  const cwd = join(scratch, "verified");
  const answers = ["--vendor", "com.example", "--name", "rate-hints", "--no-install", "--no-git"];
  execFileSync(process.execPath, [cli, "create", cwd, "--template", "basic", ...answers]);
  symlinkSync(join(dirname(cli), "../node_modules"), join(cwd, "node_modules"), "junction");
  writeFileSync(join(cwd, "serve.ts"), SERVER);

  const server = spawn(process.execPath, ["--import", "tsx", "serve.ts"], {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    const [line] = await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) });
    const url = String(line).trim();
    const suite = join(peers, "node_modules/@modelcontextprotocol/conformance/dist/index.js");
    yield {
      name: "`verify` of `basic` over HTTP, three revisions",
      ours: { cwd, args: () => [cli, "verify", "--strict", "--url", url] },
      against: [
        {
          name: "one scenario of MCP's conformance suite",
          cwd,
          node,
          args: () => [suite, "server", "--url", url, "--scenario", "server-initialize"],
        },
      ],
    };
  } finally {
    server.kill();
  }
}
