import { expect, test } from "vitest";
import { createUnpublished, readText } from "../../support/created.js";
import { cli } from "../../support/run.js";
import { CHECKS, editFile, passes, SCHEMA, SPEC } from "./support.js";

const ADDITIONS = [
  "setting max-items --type integer",
  "method order --field id:string",
  "notification emptied",
  "meta owner --on tools/list --in request --type string",
  "error expired --code 4001",
];

async function addAll(root) {
  for (const addition of ADDITIONS) await passes(root, "add", ...addition.split(" "));
  return readText(root, SPEC);
}

const errorCodesIn = (root) => readText(root, SPEC).match(/(?<=^\| `)-?\d+/gm) ?? [];

/** What it says before its first section. */
const chapterOnMessages = (root) =>
  readText(root, SPEC)
    .match(/^## Messages\n(.*?)^##/ms)[1]
    .replace(/^\[\/\/\].*/gm, "")
    .trim();

test("a first draft speaks only of what it has, and its error table follows the schema", async () => {
  const root = await createUnpublished("--template=blank");
  expect(readText(root, SPEC)).not.toMatch(/notification|-32\d{3}|extension's requests/);
  expect(chapterOnMessages(root)).toMatch(/^The extension adds no messages[^\n]*$/);

  const spec = await addAll(root);
  expect(chapterOnMessages(root)).toBe(
    "The extension adds one request, one notification and one `_meta` entry to the core protocol.",
  );
  expect(spec).not.toMatch(
    /earlier (?:revision|release)|\ba `[AEIO]|Max items|table below|this form/,
  );
  expect(spec.replaceAll("`revision`", "")).not.toMatch(/revision/i);
  expect(errorCodesIn(root)).toEqual(["-32021", "-32602", "4001"]);

  editFile(root, SCHEMA, "4001", "4002");
  await passes(root, "generate");
  expect(errorCodesIn(root)).toEqual(["-32021", "-32602", "4002"]);
});

test("a release names each TODO, and later additions speak of older peers and draw no warning", async () => {
  const root = await createUnpublished("--template=blank");
  const places = readText(root, SPEC)
    .split("\n")
    .flatMap((line, index) => (line.includes("TODO(author)") ? `${SPEC}:${index + 1}` : []));
  expect(places).toHaveLength(3);
  const { stdout } = await cli(["release", "--date", "2026-03-01"], { cwd: root });
  expect(stdout.match(/(?<=^Warning: )\S+/gm)).toEqual(places);

  expect((await addAll(root)).match(/implement an earlier release/g)).toHaveLength(3);
  expect(readText(root, CHECKS)).toContain("id: survive-missing-order");
  const checked = await cli(["check", "--format=json"], { cwd: root });
  const severities = JSON.parse(checked.stdout).findings.map(({ severity }) => severity);
  expect(new Set(severities)).toEqual(new Set(["info"]));
});
