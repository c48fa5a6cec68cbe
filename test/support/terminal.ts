import { stripVTControlCharacters } from "node:util";
import { spawn } from "@lydell/node-pty";
import { expect, onTestFinished } from "vitest";
import { cleanEnv, cliPath, run } from "./run.js";

export const ENTER = "\r";
export const DOWN = "\x1b[B";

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
  async function answer(question, keys) {
    await expect.poll(() => screen().slice(seen), { timeout: 60_000 }).toContain(question);
    seen = screen().length;
    terminal.write(keys);
  }
  return {
    cwd,
    screen,
    exitCode: new Promise((resolve) => terminal.onExit(({ exitCode }) => resolve(exitCode))),
    answer,
    /** Enter follows each answer, except that a question for yes or no ends with its key. */
    async answerAll(pairs) {
      for (const [question, keys] of pairs) {
        await answer(question, /^[yn]$/.test(keys) ? keys : keys + ENTER);
      }
    },
  };
}

export function printedCommands(screen) {
  const [, block] = /The same without questions:\r\n((?: {2}.*\r\n)+)/.exec(screen);
  return block.trim().split(/\r\n +/);
}

/** Pastes them into a shell, in which both names lead to the built CLI. */
export async function runPrintedCommands(cwd, screen) {
  const script = [
    "set -e",
    'create-mcp-extension() { "$NODE" "$CLI" create "$@"; }',
    'npm() { script=$2; shift 3; "$NODE" "$CLI" "$script" "$@"; }',
    ...printedCommands(screen),
  ].join("\n");
  const env = { ...cleanEnv, NODE: process.execPath, CLI: cliPath };
  const { code, stderr } = await run("bash", ["-c", script], { cwd, env });
  expect(code, stderr).toBe(0);
}
