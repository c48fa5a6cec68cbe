import { expect, test } from "vitest";
import { createUnpublished, readJson } from "../../support/created.js";
import {
  DOWN,
  printedCommands,
  runInTerminal,
  runPrintedCommands,
} from "../../support/terminal.js";
import { changedSince, changesNothing, passes, SCHEMA, snapshot } from "./support.js";

const blank = () => createUnpublished("--template=blank");

test("add alone asks, refuses at each question, and prints a command that does the same", async () => {
  const [root, other] = [await blank(), await blank()];
  const { answerAll, exitCode, screen } = runInTerminal(root, ["add"]);
  await answerAll([
    ["What do you want to add?", DOWN],
    ["Name of the method", "setup"],
    ["client extension has a member", "find"],
    ["Sent by", ""],
    ["Parameter name", "_meta"],
    ["MCP uses that name", "a:b"],
    ["cannot be the name of a field", "room"],
    ["another type", DOWN.repeat(6)],
    ["as for --type", "date"],
    ["is unknown", DOWN.repeat(6)],
    ["as for --type", "enum=hall,attic"],
    ["Required?", "y"],
    ["Description", "The user's room: $HOME or `id`"],
    ["Parameter name", "room"],
    ["appears twice", ""],
    ["Result field name", "count"],
    ["Type", DOWN],
    ["Required?", "n"],
    ["Description", ""],
    ["Result field name", ""],
    ["What it is for", "--finds shelves"],
  ]);
  expect(await exitCode).toBe(0);
  const { FindRequest, FindResult } = readJson(root, SCHEMA).$defs;
  expect(FindRequest.properties.params).toMatchObject({
    properties: {
      room: { description: "The user's room: $HOME or `id`.", enum: ["hall", "attic"] },
    },
    required: ["room"],
  });
  expect(FindResult.properties).toEqual({ count: { type: "integer" } });
  await runPrintedCommands(other, screen());
  expect(snapshot(other)).toEqual(snapshot(root));
});

test("a flag that was given is not asked again", async () => {
  const flags = ["--side=server", "--type=integer", "--required", "--description=Calls."];
  const { answerAll, exitCode, screen } = runInTerminal(await blank(), [
    "add",
    "setting",
    ...flags,
  ]);
  await answerAll([["Name of the setting", "quota"]]);
  expect(await exitCode).toBe(0);
  expect(screen()).toContain("Added the required server setting quota");
});

test("a flag that no answer can mend is refused before the name is asked", async () => {
  const { exitCode, screen } = runInTerminal(await blank(), ["add", "error", "--type=date"]);
  expect(await exitCode).toBe(2);
  expect(screen()).toContain("--type date is unknown");
});

test("a field goes to an object from a list, and an entry's name is enough for one more place", async () => {
  const root = await blank();
  await passes(root, "add", "method", "find");
  await passes(root, "add", "meta", "trace", "--on=tools/list", "--in=request", "--type=string");
  const field = runInTerminal(root, ["add", "field"]);
  await field.answerAll([
    ["FindResult", DOWN],
    ["Name of the field", "count"],
    ["Type", DOWN],
    ["always be there", "y"],
    ["What it is for", ""],
  ]);
  expect(await field.exitCode).toBe(0);
  expect(printedCommands(field.screen())).toEqual([
    "npm run add -- field result.count --to FindRequest --type integer --required",
  ]);
  const meta = runInTerminal(root, ["add", "meta"]);
  await meta.answerAll([
    ["tools/call", ""],
    ["In its", ""],
    ["Name of the _meta", "trace"],
  ]);
  expect(await meta.exitCode).toBe(0);
  const { TraceRequestMeta } = readJson(root, SCHEMA).$defs;
  expect(TraceRequestMeta["x-mcp-meta"].on).toEqual(["tools/list", "tools/call"]);
});

test("a core code is shared only after a question, and Ctrl-C at the last one writes nothing", async () => {
  const root = await blank();
  const before = snapshot(root);
  const { answer, answerAll, exitCode } = runInTerminal(root, ["add", "error", "--type=string"]);
  await answerAll([
    ["Name of the error", "bad room"],
    ["Code", "many"],
    ["32-bit integer", "-32602"],
    ["Share the code?", "y"],
  ]);
  await answer("What it is for", "\x03");
  expect(await exitCode).toBe(130);
  expect(changedSince(before, root)).toEqual([]);
});

test("without a terminal, the usage error has an example that works", async () => {
  const root = await blank();
  for (const kind of [[], ["field"], ["type"], ["meta"]]) {
    const output = await changesNothing(root, 2, "add", ...kind);
    await passes(root, .../such as: (.*)/.exec(output)[1].split(" "));
  }
});
