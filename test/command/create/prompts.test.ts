import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { createUnpublished, readJson, readText } from "../../support/created.js";
import { tempFolder } from "../../support/run.js";
import { ENTER, runInTerminal } from "../../support/terminal.js";
import { passes, snapshot } from "../project/support.js";

const DOWN = "\x1b[B";
const BACKSPACE = "\x7f";

function startInTerminal(...flags) {
  return runInTerminal(tempFolder(), ["create", "--no-install", ...flags]);
}

test("two answers and the defaults make a project, with mistakes caught on the spot", async () => {
  const { answer, exitCode, screen, cwd } = startInTerminal();
  await answer("Vendor prefix", `com.mcp${ENTER}`);
  await answer("is reserved", `${BACKSPACE.repeat(7)}Example.com${ENTER}`);
  await answer("Extension name", `Rate Hints${ENTER}`);
  await answer("What does it do", ENTER);
  await answer("What does it add", ENTER);
  await answer("with these settings?", ENTER);
  expect(await exitCode).toBe(0);
  expect(screen()).toContain('Reading "Example.com" as com.example.');
  expect(readJson(cwd, "rate-hints/mcp-extension.json")).toMatchObject({
    identifier: "com.example/rate-hints",
    answers: { template: "blank", kind: "modular", mandatory: false, license: "Apache-2.0" },
  });
});

test("the answers give the project that add would give, and a refused name is asked again", async () => {
  const flags = ["--vendor=com.example", "--name=rate-hints", "--description=Hints.", "--no-git"];
  const { answer, exitCode, screen, cwd } = startInTerminal(...flags);
  await answer("What does it add", `${` ${DOWN}`.repeat(7)}${ENTER}`);
  for (const [question, keys] of [
    ["Name of the setting", "revision"],
    ["Declared by", DOWN],
    ["Type", DOWN],
    ["cannot be named", "region"],
    ["Declared by", ""],
    ["Type", ""],
    ["Another setting", ""],
    ["Name of the method", "shelves/list"],
    ["whole name on the wire", ""],
    ["Sent by", ""],
    ["Another method", ""],
    ["Name of the notification", "changed"],
    ["Sent by", ""],
    ["Another notification", "focus"],
    ["Sent by", DOWN],
    ["Another notification", ""],
    ["Name of the _meta", "trace"],
    ["tools/call", ""],
    ["In its", ""],
    ["always be there", "n"],
    ["Another _meta", ""],
    ["Name of the member", "spent"],
    ["tools/call", ""],
    ["In its", DOWN],
    ["always be there", "y"],
    ["Type", DOWN],
    ["Another member", ""],
    ["Name of the error", "too big"],
    ["Code", "4001"],
    ["Another error", ""],
    ["error too big, tasks", ""],
  ]) {
    // A question for yes or no ends with its key.
    await answer(question, /^[yn]$/.test(keys) ? keys : keys + ENTER);
  }
  expect(await exitCode).toBe(0);
  expect(screen()).toContain("setting, method, notification, meta, member, error, tasks");

  const expected = await createUnpublished("--template=blank", "--description=Hints.");
  for (const addition of [
    "tasks",
    "setting region",
    "method shelves/list --wire shelves/list",
    "notification changed",
    "notification focus --side client",
    "meta trace --on tools/call --in request",
    "member spent --on tools/call --in result --type integer --required",
    "error too-big --code 4001",
  ]) {
    await passes(expected, "add", ...addition.split(" "));
  }
  expect(snapshot(`${cwd}/rate-hints`)).toEqual(snapshot(expected));
});

test("every default can be changed", async () => {
  const { answer, exitCode, cwd } = startInTerminal("--vendor", "com.example", "--name", "x");
  await answer("What does it do", `Does "things".${ENTER}`);
  await answer("What does it add", ENTER);
  await answer("with these settings?", "n");
  await answer("Start from the worked example", "y");
  await answer("Folder", `elsewhere${ENTER}`);
  await answer("Author", `Example Team${ENTER}`);
  await answer("Kind", `${DOWN}${DOWN}${ENTER}`);
  await answer("Working or interest group", ENTER);
  await answer("MCP requires a group", `Example WG${ENTER}`);
  await answer("Refuse clients", "y");
  await answer("Protocol revisions", `${DOWN} ${ENTER}`);
  await answer("Licence", `${DOWN}${ENTER}`);
  await answer("git init", "n");
  expect(await exitCode).toBe(0);
  expect(readJson(cwd, "elsewhere/mcp-extension.json").answers).toMatchObject({
    description: 'Does "things".',
    author: "Example Team",
    kind: "experimental",
    workingGroup: "Example WG",
    template: "basic",
    mandatory: true,
    license: "MIT",
  });
  expect(readdirSync(`${cwd}/elsewhere`)).not.toContain(".git");
  expect(readText(cwd, "elsewhere/src/generated/types.ts")).toContain(
    'PROTOCOL_REVISIONS = ["2025-11-25"]',
  );
});

test("an ambiguous prefix gets a question, even with --yes", async () => {
  const { answer, exitCode, cwd } = startInTerminal("-y", "--vendor=io.example.dev", "--name=x");
  await answer("Which prefix", `${DOWN}${ENTER}`);
  expect(await exitCode).toBe(0);
  expect(readJson(cwd, "x/mcp-extension.json").identifier).toBe("dev.example.io/x");
});

test.each([
  ["Ctrl-C", "Extension name", "\x03", []],
  ["Ctrl-D", "Extension name", "\x04", []],
  ["Esc", "Extension name", "\x1b", []],
  ["Ctrl-C", "What does it do", "\x03", ["--name=x"]],
  ["Esc", "What does it do", "\x1b", ["--name=x"]],
  ["Ctrl-C", "What does it add", "\x03", ["--name=x", "--description=x"]],
  ["Esc", "What does it add", "\x1b", ["--name=x", "--description=x"]],
  ["Ctrl-C", "with these settings?", "\x03", ["--name=x", "--description=x"]],
  ["Esc", "with these settings?", "\x1b", ["--name=x", "--description=x"]],
])("%s at %j is exit 130 with nothing written", async (_name, question, key, flags) => {
  const { answer, exitCode, cwd } = startInTerminal("--vendor=com.example", ...flags);
  if (question === "with these settings?") await answer("What does it add", ENTER);
  await answer(question, key);
  expect(await exitCode).toBe(130);
  expect(readdirSync(cwd)).toEqual([]);
});
