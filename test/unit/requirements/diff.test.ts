import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { diffSpecs } from "../../../src/compare/requirements/diff.js";
import { requirementRules } from "../../../src/compare/requirements/rules.js";
import { bookmarks, edit, readCase, swap } from "../lint/bookmarks.js";
import { readLines } from "../schema/support/cases.js";
import { breaking } from "./cases/breaking.js";
import { compatible, unconditional, undecidable } from "./cases/compatible.js";
import { documents } from "./cases/documents.js";
import { applyEdits } from "./cases/pairs.js";
import rewordings from "./cases/rewordings.json" with { type: "json" };
import { prose, silent } from "./cases/silent.js";

const findingsOf = (old, now, options?) => diffSpecs(old, now, options).findings;
const errorsOf = (old, now) => findingsOf(old, now).filter(({ severity }) => severity === "error");
const alarmsOf = (old, now) => findingsOf(old, now).filter(({ severity }) => severity !== "info");

describe("a change of meaning is one error", () => {
  it.each(breaking)("%s", (_name, ...edits) => {
    expect(errorsOf(bookmarks, applyEdits(edits))).toHaveLength(edits.at(-1).errors ?? 1);
  });
});

describe("a compatible change is no error", () => {
  it.each(compatible)("%s", (_name, ...edits) => {
    expect(errorsOf(bookmarks, applyEdits(edits))).toEqual([]);
  });
});

describe("a MUST about something new needs a condition", () => {
  it.each(unconditional)("%s", (_name, ...edits) => {
    expect(errorsOf(bookmarks, applyEdits(edits))).toMatchObject([
      { rule: "requirement-added", hint: expect.stringContaining("When a peer uses") },
    ]);
  });
});

describe("a MUST in other words waits for a person", () => {
  it.each(undecidable)("%s", (_name, ...edits) => {
    expect(errorsOf(bookmarks, applyEdits(edits))).not.toEqual([]);
  });
});

describe("other text is one warning", () => {
  it.each(prose)("%s", (_name, ...edits) => {
    expect(findingsOf(bookmarks, applyEdits(edits))).toMatchObject([
      { rule: "prose-changed", severity: "warning" },
    ]);
  });
});

describe("a change of form is no error and no warning", () => {
  it.each(silent)("%s", (_name, ...edits) => {
    expect(alarmsOf(bookmarks, applyEdits(edits))).toEqual([]);
  });
});

describe("lists, tables, duplicates and literals", () => {
  it.each(documents)("%s gives %i errors", (_name, count, old, now) => {
    expect(errorsOf(old, now)).toHaveLength(count);
  });
});

describe.each(rewordings)("other ways to write $old", ({ old, different }) => {
  const plain = bookmarks.replaceAll("**", "");
  it.each(different)("stops %s", (now) => {
    expect(errorsOf(plain, edit(plain, old, now))).not.toEqual([]);
  });
});

it.each(
  readCase("spec-changes.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)),
)("$id is $expect", ({ find, replace, expect: verdict }) => {
  const found = (verdict === "silent" ? alarmsOf : errorsOf)(bookmarks, swap(find, replace));
  expect(found.length > 0).toBe(verdict === "error");
});

it.each(readLines(new URL("cases/spec-pairs.jsonl", import.meta.url)))(
  "$id is $expect",
  ({ old, new: now, expect: verdict }) => {
    const found = (verdict === "noticed" ? alarmsOf : errorsOf)(old, now);
    expect(found.length > 0).toBe(verdict !== "pass");
  },
);

it.each(requirementRules)("the examples of $id hold", ({ id, severity, example }) => {
  expect(findingsOf(example.before, example.bad)).toMatchObject([{ rule: id, severity }]);
  expect(findingsOf(example.before, example.good)).toEqual([]);
});

describe("a finding", () => {
  const weakened = swap("**MUST** store", "**SHOULD** store");

  it("points at the keyword, names the section and quotes both versions", () => {
    expect(findingsOf(bookmarks, weakened, { file: "new.md" })).toEqual([
      {
        rule: "requirement-changed",
        severity: "error",
        message: "A MUST requirement changed: MUST became SHOULD.",
        hint: expect.stringContaining("new identifier"),
        file: "new.md",
        line: weakened.split("\n").findIndex((line) => line.includes("**SHOULD** store")) + 1,
        column: 5,
        section: "bookmarks/create",
        quotes: {
          old: "The server: MUST store the bookmark before it answers.",
          new: "The server: SHOULD store the bookmark before it answers.",
        },
        change: expect.stringMatching(/^[0-9a-f]{16}$/),
      },
    ]);
  });

  it("lies where a requirement stood when it is gone", () => {
    const now = `\n\n${swap("Receivers **MUST** ignore", "Receivers ignore")}`;
    expect(findingsOf(bookmarks, now)[0].line).toBe(
      now.split("\n").findIndex((line) => line.startsWith("Receivers")) + 1,
    );
  });

  it("lies on the lead-in when that is what changed", () => {
    const list = (keyword) => `The server ${keyword}:\n\n- store it\n- sign it\n`;
    expect(findingsOf(list("MUST"), list("MAY"))).toMatchObject([
      { line: 1, quotes: { old: "The server MUST:", new: "The server MAY:" } },
    ]);
  });

  it("stands once for a renamed method, whatever the levels under its heading", () => {
    expect(
      findingsOf(bookmarks, swap("### `bookmarks/create`", "### `bookmarks/add`")),
    ).toMatchObject([
      { severity: "error", message: expect.stringContaining("now about `bookmarks/add`") },
    ]);
  });

  it("has a digest of the change and not of its position or markup", () => {
    const digest = (now) => findingsOf(bookmarks, now)[0].change;
    expect(digest(`\n\n${weakened.replaceAll("**", "")}`)).toBe(digest(weakened));
    expect(digest(swap("**MUST** store", "**MAY** store"))).not.toBe(digest(weakened));
  });

  it("is the same with CRLF and a byte-order mark", () => {
    const windows = `\uFEFF${weakened.replaceAll("\n", "\r\n")}`;
    expect(findingsOf(bookmarks, windows)).toEqual(findingsOf(bookmarks, weakened));
  });
});

describe("in a table of errors without a keyword", () => {
  it("another number for the same error is one finding", () => {
    expect(findingsOf(bookmarks, swap("| `4101` ", "| `4102` "))).toMatchObject([
      { severity: "error", message: expect.stringContaining("`4101` became `4102`") },
    ]);
  });

  it.each([
    ["a new error", "| `4101` ", "| `4102` | Shelf full | No room. |\n| `4101` "],
    ["another name", "| Label taken ", "| Label in use "],
    ["another description", "has used that label", "already has such a label"],
  ])("%s is no error", (_name, find, replacement) => {
    expect(errorsOf(bookmarks, swap(find, replacement))).toEqual([]);
  });
});

it.each([
  ["the same label", "the same colour", '"label" became "colour"'],
  [
    "store the bookmark before",
    "store the access token before",
    '"bookmark" became "access token"',
  ],
  ["ignore settings that", "ignore passwords that", '"settings" became "passwords"'],
  ["before it answers", "before the session ends", '"it answers" became "session ends"'],
  ["call its method", "call any method", '"its" became "any"'],
  ["with each request", "with one request", '"each" became "one"'],
  [
    "ignore settings that",
    "ignore settings and notifications that",
    'it gained "and notifications"',
  ],
  ["can read a", "can read and write a", 'it gained "and write"'],
])("names the words that changed in %s", (find, now, how) => {
  expect(errorsOf(bookmarks, swap(find, now))).toMatchObject([
    { message: expect.stringContaining(how) },
  ]);
});

it("misses no member that a list in a sentence lost", () => {
  const spec = (events) => `A task that ${events} MUST NOT count.`;
  expect(errorsOf(spec("fails, is cancelled or expires"), spec("fails or expires"))).toHaveLength(
    1,
  );
});

describe("beside a comparison of the schemas, a generated table", () => {
  const spec = (...rows) =>
    `[//]: # "mcp-extension:begin fields A"\n\n| Field | Required | Description |\n| - | - | - |\n${rows.join("\n")}\n\n[//]: # "mcp-extension:end"\n`;
  const options = { schemaIsCompared: true };
  const old = spec("| `a` | No | Servers MUST trim it. |");

  it("does not repeat a change of its fields", () => {
    const now = spec("| `b` | Yes | It MUST be short. |");
    expect(errorsOf(old, now)).not.toEqual([]);
    expect(findingsOf(old, now, options)).toEqual([]);
  });

  it("still shows a MUST that a description lost", () => {
    expect(findingsOf(old, spec("| `a` | No | A label. |"), options)).toMatchObject([
      { rule: "requirement-removed", severity: "error" },
    ]);
  });
});

it("pairs each of thousands of alike requirements with its own successor", () => {
  const spec = (verb, code) =>
    Array.from(
      { length: 2000 },
      (_, n) => `A server MUST ${verb} method \`m${n}\` with \`${code(n)}\`.`,
    );
  const old = spec("answer", (n) => n);
  const now = spec("serve", (n) => (n === 700 ? -1 : n)).reverse();
  expect(
    errorsOf(old.join("\n\n"), now.join("\n\n")).map(({ also, ...rest }) => rest),
  ).toMatchObject([
    { message: expect.stringContaining('"answer" became "serve", here and in 1998 other places') },
    { quotes: { old: old[700], new: "A server MUST serve method `m700` with `-1`." } },
  ]);
});

it("reads any mix of keywords and markup, and finds it equal to itself", () => {
  const pieces =
    "MUST|MUST NOT|MAY|REQUIRED|if|not|and|the server|it|`a`|30|days|,|.|:|;|(|)|**|\n\n|\n- |\n  - |\n## ".split(
      "|",
    );
  const texts = fc
    .array(fc.constantFrom(...pieces, "\n\n| a | b |\n| - | - |\n|", "|"), { maxLength: 30 })
    .map((parts) => `It MAY rain.\n\n${parts.join(" ")}`);
  const holds = (old, now) => {
    expect(findingsOf(old, old)).toEqual([]);
    for (const { line } of findingsOf(old, now))
      expect(line).toBeLessThanOrEqual(now.split("\n").length);
  };
  fc.assert(fc.property(texts, texts, holds), { seed: 1, numRuns: 500 });
});
