const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = join(__dirname, "../dist/bundle/tool.cjs");
const PARTS = ["create", "check", "diff"];

/**
 * Compiling is half of a command's time, so the build saves the bytecode of trial runs. Reading
 * that takes time too, so commands that run little of the rest have a file of their own.
 */
function load(command) {
  const part = PARTS.includes(command) ? command : "other";
  // V8 can only use bytecode of its own making, so any other Node compiles the bundle anew.
  const codeCache = `${BUNDLE}.${part}-${process.version}-${process.arch}.cache`;
  const code = readFileSync(BUNDLE, "latin1");
  const script = new Script(`(function(module,require,__filename){${code}\n})`, {
    // No path, since the bytecode keeps it. Under one name, V8 would merge the parts in the build.
    filename: `mcp-extension-${part}.cjs`,
    cachedData: existsSync(codeCache) ? readFileSync(codeCache) : undefined,
  });
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, require, BUNDLE);
  return { tool: bundle.exports, script, codeCache };
}

/**
 * Node 20 is tuned for a server. It would optimize functions and start to mark garbage just before
 * a comparison ends, and compile each regular expression twice.
 */
function tuneForShortRun() {
  if (!process.versions.v8.startsWith("11.")) return;
  // Node's own modules lose their bytecode once a flag changes, so these must load first.
  void [require("node:crypto"), process.stdout];
  require("node:v8").setFlagsFromString(
    "--interrupt-budget=700000 --no-incremental-marking --no-regexp-tier-up",
  );
}

function run(args) {
  const { tool } = load(args[0]);
  if (args[0] === "check" || args[0] === "diff") tuneForShortRun();
  tool.runInProcess(args);
}

module.exports = { load, run };
