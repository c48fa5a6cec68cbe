import { stripVTControlCharacters } from "node:util";
import { spawn } from "@lydell/node-pty";
import { expect, onTestFinished } from "vitest";
import { cleanEnv, cliPath } from "./run.js";

export const ENTER = "\r";

/** Runs the built CLI in a real terminal. */
export function runInTerminal(cwd, args, env = {}) {
  const terminal = spawn(process.execPath, [cliPath, ...args], {
    cwd,
    env: { ...cleanEnv, ...env },
    cols: 200,
  });
  onTestFinished(() => terminal.kill());
  let output = "";
  let seen = 0;
  terminal.onData((data) => {
    output += data;
  });
  const screen = () => stripVTControlCharacters(output);
  return {
    cwd,
    screen,
    exitCode: new Promise((resolve) => terminal.onExit(({ exitCode }) => resolve(exitCode))),
    async answer(question, keys) {
      await expect.poll(() => screen().slice(seen), { timeout: 60_000 }).toContain(question);
      seen = screen().length;
      terminal.write(keys);
    },
  };
}
