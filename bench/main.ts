import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { race } from "./measure.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    before: { type: "string" },
    corpus: { type: "string" },
    node24: { type: "string" },
    runs: { type: "string", default: "11" },
  },
});

const peers = join(here, "peers");
if (!existsSync(join(peers, "node_modules"))) execSync("npm ci", { cwd: peers, stdio: "inherit" });

const node24 = values.node24 && resolve(values.node24);
const nodes = [process.execPath, ...(node24 ? [node24] : [])];
const scratch = mkdtempSync(join(tmpdir(), "mcp-extension-bench-"));

try {
  const corpus = values.corpus && resolve(values.corpus);
  const before = values.before && createProject(resolve(values.before), "before");
  const context = { ...installProject(), before, peers, scratch, node24, corpus };
  const versions = nodes.map((node) => `${execFileSync(node, ["--version"])}`.trim().slice(1));
  console.log(
    `${cpus().length} x ${cpus()[0].model}. Whole process, median of ${values.runs} runs.`,
  );
  if (!corpus) console.log("MCP's own files are left out: pass --corpus DIR to add them.");
  if (!before) console.log("`npm run verify` is left out: pass --before PATH to add it.");
  if (!node24) console.log("Node 24 and `verify` are left out: pass --node24 PATH to add them.");
  const titles = versions.flatMap((version) => [`Ours, Node ${version}`, "Against", "Ratio"]);
  console.log(`\n| Case | ${titles.join(" | ")} |\n| --- |${" --- |".repeat(titles.length)}`);

  // A suite yields cases: `{ name, ours, against: [contender, ...] }`.
  for (const file of readdirSync(join(here, "suites"))) {
    if (positionals.length > 0 && !positionals.includes(file.replace(/\.ts$/, ""))) continue;
    const { default: suite } = await import(`./suites/${file}`);
    for await (const benchCase of suite(context)) {
      const cells = nodes.flatMap((node) => cellsOf(benchCase, node));
      console.log(`| ${benchCase.name} | ${cells.join(" | ")} |`);
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

function createProject(cli, folder) {
  const project = join(scratch, folder);
  const answers = ["--vendor", "com.example", "--name", "rate-hints", "--template", "basic"];
  execFileSync(process.execPath, [cli, "create", project, ...answers, "--no-install", "--no-git"]);
  execSync("npm install --no-audit --no-fund", { cwd: project });
  return project;
}

/** What is timed is the copy of the tool that a new project installs from its vendor/. */
function installProject() {
  const project = createProject(join(here, "../bin/mcp-extension.js"), "project");
  const tool = join(project, "node_modules/create-mcp-extension");
  // With the tarball that the package holds, and the copy lacks, the copy can create projects too.
  copyFileSync(join(here, "../dist/vendor.tgz"), join(tool, "dist/vendor.tgz"));
  return { project, cli: join(tool, "bin/mcp-extension.js") };
}

function cellsOf({ ours, against }, node) {
  const contenders = [ours, ...against].map((contender) => ({ node, ...contender }));
  const [own, ...others] = race(contenders, Number(values.runs));
  const finished = others.filter((other) => !other.failure);
  const ratio = own.milliseconds / Math.min(...finished.map((other) => other.milliseconds));
  const time = (result) => result.failure ?? `${result.milliseconds.toFixed(0)} ms`;
  // Only the first process is weighed.
  const memory = ours.hasChildren ? "" : `, ${own.megabytes.toFixed(0)} MB`;
  return [
    own.failure ?? `${time(own)}${memory}`,
    others.map((other) => `${other.name} ${time(other)}`).join("; "),
    own.failure || finished.length === 0 ? "" : ratio.toFixed(2),
  ];
}
