// Runs the common commands once, and saves the bytecode that V8 compiled for them. It needs a plain
// Node process of its own, since V8 refuses bytecode that was made under other flags.
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { load } = require("../bin/load.js");

const SCHEMA = "schema/draft/schema.json";
const SCHEMA_PAIRS = join(__dirname, "../test/unit/schema/cases/blind-policy.jsonl");
const SPEC = "specification/draft/sample.md";

const cwd = mkdtempSync(join(tmpdir(), "mcp-extension-build-"));
const silent = { write() {} };
const host = { cwd: () => cwd, env: {}, stdin: {}, stdout: silent, stderr: silent };

async function run({ tool }, command, expected = 0) {
  const code = await tool.main(command.split(" "), host);
  if (code !== expected) throw new Error(`\`${command}\` exited with ${code}.`);
}

function edit(path, find, replacement) {
  const text = readFileSync(join(cwd, path), "utf8");
  writeFileSync(join(cwd, path), text.replaceAll(find, replacement));
}

function save({ script }, command) {
  writeFileSync(load(command).codeCache, script.createCachedData());
}

/** Real schemas use far more of the engine and the report than the starter's does. */
function writeSchemaPair() {
  const lines = readFileSync(SCHEMA_PAIRS, "utf8").trim().split("\n");
  for (const [side, description] of Object.entries({
    old: "A peer MUST wait 5 seconds. It MUST send `id`.",
    new: "A peer MUST wait 9 seconds. It sends a name.",
  })) {
    const $defs = lines.map((line, index) => [
      `Case${index}`,
      { ...JSON.parse(line)[side], $id: `case-${index}`, description },
    ]);
    writeFileSync(join(cwd, `${side}.json`), JSON.stringify({ $defs: Object.fromEntries($defs) }));
  }
}

async function writeCodeCaches() {
  const other = load();
  const answers = "--vendor com.example --name sample --no-install --no-git";
  await run(other, `create blank ${answers}`);
  save(other, "create");
  await run(other, `create . --template basic ${answers}`);
  for (const command of ["lint", "generate", "release --date 2026-01-01"])
    await run(other, command);
  save(other);

  const check = load("check");
  edit(SCHEMA, '"minimum": 1', '"minimum": 2');
  edit(SPEC, "**MUST** validate", "**SHOULD** validate");
  await run(check, "check", 1);
  save(check, "check");

  const diff = load("diff");
  writeSchemaPair();
  await run(diff, "diff old.json new.json", 1);
  await run(diff, `diff ${SPEC.replace("draft", "2026-01-01")} ${SPEC}`, 1);
  save(diff, "diff");
  rmSync(cwd, { recursive: true });
}

writeCodeCaches();
