import { PassThrough } from "node:stream";
import { expect } from "vitest";
import { verify } from "../../../src/commands/verify/index.js";

/** Runs `client` in this process wherever `verify` would start one. */
export async function verifyClient(client, { signal = new AbortController().signal, ...options }) {
  const programs = [];
  const launch = (command, env) => {
    const [stdin, stdout, stderr] = [1, 2, 3].map(() => new PassThrough());
    const stopping = new AbortController();
    const print = (line) => stdout.write(`${line}\n`);
    const ended = client(command.at(-1), env, print, stopping.signal)
      .then(
        () => 0,
        (error) => stderr.write(error.message) && 1,
      )
      .then((code) => ({ code, description: `exited with code ${code}` }))
      .finally(() => stdout.end() && stderr.end());
    programs.push(stopping.signal);
    return { stdin, stdout, stderr, ended, stop: async () => stopping.abort() };
  };
  const host = { launch, progress() {}, signal };
  const defaults = { command: ["client"], client: true, timeout: "60" };
  try {
    const { verification, conclusion } = await verify({ host, ...defaults, ...options });
    const having = (verdict) =>
      verification.requirements
        .filter(({ results }) => results.some((result) => result.verdict === verdict))
        .map(({ id }) => id);
    return { ...verification, ...conclusion, having, started: programs.length };
  } finally {
    expect(programs.filter(({ aborted }) => !aborted)).toEqual([]);
  }
}
