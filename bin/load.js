const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = join(__dirname, "../dist/bundle/tool.cjs");

/** V8 can only use bytecode of its own making, so any other Node compiles the bundle anew. */
const CODE_CACHE = `${BUNDLE}.${process.version}-${process.arch}.cache`;

/** Compiling is half of a command's time, so the build saves the bytecode of a trial run. */
function load() {
  const script = new Script(`(function(module,require,__filename){${readFileSync(BUNDLE)}\n})`, {
    filename: BUNDLE,
    cachedData: existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined,
  });
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, require, BUNDLE);
  return { tool: bundle.exports, script };
}

module.exports = { CODE_CACHE, load };
