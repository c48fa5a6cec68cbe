import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { example, hasOption, verify, verifyInBackground } from "./verifier.js";

const client = ["--client", "--", ...example("verify-client.ts")];
if (hasOption("--client")) {
  await verify(...client);
} else if (hasOption("--output")) {
  // Each side adds to the file that the other has written.
  await verifyServer();
  await verify(...client);
} else {
  const [printReport] = await Promise.all([verifyInBackground(...client), verifyServer()]);
  printReport();
}

async function verifyServer(): Promise<void> {
  const [node = "", ...args] = example("start.ts");
  const server = spawn(node, [...args, "--http", "0"], { stdio: ["ignore", "inherit", "pipe"] });
  const stop = () => server.kill("SIGKILL");
  process.on("exit", stop);
  const url = await new Promise<string | undefined>((resolve) => {
    createInterface(server.stderr).on("line", (line) => {
      const [, serving] = /^Serving (http:\S+)$/.exec(line) ?? [];
      if (serving) resolve(serving);
      else console.error(line);
    });
    once(server, "close").then(() => resolve(undefined));
  });
  if (url) await verify("--url", url, "--", ...example("start.ts"));
  else process.exitCode = 2;
  stop();
}
