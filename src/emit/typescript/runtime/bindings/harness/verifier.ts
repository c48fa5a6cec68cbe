import { spawn } from "node:child_process";
import { once } from "node:events";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { format } from "node:util";
import { bundle } from "./bundle.js";

const tool = new URL(
  "bin/mcp-extension.js",
  import.meta.resolve("create-mcp-extension/package.json"),
);
const options = process.argv.slice(2);

/** Whether this script was given the option. */
export function hasOption(name: string): boolean {
  return options.some((option) => option.split("=")[0] === name);
}

// `--only` is for looking into a failure, where a stack trace should name the sources.
const names = hasOption("--only") ? [] : ["start.ts", "verify-client.ts"];
const bundles = new Map(
  await Promise.all(names.map(async (name) => [name, await bundle(name)] as const)),
);

/** The command that starts a file of this folder. */
export function example(name: string): string[] {
  const source = ["--import", "tsx", fileURLToPath(new URL(name, import.meta.url))];
  return [process.execPath, ...[bundles.get(name) ?? source].flat()];
}

/** Runs `mcp-extension verify`, with this script's own options too. The worst exit code counts. */
export async function verify(...args: string[]): Promise<void> {
  // A server in this process logs each invalid request, of which `verify` sends many on purpose.
  const { error } = console;
  const logged = new Set<string>();
  console.error = (...parts) => logged.add(format(...parts));
  const code = await run(args, "inherit");
  console.error = error;
  if (code !== 0) for (const line of logged) console.error(`The server logged: ${line}`);
}

/** The same, but it prints nothing until the function that it gives is called. */
export async function verifyInBackground(...args: string[]): Promise<() => void> {
  const output: Array<() => void> = [];
  await run(args, (stream, chunk) => output.push(() => process[stream].write(chunk)));
  return () => {
    for (const write of output) write();
  };
}

async function run(
  args: string[],
  output: "inherit" | ((stream: "stdout" | "stderr", chunk: Buffer) => void),
): Promise<number> {
  // Each of these options is for one side.
  if (hasOption(args.includes("--client") ? "--transport" : "--client")) return 0;
  const { npm_lifecycle_event: script, npm_command: command, TERM } = process.env;
  const hasColors = output !== "inherit" && process.stdout.isTTY && TERM !== "dumb";
  const reuse = [...bundles.values()].includes(args.at(-1) ?? "") ? ["--reuse"] : [];
  const all = [fileURLToPath(tool), "verify", ...options, ...reuse, ...args];
  const child = spawn(process.execPath, all, {
    stdio: output === "inherit" ? output : ["ignore", "pipe", "pipe"],
    env: {
      ...(hasColors && { FORCE_COLOR: "1" }),
      ...process.env,
      // The start of the command that is printed under a failure.
      MCP_EXTENSION_VERIFY_SCRIPT:
        script && command !== "exec"
          ? `npm run ${script} --`
          : `npx tsx "${relative(".", process.argv[1] ?? "")}"`,
    },
  });
  if (output !== "inherit") {
    child.stdout?.on("data", (chunk) => output("stdout", chunk));
    child.stderr?.on("data", (chunk) => output("stderr", chunk));
  }
  const code = (await once(child, "close"))[0] ?? 2;
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
  return code;
}
