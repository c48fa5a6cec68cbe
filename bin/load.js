const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = join(__dirname, "../dist/bundle/tool.cjs");
const PARTS = new Map(Object.entries({ create: "create", diff: "compare", check: "compare" }));

/**
 * Compiling is half of a command's time, so the build saves the bytecode of trial runs. Reading
 * that takes time too, so commands that run little of the rest have a file of their own.
 */
function load(command) {
  const part = PARTS.get(command) ?? "all";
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
  return { tool: bundle.exports, script, codeCache, part };
}

/** Node 20 optimizes so early that a comparison ends before that work pays off. */
function optimizeLater() {
  if (!process.versions.v8.startsWith("11.")) return;
  // Node's own modules lose their bytecode once a flag changes, so these must load first.
  void [require("node:crypto"), process.stdout];
  require("node:v8").setFlagsFromString("--ticks-before-optimization=50");
}

function run(args) {
  const { tool, part } = load(args[0]);
  if (part === "compare") optimizeLater();
  tool.runInProcess(args);
}

module.exports = { load, run };
