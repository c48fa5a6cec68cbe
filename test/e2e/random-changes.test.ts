import { test } from "vitest";
import { createFromTarball, mustRunScript, QUICK } from "../support/packed.js";
import { changeAtRandom } from "../support/random-changes.js";

test("a project compiles and passes its tests after random changes", async () => {
  const root = await createFromTarball("blank");
  await changeAtRandom(root, 5, 10);
  await mustRunScript(root, "build");
  await mustRunScript(root, "test", ...QUICK);
});
