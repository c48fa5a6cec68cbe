import { expect, test } from "vitest";
import { TEMPLATE_NAMES } from "../../src/commands/create/templates.js";
import { readJson, readText } from "../support/created.js";
import { createFromTarball, mustRunScript } from "../support/packed.js";
import { commitAll, git, putFiles } from "../support/run.js";

const SCHEMA = "schema/draft/schema.json";

async function expectGreen(root, ...testFlags) {
  for (const script of ["build", "lint", "check", "demo"]) await mustRunScript(root, script);
  await mustRunScript(root, "test", ...testFlags);
  await mustRunScript(root, "generate", "--check");
}

// The basic template has the tutorial, and tests of its own.
test.each(TEMPLATE_NAMES.filter((name) => name !== "basic"))(
  "the %s template is green untouched, and after release, add and bump",
  { timeout: 1_200_000 },
  async (template) => {
    const root = await createFromTarball(template);
    await commitAll(root);
    await expectGreen(root);
    expect(await git(root, "status", "--short")).toBe("");

    await mustRunScript(root, "release", "--date", "2026-01-01");
    await mustRunScript(root, "add", "setting", "region", "--side", "client", "--type", "string");
    await mustRunScript(root, "add", "method", "reset");
    await mustRunScript(root, "add", "notification", "refilled");
    await mustRunScript(root, "check");

    const schema = readJson(root, SCHEMA);
    schema.$defs.ClientSettings.properties.warnBelow.maximum = 1_000_000;
    putFiles(root, { [SCHEMA]: JSON.stringify(schema, null, 2) });
    await mustRunScript(root, "generate");
    await expect(mustRunScript(root, "check")).rejects.toThrow("values-narrowed");

    await mustRunScript(root, "bump");
    expect(readText(root, "src/generated/types.ts")).toContain('"com.example/rate-hints-v2"');
    await expectGreen(root, "--no-isolate");
  },
);
