import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSource } from "../../../src/base/disk.js";
import { Edits } from "../../../src/base/edits.js";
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

test("a new file gets the given mode, and a replaced one keeps its own, even read-only", () => {
  const root = tempFolder({ "old.sh": "before" });
  chmodSync(join(root, "old.sh"), 0o444);
  const edits = new Edits(root);
  for (const path of ["old.sh", "new.sh"]) edits.write(path, "after", 0o700);
  writeFiles(root, edits.changes());
  expect(readSource("old.sh", root).text).toBe("after");
  expect(statSync(join(root, "old.sh")).mode & 0o777).toBe(0o444);
  expect(statSync(join(root, "new.sh")).mode & 0o777).toBe(0o700);
});

test("a write goes through a link, and a deletion takes only the link", () => {
  const root = tempFolder({ "real.md": "before" });
  symlinkSync("real.md", join(root, "link.md"));
  writeFiles(root, [{ path: "link.md", content: "after" }]);
  expect(lstatSync(join(root, "link.md")).isSymbolicLink()).toBe(true);
  writeFiles(root, [{ path: "link.md", content: undefined }]);
  expect(readdirSync(root)).toEqual(["real.md"]);
  expect(readSource("real.md", root).text).toBe("after");
});

test("a deletion is listed, takes the folders that it empties, and is undone by a failure", () => {
  const root = tempFolder({ "a/b/old.md": "mine", "a/kept.md": "" });
  const edits = new Edits(root);
  edits.remove("a/b/old.md");
  edits.remove("absent.md");
  expect(edits.readIfPresent("a/b/old.md")).toBeUndefined();
  expect(edits.changes()).toMatchObject([{ path: "a/b/old.md", action: "delete" }]);

  const clashing = ["x", "x/y"].map((path) => ({ path, content: "" }));
  expect(() => writeFiles(root, [...edits.changes(), ...clashing])).toThrow(/Nothing was changed/);
  expect(readSource("a/b/old.md", root).text).toBe("mine");
  writeFiles(root, edits.changes());
  expect(readdirSync(root, { recursive: true }).sort()).toEqual(["a", "a/kept.md"]);
});
