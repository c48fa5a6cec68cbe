import { describe, expect, it } from "vitest";
import { diffSpecSources, diffSpecs } from "../../../src/compare/requirements/diff.js";

const spec = (text) => `# Tags\n\n## Rules\n\nA server MUST answer.\n\n${text}\n`;
const said = ({ findings }) => findings.map(({ severity, message }) => `${severity}: ${message}`);
const edited = (text, find, replacement) => diffSpecs(text, text.replace(find, replacement));

const HEADING = "warning: A heading changed.";
const TEXT = "warning: Text without a keyword changed.";
const LINK = "warning: A link leads somewhere else.";
const METADATA = "info: What the document says about itself changed.";

describe("text that is no statement", () => {
  it.each([
    ["a heading", spec("## Soft limits\n\n### Size\n\nTags are short."), "Soft", "Hard", HEADING],
    ["an empty section's heading", spec("## Soft limits"), "Soft", "Hard", HEADING],
    ["a label", spec("**Reading:** A client MUST wait."), "Reading", "Writing", TEXT],
    ["a column", spec("| Tag | Least |\n| - | - |\n| red | 3 |"), "Least", "Most", TEXT],
    [
      "a component's flag",
      spec('<Field name="id" required>\n  A tag.\n</Field>'),
      " required",
      "",
      TEXT,
    ],
    ["a box's title", spec("::: warning Short tags\nMind them.\n:::"), "Short", "Long", TEXT],
    ["a link's title", spec('See [this](a.md "Short tags").'), "Short", "Long", TEXT],
    ["an import", spec('import Rules from "./short.mdx"'), "short", "long", TEXT],
    ["a placeholder", spec("TODO(author): Tags last 3 days."), "3", "9", TEXT],
    ["an exponent", spec("It MUST be 2<sup>10</sup>."), /<.?sup>/g, "", TEXT],
    ["a hidden block", spec("<div>\n\nIt MUST end.\n\n</div>"), "<div", "<div hidden", TEXT],
    ["a struck block", spec("It MUST end."), /It.*/, "<del>\n\n$&\n\n</del>", TEXT],
    [
      "a copy that goes",
      spec("## Requests\n\nAn id MUST be set.\n\n## Responses\n\nMind. An id MUST be set."),
      " An id MUST be set.",
      "",
      "info: Text that the spec also has elsewhere was removed here.",
    ],
    [
      "a copy that comes",
      spec("## Responses\n\nMind."),
      "Mind.",
      "Mind. A server MUST answer.",
      "info: Text that the spec also has elsewhere was added here.",
    ],
    ["a link", spec("Tags MUST match [this](https://example.com/1)."), "/1", "/2", LINK],
    ["a link's definition", spec("See [this].\n\n[this]: a.md"), "a.md", "b.md", LINK],
    ["a header line", "# Tags\n\nStatus: Draft\nLifetime: short\n", "short", "long", TEXT],
    ["the status", "# Tags\n\nStatus: Draft\nLifetime: short\n", "Draft", "Final", METADATA],
    ["the title", spec(""), "Tags", "Labels", METADATA],
  ])("has one verdict: %s", (_name, text, find, replacement, verdict) => {
    expect(said(edited(text, find, replacement))).toEqual([verdict]);
  });

  it("quotes a heading before and after", () => {
    expect(
      edited(spec("## Soft limits\n\nTags are short."), "Soft", "Hard").findings,
    ).toMatchObject([
      { line: 7, section: "Hard limits", quotes: { old: "Soft limits", new: "Hard limits" } },
    ]);
  });

  it.each([
    ["a section's number", spec("## 2. Limits\n\nTags are short."), "2.", "3."],
    ["a new link", spec("Tags are short."), "short", "[short](short.md)"],
    ["a comment", spec("<!-- Ask first. -->"), "first", "later"],
    ["an informative line break", spec("## Rationale\n\nTags are short."), " short", "\n_short_"],
  ])("has no finding for %s", (_name, text, find, replacement) => {
    expect(said(edited(text, find, replacement))).toEqual([]);
  });

  it.each([
    ["a section", "## Limits\n\n### Size\n\nA tag MUST be short."],
    ["a labelled rule", "**Size:** A tag MUST be short."],
  ])("goes with %s that is removed", (_name, text) => {
    expect(diffSpecs(spec(text), spec("")).findings).toMatchObject([
      { rule: "requirement-removed" },
    ]);
  });
});

describe("the role of a section", () => {
  const under = (title, days) =>
    spec(`## ${title}\n\nIt lasts ${days} days.\n\n### More\n\nOr ${days}.`);

  it("makes all edits of an informative one a single info, without quotes", () => {
    const { findings } = diffSpecs(under("Rationale", 3), under("Rationale", 9));
    expect(findings).toMatchObject([{ severity: "info", section: "Rationale" }]);
    expect(findings[0]).not.toHaveProperty("quotes");
  });

  it.each(["Data migration", "Future tasks", "Example servers"])("is normative for %s", (title) => {
    expect(diffSpecs(under(title, 3), under(title, 9)).findings[0].severity).toBe("error");
  });

  it("cannot become informative without a warning", () => {
    const { findings } = diffSpecs(under("Limits", 3), under("Limits (informative)", 3));
    expect(findings.map(({ severity }) => severity)).toContain("warning");
  });
});

describe("in a project", () => {
  const edition = (version, href, name = `specification/${version}/tags.md`) => [
    { name, text: `# Tags\n\n- Revision: ${version}\n\nSee the [schema](${href}).\n` },
  ];
  const judge = (old, now, name?) =>
    said(
      diffSpecSources(edition("2026-01-15", old), edition("draft", now, name), {
        schemaIsCompared: true,
      }),
    );

  it.each([
    ["../../schema/2026-01-15/schema.json", "../../schema/draft/schema.json"],
    ["/schema/2026-01-15/schema.json#a", "/schema/draft/schema.json#a"],
    ["../2026-01-15/a.md", "../2026-01-15/a.md"],
    ["../draft/a.md", "a.md"],
    ["../../docs/a.md", "a.md", "docs/tags.md"],
  ])("takes the %s that `release` writes for %s", (...links) => {
    expect(judge(...links)).toEqual([]);
  });

  it.each([
    ["strict/a.md", "loose/a.md"],
    ["../../a.md", "a.md"],
    ["../2025-03-01/a.md", "../draft/a.md"],
    ["https://example.com/2026-01-15/a.md", "https://example.com/draft/a.md"],
  ])("reports a link to %s that now leads to %s", (...links) => {
    expect(judge(...links)).toEqual([LINK]);
  });
});

it("reports two links that swap their targets", () => {
  const links = (a, b) => spec(`Tags match [one](${a}.md), and labels [two](${b}.md).`);
  expect(said(diffSpecs(links("a", "b"), links("b", "a")))).toEqual([LINK]);
});

describe("text that keeps its words", () => {
  it.each([
    ["A server MUST drop tags, which are old.", "tags,", "tags"],
    ["A server MUST send a tag.", "a tag", "the tags"],
    ["The server:\n\n- MUST wait", "The", "A"],
    ["Tags are short.", "are short", "are (short)"],
    ["## Soft limit", "limit", "Limits"],
  ])("is listed when its form changes: %j", (text, find, replacement) => {
    expect(said(edited(spec(text), find, replacement))).toEqual([
      "info: Only punctuation, letter case, an article or a plural changed.",
    ]);
  });

  it.each([
    ["Storage", "Limits", "info"],
    ["Storage", "`tags/add`", "warning"],
    ["`tags/add`", "Storage", "warning"],
  ])("is listed when it moves from %s to %s", (from, to, severity) => {
    for (const text of ["A peer MUST log it.", "It is logged."]) {
      const sections = (a, b) => spec(`## ${from}\n\n${a}\n\n## ${to}\n\n${b}`);
      expect(said(diffSpecs(sections(text, ""), sections("", text)))).toEqual([
        `${severity}: Text moved here from "${from.replaceAll("`", "")}".`,
      ]);
    }
  });

  it("moves with a heading that takes another level", () => {
    const text = spec("## `tags/add`\n\n### Errors\n\nA peer MUST log it.");
    expect(edited(text, "### E", "## E").findings).toMatchObject([{ severity: "warning" }]);
  });

  it.each([
    ["-", "info"],
    ["1.", "warning"],
  ])("is listed when it changes places in a list of %s", (mark, severity) => {
    const list = (...items) => spec(items.map((item) => `${mark} ${item}`).join("\n"));
    expect(said(diffSpecs(list("Lock it.", "Write."), list("Write.", "Lock it.")))).toEqual([
      `${severity}: The order of the text changed.`,
    ]);
  });
});

describe("a number that the text cites", () => {
  it("of a section", () => {
    const text = (cited) => spec(`It MUST follow Section ${cited}.\n\n## 2. Limits\n\n## 5. Names`);
    expect(said(edited(text(2), "2. L", "3. L"))).toEqual([
      "warning: This text cites section 2, and what had that number now has 3.",
    ]);
    expect(said(edited(text(5), "2. L", "3. L"))).toEqual([]);
  });

  it("may follow its section", () => {
    const text = spec("It MUST follow Section 2.\n\n## 2. Limits\n\n## 5. Names");
    expect(diffSpecs(text, text.replaceAll("2", "3")).findings).toMatchObject([
      { severity: "info" },
    ]);
    expect(edited(text, "2", "5").findings).toMatchObject([{ severity: "error" }]);
  });

  it("of an item", () => {
    const text = spec("1. Lock it.\n2. Write.\n\nOn failure, repeat steps 2 and 3.");
    const shifted = "warning: This text cites item 2, and what had that number now has 3.";
    expect(said(edited(text, "1. Lock", "2. Lock"))).toEqual([shifted]);
    expect(said(edited(text, "2. Write", "1. Read.\n1. Write"))).toContain(shifted);
    expect(said(edited(text, "2. Write", "1. Write"))).toEqual([]);
  });
});

it("compares a spec without keywords like any other", () => {
  expect(said(edited("Tags must be short.\n", "short", "long"))).toEqual([TEXT]);
  expect(said(edited("Tags must be short.\n", "short", "**short**"))).toEqual([]);
});
