import fc from "fast-check";
import { expect, it } from "vitest";
import { printJson } from "../../../src/base/json.js";
import { setMember } from "../../../src/base/json-edit.js";

it.each([
  ['{\n  "a": [1,2]\n}', '{\n  "a": [1,2],\n  "b": {\n    "c": ["x", "y"]\n  }\n}'],
  ['{\r\n\t"b": {}\r\n}\r\n', '{\r\n\t"b": {\r\n\t\t"c": ["x", "y"]\r\n\t}\r\n}\r\n'],
  ['{\n    "b": { "a": 1.0 }\n}', '{\n    "b": { "a": 1.0, "c": ["x", "y"] }\n}'],
  ['{"b":{"c":0,"d":1e3}}', '{"b":{"c":["x", "y"],"d":1e3}}'],
])("sets a member of %j in the file's own layout", (before, after) => {
  expect(setMember(before, ["b", "c"], ["x", "y"])).toBe(after);
});

it("gives JSON with that one difference, for any value", () => {
  const indent = fc.constantFrom(0, 2, "\t");
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), fc.string(), indent, (old, value, key, space) => {
      const edited = setMember(JSON.stringify({ old }, null, space), ["new", key], value);
      expect(JSON.stringify(JSON.parse(edited))).toBe(
        JSON.stringify({ old, new: { [key]: value } }),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("keeps short lists on one line, as Prettier does", () => {
  expect(printJson({ a: [{}], b: [1, "x"] })).toBe('{\n  "a": [{}],\n  "b": [1, "x"]\n}');
});

it("refuses a text that holds no JSON", () => {
  expect(() => setMember("\n", ["version"], "1.0.0")).toThrow("holds no JSON");
});
