import { expect, test } from "vitest";
import { cli, tempFolder } from "../support/run.js";

const TOKEN = "zq7Zq7zq7";
const HEADER = `Authorization: Bearer ${TOKEN}`;
const URL_WITH_TOKEN = `http://user:${TOKEN}@127.0.0.1/mcp`;
// No case gets as far as a request: the folder holds no checks to run.
const verify = (...args) => ["verify", "--url", "http://127.0.0.1/mcp", ...args];

test.each([
  [verify(`--heder=${HEADER}`), "Unknown option '--heder'"],
  [verify(`--headers=${HEADER}`), "Did you mean --header?"],
  [verify("--heder", HEADER), "Unknown option '--heder'"],
  [verify("--heder", "X-Key:", `--${TOKEN}`), "Unknown option '--heder'"],
  [verify(`-H${HEADER}`), "Unknown option '-H'"],
  [verify(`-header=${HEADER}`), "Unknown option"],
  [verify(`--header ${HEADER}`), "Unknown option"],
  [verify("--header", `Bearer ${TOKEN}`), "a name and a value"],
  [verify("--header", `A: ${TOKEN}\nB: c`), "a name and a value"],
  [verify("--header", "Authorization:Bearer", TOKEN), "one argument"],
  [verify("--header=Authorization:Bearer", TOKEN, "--", "node"), "one argument"],
  [verify("--header", "Authorization:Bearer", `--${TOKEN}`), "Unknown option"],
  [verify("--header", "Authorization:Bearer", `-${TOKEN}`), "Unknown option"],
  [verify(HEADER), "a command goes after --"],
  [verify("--checks", `--header=${HEADER}`), "--checks needs a value"],
  [verify("--format", HEADER), "--format takes one of"],
  [verify(`--strict=${TOKEN}`), "--strict"],
  [["lint", `--header=${HEADER}`], "Unknown option"],
  [[`--header=${HEADER}`, "verify"], "Put verify before its options"],
  [[`--header=${HEADER}`, "verfy"], "Unknown"],
  [[URL_WITH_TOKEN], "Unknown command"],
  [["verify", "--url", URL_WITH_TOKEN], "Pass credentials with --header"],
  [["verify", `--uri=${URL_WITH_TOKEN}`], "Unknown option '--uri'"],
  [["verify", URL_WITH_TOKEN], "A URL goes after --url"],
])("%j is refused without the token", async (args, message) => {
  const { code, stdout, stderr } = await cli(args, { cwd: tempFolder() });
  expect([code, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/zq|q7/i);
});
