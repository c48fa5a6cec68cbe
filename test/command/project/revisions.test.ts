import { expect, test } from "vitest";
import { createProject, readText } from "../../support/created.js";
import { editFile, passes, SPEC } from "./support.js";

test.each([
  "method search",
  "meta cost --on tools/call --in result",
  "meta trace --on tools/call --in request",
])("the examples of `add %s` show the revision that the spec claims", async (addition) => {
  const root = await createProject("--template=blank");
  editFile(root, SPEC, /(?<=\*\*Protocol versions\*\*: ).*/, "`2099-01-01`");
  const versions = () =>
    readText(root, SPEC).match(/(?<=(?:protocolVersion": |supportedVersions": \[)")[\d-]+/g);
  const before = versions();
  await passes(root, "add", ...addition.split(" "));
  const others = versions().filter((version) => version !== "2099-01-01");
  expect(others).toEqual(before);
  expect(versions().length).toBeGreaterThan(before.length);
});
