const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = join(__dirname, "../dist/bundle/tool.cjs");

/**
 * Compiling is half of a command's time, so the build saves the bytecode of a trial run. Reading
 * that takes time too, so `create`, which runs little of the rest, has a file of its own.
 */
function load(command) {
  const part = command === "create" ? "create" : "all";
  // V8 can only use bytecode of its own making, so any other Node compiles the bundle anew.
  const codeCache = `${BUNDLE}.${part}-${process.version}-${process.arch}.cache`;
  const script = new Script(`(function(module,require,__filename){${readFileSync(BUNDLE)}\n})`, {
    filename: BUNDLE,
    cachedData: existsSync(codeCache) ? readFileSync(codeCache) : undefined,
  });
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, require, BUNDLE);
  return { tool: bundle.exports, script, codeCache };
}

module.exports = { load };
