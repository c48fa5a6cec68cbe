import { expect, test } from "vitest";
import { valueAt, withValue } from "../../../src/verify/attachments.js";

test("a member in `annotations` is read and written there, beside core's own", () => {
  const key = { kind: "member", name: "annotations.cost" };
  const tool = { name: "sort", cost: 1, annotations: { title: "Sort" } };
  expect(valueAt(tool, key)).toBeUndefined();
  const priced = withValue(tool, key, 2);
  expect(priced).toEqual({ ...tool, annotations: { title: "Sort", cost: 2 } });
  expect(valueAt(priced, key)).toBe(2);
  expect(withValue(priced, key, undefined)).toEqual(tool);
});
