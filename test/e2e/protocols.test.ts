import { expect, test } from "vitest";
import { createFromTarball, expectGreen, mustRunScript, QUICK } from "../support/packed.js";

const datesIn = (text) => [...new Set(text.match(/\b20\d\d-\d\d-\d\d\b(?!T)/g))].sort().reverse();

test.each([
  { template: "tasks", claimed: ["2026-07-28"], additions: ["notification focus --side client"] },
  {
    template: "app",
    claimed: ["2025-11-25"],
    additions: ["meta origin --on roots/list --in request"],
  },
  { template: "auth", claimed: ["2025-06-18"], additions: ["meta trace --on ping --in request"] },
  { template: "basic", claimed: ["2026-07-28", "2025-06-18"], additions: [] },
])(
  "$template is green in $claimed, and runs no other",
  async ({ template, claimed, additions }) => {
    const root = await createFromTarball(template, ...claimed.map((date) => `--protocol=${date}`));
    for (const addition of additions) await mustRunScript(root, "add", ...addition.split(" "));
    const demo = await expectGreen(root, ...QUICK);
    const spoken = demo.stdout.match(/protocolVersion":"[\d-]+/g);
    expect(datesIn(spoken.join(" "))).toEqual(claimed);
    const { stdout } = await mustRunScript(root, "verify", "--strict");
    expect(stdout.match(/^Requirements: [1-9]\d* passed/gm)).toHaveLength(2);
    expect(datesIn(stdout)).toEqual(claimed);
  },
);
