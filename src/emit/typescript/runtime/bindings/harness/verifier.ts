import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { format } from "node:util";

const tool = new URL(
  "bin/mcp-extension.js",
  import.meta.resolve("create-mcp-extension/package.json"),
);

/** Runs `mcp-extension verify`, with this script's own options too. The worst exit code counts. */
export async function verify(...args: string[]): Promise<void> {
  const command = [fileURLToPath(tool), "verify", ...process.argv.slice(2), ...args];
  // A server in this process logs each invalid request, of which `verify` sends many on purpose.
  const { error } = console;
  const logged = new Set<string>();
  console.error = (...parts) => logged.add(format(...parts));
  const [code] = await once(spawn(process.execPath, command, { stdio: "inherit" }), "exit");
  console.error = error;
  if (code !== 0) for (const line of logged) console.error(`The server logged: ${line}`);
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code ?? 2);
}

/** The command that starts a file of this folder. */
export function example(name: string): string[] {
  return [process.execPath, "--import", "tsx", fileURLToPath(new URL(name, import.meta.url))];
}
