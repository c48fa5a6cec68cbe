import { expect, test } from "vitest";
import { repeatCommandOf } from "../../../src/cli/repeat-command.js";

test.each([
  ["https://mcp.example.com/mcp", true],
  ["http://127.0.0.1:3000/api/tools", true],
  ["https://mcp.example.com/s/made-up-token/mcp", false],
  ["http://127.0.0.1:3000/mcp?key=made-up", false],
])("the command that repeats a failure has %s: %s", (url, isShown) => {
  const repeat = repeatCommandOf({ env: {}, cwd: process.cwd() }, { url, command: [] });
  const command = repeat(["row"], { revision: "2026-07-28", transport: "http" });
  expect(command.split(" --url ")[1]).toEqual(isShown ? url : expect.stringMatching(/^"[$%]URL/));
});
