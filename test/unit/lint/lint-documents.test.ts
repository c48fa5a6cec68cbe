import { expect, it } from "vitest";
import { checkSpec } from "../../../src/lint/check.js";
import { repairText } from "../../../src/lint/fix.js";
import { readCase } from "./bookmarks.js";

const cases = readCase("lint-documents.jsonl")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const expecting = (...verdicts) => cases.filter((each) => verdicts.includes(each.expect));

function severitiesNear({ text, file, line }) {
  return checkSpec(text, { file })
    .filter(({ finding }) => Math.abs(finding.line - line) <= 1)
    .map(({ finding }) => finding.severity);
}

const fixed = ({ text, file }) => repairText(file, text, (now) => checkSpec(now, { file })).after;

it.each(expecting("flag"))("flags $id", (document) => {
  expect(severitiesNear(document).filter((severity) => severity !== "info")).not.toEqual([]);
});

it.each(expecting("noted"))("notes $id", (document) => {
  expect(severitiesNear(document)).toEqual(["info"]);
});

it.each(expecting("quiet"))("is quiet on $id", ({ text, file }) => {
  expect(checkSpec(text, { file })).toEqual([]);
});

it.each(expecting("untouched"))("neither reports nor changes $id", (document) => {
  expect(severitiesNear(document)).toEqual([]);
  expect(fixed(document)).toBe(document.text);
});

it.each(expecting("fixed"))("leaves nothing of $id after --fix", (document) => {
  expect(severitiesNear({ ...document, line: document.line - 2 })).toEqual(["error"]);
  expect(checkSpec(fixed(document), { file: document.file })).toEqual([]);
});
