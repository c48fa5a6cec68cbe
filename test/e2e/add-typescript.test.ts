import { test } from "vitest";
import { passes } from "../command/project/support.js";
import { createUnpublished } from "../support/created.js";
import { borrowInstall, expectGreen, expectVerified, QUICK } from "../support/packed.js";
import { commitAll, git } from "../support/run.js";

test("a project that grew without a language is green after add typescript", async () => {
  const root = await createUnpublished("--template=blank", "--language=none");
  await git(root, "init");
  await commitAll(root);
  for (const command of [
    "add setting region --required",
    "add method search --field query:string:required",
    "add notification changed",
    "add meta trace --on tools/call --in request",
    "add member cost --on Tool --type number",
    "add error busy --code 4001",
    "release --date 2026-03-01",
    "rename method search find",
    "bump",
    "add typescript",
  ]) {
    await passes(root, ...command.split(" "));
  }
  await borrowInstall(root);
  await expectGreen(root, ...QUICK);
  await expectVerified(root);
});
