import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

// With the usual budget, later runs would find it empty and have less to do.
const SERVER = `
import { createServerFactory } from "./examples/server.js";
import { serveHttp } from "./src/generated/http.js";
import { createServerExtension } from "./src/server.js";
const extension = createServerExtension({ settings: { limit: 1_000_000, windowMs: 3_600_000 } });
const { url } = await serveHttp(createServerFactory([extension]), { port: 0 });
console.log(String(url));
`;

export default async function* verifyCases({ cli, peers, project: cwd, before, node24: node }) {
  if (before) {
    const script = { args: () => [process.env.npm_execpath, "run", "verify"], limitMs: 120_000 };
    yield {
      name: "`npm run verify` in `basic`",
      ours: { ...script, cwd, hasChildren: true },
      against: [{ ...script, name: "the earlier version", cwd: before }],
    };
  }

  // MCP's conformance suite does not run on Node 20.
  if (!node) return;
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
