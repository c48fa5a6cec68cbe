import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { fileURLToPath } from "node:url";

const PEAK_MEMORY_HOOK = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));
const TIME_LIMIT_MS = 20_000;

// Extra certificates are parsed at every start of Node. That would pad both sides of each ratio.
const { NODE_EXTRA_CA_CERTS: _certificates, NODE_OPTIONS: _options, ...env } = process.env;

/**
 * A contender is `{ name, node, args, cwd?, exitCodes?, limitMs? }`: `args()` gives the arguments
 * of one Node process. Contenders take turns, so that load on the machine falls on all alike. The
 * result has each one's median time and peak memory, or `failure` for one that crashed or ran out
 * of time.
 */
export function race(contenders, runs) {
  const results = contenders.map((contender) => ({ ...warmUp(contender), times: [] }));
  for (let round = 0; round < runs; round++) {
    contenders.forEach((contender, index) => {
      if (results[index].failure) return;
      const { milliseconds, failure } = runOnce(contender, []);
      results[index].failure = failure;
      results[index].times.push(milliseconds);
    });
  }
  return results.map(({ times, ...result }) => ({ ...result, milliseconds: median(times) }));
}

function warmUp(contender) {
  const { failure, output } = runOnce(contender, ["--require", PEAK_MEMORY_HOOK]);
  return { name: contender.name, failure, megabytes: Number(output[3]) / 1024 };
}

function runOnce({ args, cwd, exitCodes = [0], limitMs = TIME_LIMIT_MS, node }, nodeFlags) {
  const nodeArgs = [...nodeFlags, ...args()];
  const start = performance.now();
  const { status, error, output } = spawnSync(node, nodeArgs, {
    cwd,
    // A script of npm's finds Node there.
    env: { ...env, PATH: [dirname(node), env.PATH].join(delimiter) },
    timeout: limitMs,
    killSignal: "SIGKILL",
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  const milliseconds = performance.now() - start;
  if (error) return { failure: `over ${limitMs / 1000} s`, output };
  return { milliseconds, output, failure: exitCodes.includes(status) ? undefined : "failed" };
}

function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
