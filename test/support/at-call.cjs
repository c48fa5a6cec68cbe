// Preloaded into the CLI, to make something happen at an exact moment. AT_CALL is JSON:
// `{ method, path, nth, signal?, fail?, append? }` acts before the nth call of `fs[method]` whose
// first argument matches `path`. With `fail: "from then on"`, every later call fails as well.
const fs = require("node:fs");

const { method, path, nth = 1, signal, fail, append } = JSON.parse(process.env.AT_CALL);
const original = fs[method];
let calls = 0;

fs[method] = (...args) => {
  const isCounted = new RegExp(path).test(args[0]);
  if (isCounted) calls++;
  const isNow = isCounted && calls === nth;
  if (isNow && signal) process.kill(process.pid, signal);
  if (isNow && append) fs.appendFileSync(...append);
  if (fail && (isNow || (calls >= nth && fail === "from then on"))) {
    throw Object.assign(new Error("EIO: i/o error"), { code: "EIO" });
  }
  return original(...args);
};
require("node:module").syncBuiltinESMExports();
