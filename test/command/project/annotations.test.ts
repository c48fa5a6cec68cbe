import { expect, test } from "vitest";
import { createUnpublished, readJson, readText } from "../../support/created.js";
import { passes } from "./support.js";

test("add puts a member named annotations.NAME inside the annotations", async () => {
  const root = await createUnpublished("--template=blank");
  await passes(root, "add", "member", "annotations.slowHint", "--on=Tool", "--type=boolean");
  const { SlowHintMember } = readJson(root, "schema/draft/schema.json").$defs;
  expect(SlowHintMember["x-mcp-member"]).toEqual({ name: "annotations.slowHint", on: ["Tool"] });
  expect(readText(root, "specification/draft/rate-hints.md")).toMatch(
    /"annotations": \{\s+"slowHint": true/,
  );
  await passes(root, "lint");
});
