import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { decodeText } from "../../../src/base/source.js";
import { readText } from "../../support/created.js";
import { cli, putFiles, tempFolder } from "../../support/run.js";
import { changedSince, releasedProject, SCHEMA, SEP, SPEC, snapshot } from "../project/support.js";
import { anyJsonDamage, anyMarkdownDamage, damage } from "./damage.js";

const numRuns = Number(process.env.PROPERTY_CASES ?? 20);
const seed = Number(process.env.PROPERTY_SEED ?? 1);
const timeout = 60_000 + numRuns * 5000;

const MANIFEST = "mcp-extension.json";
const RELEASE = "2026-06-01";

const WRITING = [
  ["generate"],
  ["lint", "--fix"],
  ["bump"],
  ["release", "--date", RELEASE],
  ["check", "--accept", "--reason", "Meant"],
  ["add", "setting", "zone", "--side", "server"],
  ["add", "method", "reset"],
];

let pristine = "";

beforeAll(async () => {
  pristine = await releasedProject();
  rmSync(join(pristine, "vendor"), { recursive: true });
});

/** Tables are aligned again and JSON gains commas. The identifier and the version change on purpose. */
function wordsOf(text) {
  const plain = text
    .replace(/(rate.?hints)-v2/gi, "$1")
    .replace(/("packageVersion"\s*:\s*)"[\d.]+"/g, "$1")
    .replace(/[^\p{ASCII}]|th[e\uFFFD\u00e9] /gu, "");
  return (plain.match(/[a-z0-9]+/gi) ?? []).join("");
}

function lostLines(authorsLines, latin1) {
  const words = wordsOf(decodeText(Buffer.from(latin1 ?? "", "latin1")));
  return authorsLines.filter((line) => !words.includes(wordsOf(line)));
}

async function holdsFor(path, fileDamage, args) {
  const cwd = tempFolder();
  cpSync(pristine, cwd, { recursive: true });
  const { bytes, authorsLines } = damage(readText(pristine, path), fileDamage);
  putFiles(cwd, { [path]: bytes });
  const before = snapshot(cwd);
  const runs = async (...command) => {
    const result = await cli(command, { cwd });
    expect(result.stderr, command.join(" ")).not.toContain("Internal error");
    return result;
  };

  await runs("lint");
  await runs("check");
  if (path === SEP) await runs("diff", join(pristine, path), path);
  const { code, stdout } = await runs(...args);
  const changed = changedSince(before, cwd);
  expect(readdirSync(cwd).filter((name) => name.startsWith(".mcp-extension"))).toEqual([]);
  // `lint --fix` exits with 1 for the errors that are left after its fixes.
  if (code === 2 || (code === 1 && args[0] !== "lint")) expect(changed).toEqual([]);

  const after = changed.length > 0 ? snapshot(cwd) : before;
  if (changed.includes(path)) {
    const isShownAsFixed = (line) => args[0] === "lint" && wordsOf(stdout).includes(wordsOf(line));
    expect(lostLines(authorsLines, after[path]).filter((line) => !isShownAsFixed(line))).toEqual(
      [],
    );
  }
  if (args[0] === "release" && code === 0 && path.includes("/draft/")) {
    const unchanging = authorsLines.filter((line) => !/draft/i.test(line));
    expect(lostLines(unchanging, after[path.replace("draft", RELEASE)])).toEqual([]);
  }
  rmSync(cwd, { recursive: true });
}

test.each([
  [SPEC, anyMarkdownDamage],
  [SEP, anyMarkdownDamage],
  [SCHEMA, anyJsonDamage],
  [MANIFEST, anyJsonDamage],
])(
  "with %s damaged, no command crashes, fails halfway or loses a line of the author's",
  (path, anyDamage) =>
    fc.assert(
      fc.asyncProperty(anyDamage, fc.noBias(fc.constantFrom(...WRITING)), (fileDamage, args) =>
        holdsFor(path, fileDamage, args),
      ),
      { numRuns, seed },
    ),
  timeout,
);

test("the property fails for a command that does discard a line", async () => {
  const typing = { kind: "typeAtMarker", at: 0, other: 4, prose: "TOKEN" };
  const typedInRegion = { damages: [typing], encoding: "plain" };
  await holdsFor(SPEC, typedInRegion, ["generate"]);
  await expect(holdsFor(SPEC, typedInRegion, ["generate", "--force"])).rejects.toThrow("typed0");
});
