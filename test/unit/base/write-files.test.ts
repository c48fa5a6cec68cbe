import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSource } from "../../../src/base/disk.js";
import { writeFiles } from "../../../src/base/write-files.js";
import { tempFolder } from "../../support/run.js";

test("a failure undoes the files and folders written before it", () => {
  const root = tempFolder({ "kept.md": "before", blocker: "a file" });
  const files = [
    { path: "kept.md", content: "after" },
    { path: "new/deep/file.md", content: "x" },
    { path: "blocker/file.md", content: "x" },
  ];
  expect(() => writeFiles(root, files)).toThrow(/Cannot write blocker\/file.md/);
  expect(readdirSync(root).sort()).toEqual(["blocker", "kept.md"]);
  expect(readFileSync(join(root, "kept.md"), "utf8")).toBe("before");
});

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a mark", (text) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-16LE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("a file in %s is read as text and keeps its encoding", (_, encode) => {
  const root = tempFolder({ "a.md": encode("größer") });
  expect(readSource("a.md", root).text).toBe("größer");
  writeFiles(root, [{ path: "a.md", content: "日本語" }]);
  expect(readFileSync(join(root, "a.md"))).toEqual(encode("日本語"));
});

test("a file that would not survive decoding is left alone", () => {
  const latin1 = Buffer.from("größer", "latin1");
  const root = tempFolder({ "a.md": latin1 });
  expect(() => writeFiles(root, [{ path: "a.md", content: "x" }])).toThrow(/not valid UTF-8/);
  expect(readFileSync(join(root, "a.md"))).toEqual(latin1);
});
