import { readFileSync } from "node:fs";
import { join } from "node:path";
import { check as isPretty } from "prettier";
import { describe, expect, it } from "vitest";
import { createProject, readText } from "../../support/created.js";
import { commitAll, git, putFiles } from "../../support/run.js";
import {
  changeDefault,
  changedSince,
  changesNothing,
  editFile,
  editJson,
  filesWithBareLf,
  ID,
  passes,
  releasedProject,
  SCHEMA,
  SPEC,
  snapshot,
  toCrlf,
} from "./support.js";

const newestEntry = (root) => readText(root, "CHANGELOG.md").split(/^(?=## \d)/m)[1];

describe("release", () => {
  it("lists the breaks since the last release when the new identifier is committed already", async () => {
    const root = await releasedProject();
    await changeDefault(root);
    await passes(root, "bump");
    await git(root, "init", "--quiet");
    await commitAll(root);
    await passes(root, "release", "--date", "2026-06-01");
    expect(newestEntry(root)).toMatch(/which succeeds.*### Breaking\n\n- .*warnBelow/s);
  });

  it("freezes both draft folders, with the date in the spec's header and links", async () => {
    const root = await createProject();
    const image = Buffer.from([0x89, 0, 0xff, 0x0a]);
    const untouched = "[MCP](https://example.com/specification/draft/a) and `../../schema/draft/`";
    editFile(root, SPEC, "## Errors\n", `## Errors\n\n![Flow](flow.png), ${untouched}.\n`);
    putFiles(root, { "specification/draft/flow.png": image });
    await passes(root, "generate");
    const before = snapshot(root);
    await changesNothing(root, 0, "release", "--date", "2026-03-01", "--dry-run");
    await passes(root, "release", "--date", "2026-03-01");

    expect(changedSince(before, root)).toEqual([
      "CHANGELOG.md",
      "mcp-extension.json",
      "schema/2026-03-01/schema.json",
      "specification/2026-03-01/flow.png",
      "specification/2026-03-01/rate-hints.checks.yaml",
      "specification/2026-03-01/rate-hints.md",
    ]);
    expect(readText(root, "schema/2026-03-01/schema.json")).toBe(readText(root, SCHEMA));
    expect(readFileSync(join(root, "specification/2026-03-01/flow.png"))).toEqual(image);
    expect(readText(root, "specification/2026-03-01/rate-hints.md")).toBe(
      readText(root, SPEC)
        .replace("**Release**: draft", "**Release**: 2026-03-01")
        .replace("(../../schema/draft/", "(../../schema/2026-03-01/"),
    );
    expect(newestEntry(root)).toContain(`The first release of \`${ID}\``);
    expect(newestEntry(root)).toContain(`- Method \`${ID}/status\`: Asks for`);
    await passes(root, "lint");
    expect(await passes(root, "check")).toContain("release 2026-03-01");
  });

  it("files a new _meta entry and a new error under Added, and nowhere else", async () => {
    const root = await releasedProject();
    const meta =
      "meta trace --on tools/list --in request --field id:string --wire com.example/trace";
    for (const addition of [meta, "error full --code 4001 --field size:integer"]) {
      await passes(root, "add", ...addition.split(" "), "--description", "New.");
    }
    await passes(root, "release", "--date", "2026-04-01");
    expect(
      newestEntry(root)
        .split("### ")
        .slice(1)
        .map((list) => list.trim()),
    ).toEqual([
      "Added\n\n- `_meta` entry `com.example/trace` in the request of `tools/list`: New.\n- Error 4001, `Full`: New.",
    ]);
  });

  it("lists safe additions and accepted breaks, above earlier entries and below the author's notes", async () => {
    const root = await releasedProject();
    editFile(root, "CHANGELOG.md", "## 2026", "## Unreleased\n\nMy notes.\n\n## 2026");
    const earlier = newestEntry(root);
    await passes(root, "add", "method", "reset", "--description", "Refills the budget.");
    editJson(root, SCHEMA, ({ $defs }) => {
      $defs.StatusResult.properties.peak = {
        description: "The busiest window.",
        type: "object",
        properties: { calls: { type: "integer" } },
      };
    });
    await changeDefault(root);
    await passes(root, "check", "--accept", "--reason", "No client relied on it.");
    expect(await passes(root, "release", "--date", "2026-04-01")).toContain(
      "clears the accepted findings",
    );

    const changelog = readText(root, "CHANGELOG.md");
    expect(changelog).toMatch(/^# Changelog\n\n## Unreleased\n\nMy notes.\n\n## 2026-04-01\n/);
    expect(changelog.endsWith(`\n\n${earlier}`)).toBe(true);
    expect(newestEntry(root)).toMatch(
      /### Breaking\n\n- .*warnBelow.*\n {2}- Accepted: No client relied on it.\n/,
    );
    expect(newestEntry(root)).toContain(
      `### Added\n\n- Field \`peak\` of \`StatusResult\`: The busiest window.\n- Method \`${ID}/reset\`: Refills the budget.\n`,
    );
    // The example of the result has gained the field too.
    expect(newestEntry(root)).toContain(
      `### Changed\n\n- Informative edits: section "${ID}/status"\n\n###`,
    );
    expect(await isPretty(changelog, { parser: "markdown" })).toBe(true);
  });

  it("refuses a date that is not real, is taken, or comes before the newest release", async () => {
    const root = await releasedProject();
    for (const [date, reason] of [
      ["2026-02-30", "a real date"],
      ["../../x", "a real date"],
      ["2026-03-01", "never overwritten"],
      ["2026-02-28", "before the newest release"],
    ]) {
      expect(await changesNothing(root, 2, "release", "--date", date)).toContain(reason);
    }
  });

  it("refuses a draft that is stale, breaks its peers, or has lint errors", async () => {
    const root = await releasedProject();
    const refusal = () => changesNothing(root, 1, "release", "--date", "2026-04-01");
    editFile(root, SCHEMA, "The length of one window", "How long a window is");
    expect(await refusal()).toContain("generated files are stale");
    await changeDefault(root);
    expect(await refusal()).toMatch(/default-changed.*Nothing was released: check has errors/s);
    editFile(root, SPEC, '"limit": 100', '"limit": "many"');
    expect(await refusal()).toContain("lint has errors and check has errors");
  });

  it("takes today's date by default, and keeps CRLF line endings", async () => {
    const root = await releasedProject();
    toCrlf(root);
    const [, date] = (await passes(root, "release")).match(/ as (\S+):/);
    expect(Math.abs(Date.parse(date) - Date.now())).toBeLessThan(2 * 24 * 3600_000);
    expect(newestEntry(root)).toContain("No field, message or requirement has changed");
    expect(filesWithBareLf(root)).toEqual([]);
  });
});
