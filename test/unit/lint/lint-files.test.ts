import { expect, it } from "vitest";
import { checkSpecFiles } from "../../../src/lint/check.js";
import { repairFiles } from "../../../src/lint/fix.js";
import { add, bookmarks, fence } from "./bookmarks.js";

const filesOf = (...texts) => texts.map((text, index) => ({ file: `${index}.md`, text }));
const check = (files) => checkSpecFiles(files, {});
const places = (...texts) =>
  check(filesOf(...texts)).map(({ finding: { file, line, rule } }) => `${file}:${line} ${rule}`);

const SECURITY = /## Security[^#]*/;
const STALE = "A server MAY answer `-32003` (Missing required client capability).";

it("asks no file for what another has", () => {
  const main = bookmarks.replace(SECURITY, "");
  expect(places(main, "# Security\n\nA server MUST distrust labels.")).toEqual([]);
  expect(places(main, "# Glossary\n\nA label is a name.")).toEqual(["0.md:1 security-missing"]);
});

it("finds a typo for a name of another file, also after front matter and a Rationale", () => {
  const call = fence('{ "jsonrpc": "2.0", "id": 9, "method": "bookmark/create" }');
  const main = `${bookmarks}\n## Alternatives\n\nThere were none.`;
  expect(places(main, `---\r\ntitle: MAY NOT\r\n---\r\n${call}`)).toEqual([
    "1.md:5 method-mismatch",
  ]);
});

it("keeps anchors and section numbers to their file", () => {
  const other = "# More\n\n## 1. Rows\n\nSee [errors](#errors) and [rows](#1-rows).";
  expect(places(add("### 1. Shelves\n\nThere are some."), other)).toEqual(["1.md:5 dead-anchor"]);
});

it("reads on after a file whose fence is never closed", () => {
  expect(
    places(bookmarks, "```text\nopen\n\n## Lost\n\nIt MUST not wake.", "It MUST not sleep."),
  ).toEqual(["1.md:1 fence-unclosed", "2.md:1 keyword-case"]);
});

it("reports one cause once, and fixes it in every file", () => {
  const files = filesOf(add(STALE), `# More\n\n${STALE} See [above](#More).`);
  expect(check(files).map(({ finding }) => finding)).toMatchObject([
    { rule: "error-code-stale", file: "0.md", also: [{ file: "1.md", line: 3 }] },
    { rule: "dead-anchor", file: "1.md" },
  ]);
  expect(repairFiles(files, check).map(({ after }) => after)).toEqual(
    files.map(({ text }) => text.replace("-32003", "-32021").replace("#More", "#more")),
  );
});

it("checks an example that ends its file without a closing fence", () => {
  const open = '```json\n{ "a": 1\n"b": 2 }';
  expect(places(bookmarks, open, "More.")).toEqual(["1.md:2 json-syntax"]);
});
