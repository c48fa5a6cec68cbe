import { test } from "vitest";
import { createFromTarball, expectGreen, QUICK, runPacked } from "../support/packed.js";

test.each([
  ["setting warnBelow", "setting limit", "meta ToolResultMeta"],
  ["notification low", "setting windowMs", "method status"],
])("the worked example stays green without its %s, %s and %s", async (...features) => {
  const root = await createFromTarball();
  for (const feature of features) await runPacked(root, "remove", ...feature.split(" "));
  await expectGreen(root, ...QUICK);
});
