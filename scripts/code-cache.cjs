// Runs the common commands once, and saves the bytecode that V8 compiled for them. It needs a plain
// Node process of its own, since V8 refuses bytecode that was made under other flags.
const { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { load } = require("../bin/load.js");

const SCHEMA = "schema/draft/schema.json";
const SCHEMA_PAIRS = join(__dirname, "../test/unit/schema/cases/blind-policy.jsonl");
const SPEC = "specification/draft/sample.md";

async function writeCodeCache() {
  const { tool, script, codeCache } = load();
  const cwd = mkdtempSync(join(tmpdir(), "mcp-extension-build-"));
  const silent = { write() {} };
  const host = { cwd: () => cwd, env: {}, stdin: {}, stdout: silent, stderr: silent };
  const run = async (command, expected = 0) => {
    const code = await tool.main(command.split(" "), host);
    if (code !== expected) throw new Error(`\`${command}\` exited with ${code}.`);
  };
  const edit = (path, find, replacement) => {
    const text = readFileSync(join(cwd, path), "utf8");
    writeFileSync(join(cwd, path), text.replaceAll(find, replacement));
  };

  await run("create blank --vendor com.example --name sample --no-install --no-git");
  writeFileSync(load("create").codeCache, script.createCachedData());
  await run("create . --vendor com.example --name sample --template basic --no-install --no-git");
  await run("lint");
  await run("generate");
  await run("release --date 2026-01-01");
  cpSync(join(cwd, SCHEMA), join(cwd, "old.json"));
  edit(SCHEMA, '"minimum": 1', '"minimum": 2');
  edit(SPEC, "**MUST** validate", "**SHOULD** validate");
  await run(`diff old.json ${SCHEMA}`, 1);
  await run("check", 1);
  // Real schemas use far more of the engine than the starter's does.
  for (const line of readFileSync(SCHEMA_PAIRS, "utf8").trim().split("\n")) {
    const pair = JSON.parse(line);
    tool.library().diffSchemas(pair.old, pair.new);
  }

  rmSync(cwd, { recursive: true });
  writeFileSync(codeCache, script.createCachedData());
}

writeCodeCache();
