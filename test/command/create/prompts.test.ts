import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { readJson, readText } from "../../support/created.js";
import { tempFolder } from "../../support/run.js";
import {
  DOWN,
  ENTER,
  printedCommands,
  runInTerminal,
  runPrintedCommands,
} from "../../support/terminal.js";
import { passes, snapshot } from "../project/support.js";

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
  await answer("Language", ENTER);
  await answer("with these settings?", ENTER);
  expect(await exitCode).toBe(0);
  expect(screen()).toContain('Reading "Example.com" as com.example.');
  expect(readJson(cwd, "rate-hints/mcp-extension.json")).toMatchObject({
    identifier: "com.example/rate-hints",
    answers: { template: "blank", kind: "modular", mandatory: false, license: "Apache-2.0" },
  });
});

test("the answers give the project that the printed commands give", async () => {
  const flags = ["--vendor=com.example", "--name=rate-hints", "--description=Hints.", "--no-git"];
  const { answer, answerAll, exitCode, screen, cwd } = startInTerminal(...flags);
  await answer("What does it add", `${` ${DOWN}`.repeat(8)}${ENTER}`);
  await answerAll([
    ["Name of the type", "shelf"],
    ["Type", ""],
    ["Field name", "id"],
    ["Type", ""],
    ["Required?", "y"],
    ["Description", "Names it"],
    ["Field name", ""],
    ["What it is for", "A shelf"],
    ["Another type", "n"],
    ["Declared by", ""],
    ["Name of the setting", "revision"],
    ["cannot be named", "region"],
    ["Type", ""],
    ["always be there", "n"],
    ["What it is for", ""],
    ["Another setting", "n"],
    ["Name of the method", "shelves/list"],
    ["whole name on the wire", "y"],
    ["Sent by", ""],
    ["Parameter name", ""],
    ["Result field name", "first"],
    ["Shelf", DOWN.repeat(6)],
    ["Required?", "n"],
    ["Description", ""],
    ["Result field name", ""],
    ["What it is for", ""],
    ["Another method", "n"],
    ["Name of the notification", "focus"],
    ["Sent by", DOWN],
    ["Parameter name", ""],
    ["What it is for", ""],
    ["Another notification", "n"],
    ["tools/call", ""],
    ["In its", ""],
    ["Name of the _meta", "trace"],
    ["Type", DOWN],
    ["always be there", "n"],
    ["What it is for", ""],
    ["Another _meta", "n"],
    ["Name of the error", "too big"],
    ["Code", "-32001"],
    ["Use it anyway?", "n"],
    ["Code", "4001"],
    ["Type", ""],
    ["Field name", ""],
    ["What it is for", ""],
    ["Another error", "n"],
    ["tools/call", ""],
    ["In its", DOWN],
    ["Name of the member", "spent"],
    ["Type", DOWN.repeat(2)],
    ["always be there", "y"],
    ["What it is for", ""],
    ["Another member", "n"],
    ["member spent, tasks", "y"],
  ]);
  expect(await exitCode).toBe(0);
  expect(screen()).toContain("so `lint` reports -32001 as error-code-range");
  expect(printedCommands(screen()).slice(1)).toEqual([
    "cd rate-hints",
    "npm run add -- tasks",
    "npm run add -- type shelf --field id:string:required --field-description 'id:Names it' --description 'A shelf'",
    "npm run add -- setting region --side client --type string",
    "npm run add -- method shelves/list --wire shelves/list --field result.first:Shelf",
    "npm run add -- notification focus --side client",
    "npm run add -- meta trace --on tools/call --in request --type string",
    "npm run add -- error 'too big' --code 4001 --type object",
    "npm run add -- member spent --on tools/call --in result --type integer --required",
  ]);

  const other = tempFolder();
  await runPrintedCommands(other, screen());
  expect(snapshot(`${cwd}/rate-hints`)).toEqual(snapshot(`${other}/rate-hints`));
  await passes(`${cwd}/rate-hints`, "lint");
}, 300_000);

test("every default can be changed", async () => {
  const { answer, exitCode, cwd } = startInTerminal("--vendor", "com.example", "--name", "x");
  await answer("What does it do", `Does "things".${ENTER}`);
  await answer("What does it add", ENTER);
  await answer("Language", ENTER);
  await answer("with these settings?", "n");
  await answer("Start from the worked example", "y");
  await answer("Folder", `elsewhere${ENTER}`);
  await answer("Author", `Example Team${ENTER}`);
  await answer("Kind", `${DOWN}${DOWN}${ENTER}`);
  await answer("Working or interest group", ENTER);
  await answer("MCP requires a group", `Example WG${ENTER}`);
  await answer("Refuse clients", "y");
  await answer("Protocol versions", `${DOWN} ${ENTER}`);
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

test("the language can be none", async () => {
  const flags = ["--vendor=com.example", "--name=x", "--description=x", "--no-git"];
  const { answer, exitCode, screen, cwd } = startInTerminal(...flags);
  await answer("What does it add", ENTER);
  await answer("Language", `${DOWN}${ENTER}`);
  await answer("with these settings?", ENTER);
  expect(await exitCode).toBe(0);
  expect(readJson(cwd, "x/mcp-extension.json").languages).toEqual([]);
  expect(printedCommands(screen())[0]).toContain("--language none");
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
  if (question === "with these settings?") {
    await answer("What does it add", ENTER);
    await answer("Language", ENTER);
  }
  await answer(question, key);
  expect(await exitCode).toBe(130);
  expect(readdirSync(cwd)).toEqual([]);
});
