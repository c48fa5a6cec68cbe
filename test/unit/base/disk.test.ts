import { expect, test } from "vitest";
import { readSource } from "../../../src/base/disk.js";
import { mustRun, tempFolder } from "../../support/run.js";

test("a file can refer to a file beside it, but not to a pipe or a folder", async () => {
  const cwd = tempFolder({ "a/one.json": "1", "a/two.json": "2", "a/folder/x": "" });
  await mustRun("mkfifo", ["a/pipe.json"], { cwd });
  const source = readSource("a/one.json", cwd);
  expect(source.openRelative("two.json").text).toBe("2");
  expect(source.openRelative("pipe.json")).toBeUndefined();
  expect(source.openRelative("folder")).toBeUndefined();
});
