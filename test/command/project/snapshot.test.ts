import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createUnpublished, listFiles, readJson, readText } from "../../support/created.js";
import { repositoryRoot } from "../../support/run.js";
import { passes } from "./support.js";

// After a change to a template, run this file with -u, and review the change in test/snapshot.

const SNAPSHOT = join(repositoryRoot, "test/snapshot");

const ADDITIONS = [
  "setting region --required",
  "setting quota --side server --type integer",
  "method search --field query:string:required --field result.hits:string[]",
  "notification changed --field uri:string",
  "meta trace --on tools/call --in request --field id:string:required",
  "meta cost --on tools/call --in result --type number",
  "meta origin --on notifications/progress --type string",
  "member price --on Tool --type number --example 2.5",
  "member budget --on tools/call --in request --type integer --required",
  "error busy --code 4001 --field retryInMs:integer",
];

/** The runtime, the tool and the licence are no template's output. test/runtime needs the clients. */
const isCopy = (path) =>
  /^(vendor\/|LICENSE$|src\/generated\/(?!(types|examples|harness\/clients?)\.ts$))/.test(path);

test("a project with a feature of each kind is the one in test/snapshot", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(2030, 0, 15, 12), shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const root = await createUnpublished("--template=blank", "--description=Says when to slow down.");
  for (const addition of ADDITIONS) await passes(root, "add", ...addition.split(" "));

  const { version } = readJson(repositoryRoot, "package.json");
  const steady = (text) => text.replaceAll(`-${version}.tgz`, "-VERSION.tgz");
  const paths = listFiles(root).map((path) => path.replaceAll("\\", "/"));
  const files = new Map([
    // Under their own names, dot-files would act on this repository.
    ...paths
      .filter((path) => !isCopy(path))
      .map((path) => [path.replace(/^\./, "_"), readText(root, path)]),
    ["copies.txt", `${paths.filter(isCopy).join("\n")}\n`],
  ]);
  for (const [path, text] of files) {
    await expect.soft(steady(text)).toMatchFileSnapshot(join(SNAPSHOT, path));
  }
  const stored = existsSync(SNAPSHOT) ? listFiles(SNAPSHOT) : [];
  const leftOver = stored.filter((path) => !files.has(path.replaceAll("\\", "/")));
  expect(leftOver, "Delete these from test/snapshot").toEqual([]);
});
