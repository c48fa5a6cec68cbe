import { expect, test } from "vitest";
import { editFile, passes } from "../command/project/support.js";
import { createFromTarball, expectGreen, mustRunScript, QUICK } from "../support/packed.js";

test("messages in both directions are tested, and the tests fail without them", async () => {
  const root = await createFromTarball("blank");
  for (const addition of [
    "notification focus --side client --field uri:string:required",
    "notification moved",
    "method pick --side server",
  ]) {
    await passes(root, "add", ...addition.split(" "));
  }
  await passes(root, "bump");
  await expectGreen(root, ...QUICK);
  const { stdout: demo } = await mustRunScript(root, "demo");
  for (const name of ["focus", "moved"])
    expect(demo).toMatch(new RegExp(`notifications/.*/${name}`));
  const verify = () => mustRunScript(root, "verify", "--strict", "--protocol=2026-07-28");
  const { stdout } = await verify();
  for (const row of ["accept-focus", "declare-in-focus", "moved-before-result"]) {
    expect(stdout).toMatch(new RegExp(`^(passed +)+MUST +${row}$`, "m"));
  }
  expect(stdout).toContain("/pick` is a server's request");

  editFile(root, "src/server.ts", "options.onFocus", "undefined");
  editFile(root, "examples/tools/notify-moved.ts", /await callOf.*/, "");
  await expect(mustRunScript(root, "test", ...QUICK, "notification")).rejects.toThrow(
    /Test Files.*2 failed/,
  );
  await expect(verify()).rejects.toThrow(/error +moved-before-result/);
});
