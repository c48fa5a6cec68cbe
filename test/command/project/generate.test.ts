import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createProject, readText } from "../../support/created.js";
import { cli, putFiles, tempFolder } from "../../support/run.js";
import {
  CHECKS,
  changedSince,
  changesNothing,
  editFile,
  editJson,
  filesWithBareLf,
  passes,
  SCHEMA,
  SEP,
  SPEC,
  snapshot,
  TYPES,
  toCrlf,
} from "./support.js";

async function staleProject() {
  const root = await createProject();
  editJson(root, SCHEMA, ({ $defs }) => {
    $defs.ClientSettings.properties.region = {
      type: "string",
      description: "Where the client is.",
    };
  });
  return root;
}

describe("generate", () => {
  it("carries a schema change to the types, the spec and the SEP, from any subfolder", async () => {
    const root = await staleProject();
    const before = snapshot(root);
    await passes(join(root, "src"), "generate");
    expect(changedSince(before, root)).toEqual([
      "README.md",
      SEP,
      CHECKS,
      SPEC,
      "src/client.ts",
      "src/generated/examples.ts",
      "src/generated/state.json",
      TYPES,
      "src/server.ts",
      "test/region-client-setting.test.ts",
    ]);
    for (const path of [SEP, SPEC, TYPES])
      expect(readText(root, path)).toContain("Where the client is.");
    await changesNothing(root, 0, "generate", "--check");
  });

  it("only names the stale files with --check and --dry-run", async () => {
    const root = await staleProject();
    expect(await changesNothing(root, 1, "generate", "--check")).toContain(`stale  ${TYPES}`);
    expect(await changesNothing(root, 0, "generate", "--dry-run")).toContain(`update  ${TYPES}`);
  });

  it("writes nothing when npm has kept --dry-run or --check for itself", async () => {
    const root = await staleProject();
    const before = snapshot(root);
    const dry = await cli(["generate"], { cwd: root, env: { npm_config_dry_run: "true" } });
    expect(dry).toMatchObject({ code: 0, stdout: expect.stringContaining("Dry run") });
    const check = await cli(["generate"], { cwd: root, env: { npm_config_check: "true" } });
    expect(check).toMatchObject({ code: 2, stderr: expect.stringContaining("Put -- after") });
    expect(changedSince(before, root)).toEqual([]);
  });

  it("finds a CRLF checkout with byte-order marks fresh, and keeps it so", async () => {
    const root = await createProject();
    toCrlf(root);
    for (const path of [SPEC, SCHEMA]) putFiles(root, { [path]: `\uFEFF${readText(root, path)}` });
    await changesNothing(root, 0, "generate", "--check");
    editFile(root, SCHEMA, "The length of one window", "How long a window is");
    await passes(root, "generate");
    expect(readText(root, SPEC)).toMatch(/^\uFEFF# .*How long a window is/s);
    expect(filesWithBareLf(root)).toEqual([]);
  });

  it("restores deleted types", async () => {
    const root = await createProject();
    const before = snapshot(root);
    rmSync(join(root, "src/generated"), { recursive: true });
    await passes(root, "generate");
    expect(changedSince(before, root)).toEqual([]);
  });

  it("writes no file when one cannot be derived, and names that one", async () => {
    const root = await staleProject();
    editFile(root, SEP, /^.*mcp-extension:end.*$/m, "");
    expect(await changesNothing(root, 2, "generate")).toMatch(
      /0000-rate-hints.md: line \d+: .* no end/,
    );
    editFile(root, SCHEMA, "{", "{,");
    expect(await changesNothing(root, 2, "generate")).toContain(`${SCHEMA}:1:2: `);
    expect(await changesNothing(tempFolder(), 2, "generate")).toContain("no mcp-extension.json");
  });
});
