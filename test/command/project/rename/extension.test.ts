import { describe, expect, test } from "vitest";
import { createUnpublished, readJson, readText } from "../../../support/created.js";
import { cli, commitAll, git } from "../../../support/run.js";
import { CHECKS, contentsOf, expectGreen, must } from "./support.js";

async function committed() {
  const root = await createUnpublished();
  await git(root, "init", "--quiet");
  await commitAll(root);
  return root;
}

describe("rename extension", { timeout: 120_000 }, () => {
  test("moves the title, package, files and identifier of a draft, without a migration", async () => {
    const root = await committed();
    await must(root, "add meta trace --on tools/call --in result");
    const before = contentsOf(root);
    await must(root, "rename extension callBudget");
    await expectGreen(root);
    const after = contentsOf(root);
    const left = Object.entries(after).filter((file) => /rate.?hints/i.test(file.join()));
    expect(left.map(([path]) => path)).toEqual([]);
    expect(after["specification/draft/call-budget.md"]).toMatch(/^# Call Budget\n/);
    expect(after["specification/draft/call-budget.md"]).not.toMatch(/^#+ Migrat/m);
    expect(after["seps/0000-call-budget.md"]).toContain("# SEP-0000: Call Budget Extension");
    expect(readJson(root, "package.json").name).toBe("mcp-ext-call-budget");

    await must(root, "rename extension rate-hints");
    expect(contentsOf(root)).toEqual(before);
  });

  test("after a release, peers keep their identifier and the release its bytes", async () => {
    const root = await committed();
    await must(root, "release --date 2026-03-01");
    await commitAll(root);
    const frozen = () =>
      Object.entries(contentsOf(root)).filter(([path]) => path.includes("2026-03-01"));
    const before = frozen();
    const printed = await must(root, "rename extension call-budget");
    expect(printed).toContain("bump --to com.example/call-budget");
    expect(readJson(root, "mcp-extension.json").identifier).toBe("com.example/rate-hints");
    expect(readText(root, "specification/draft/rate-hints.md")).toMatch(/^# Call Budget\n/);
    expect(frozen()).toEqual(before);
    await expectGreen(root);
  });
});

describe("rename sep", { timeout: 120_000 }, () => {
  test("numbers the file, the title, the header, the links and the checks", async () => {
    const root = await committed();
    await must(root, "rename sep 3456");
    const sep = readText(root, "seps/3456-rate-hints.md");
    expect(sep).toMatch(/^# SEP-3456: /);
    expect(sep).toMatch(/^- \*\*PR\*\*: https:\S+\/pull\/3456$/m);
    expect(readText(root, CHECKS)).toMatch(/^sep: 3456$/m);
    expect(Object.entries(contentsOf(root)).join()).not.toMatch(/0000-rate|SEP-0000/);
    await expectGreen(root);

    await must(root, "rename sep SEP-3500");
    expect(Object.entries(contentsOf(root)).join()).not.toMatch(/\b3456\b/);
  });

  test("refuses what is no number", async () => {
    const { code, stderr } = await cli(["rename", "sep", "soon"], { cwd: await committed() });
    expect([code, stderr]).toEqual([2, expect.stringContaining("not the number")]);
  });
});
