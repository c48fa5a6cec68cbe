import { execSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { race } from "./measure.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: "string" },
    node22: { type: "string" },
    runs: { type: "string", default: "11" },
  },
});

const peers = join(here, "peers");
if (!existsSync(join(peers, "node_modules"))) execSync("npm ci", { cwd: peers, stdio: "inherit" });

const scratch = mkdtempSync(join(tmpdir(), "mcp-extension-bench-"));
const context = {
  cli: join(here, "../bin/mcp-extension.js"),
  peers,
  scratch,
  node22: values.node22 && resolve(values.node22),
  corpus: values.corpus && resolve(values.corpus),
};

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
console.log(`Whole process, median of ${values.runs} runs.`);
if (!context.corpus) console.log("MCP's own files are left out: pass --corpus DIR to add them.");
console.log("\n| Case | Ours | Against | Ratio |\n| --- | --- | --- | --- |");

try {
  // A suite yields cases: `{ name, ours, against: [contender, ...] }`.
  for (const file of readdirSync(join(here, "suites"))) {
    if (positionals.length > 0 && !positionals.includes(file.replace(/\.ts$/, ""))) continue;
    const { default: suite } = await import(`./suites/${file}`);
    for await (const benchCase of suite(context)) console.log(rowOf(benchCase));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

function rowOf({ name, ours, against }) {
  const [own, ...others] = race([ours, ...against], Number(values.runs));
  const finished = others.filter((other) => !other.failure);
  const ratio = own.milliseconds / Math.min(...finished.map((other) => other.milliseconds));
  const time = (result) => result.failure ?? `${result.milliseconds.toFixed(0)} ms`;
  const cells = [
    name,
    own.failure ?? `${time(own)}, ${own.megabytes.toFixed(0)} MB`,
    others.map((other) => `${other.name} ${time(other)}`).join("; "),
    own.failure || finished.length === 0 ? "" : ratio.toFixed(2),
  ];
  return `| ${cells.join(" | ")} |`;
}
