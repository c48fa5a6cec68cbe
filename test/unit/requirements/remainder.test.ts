import { describe, expect, it } from "vitest";
import { diffSpecs } from "../../../src/compare/requirements/diff.js";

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
    ["a placeholder", spec("TODO(author): Tags last 3 days."), "3", "9", TEXT],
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

it("in a project, takes the date that `release` writes for no change", () => {
  const edition = (version, site = "") =>
    `# Tags\n\n- Revision: ${version}\n\nSee the [schema](${site}/schema/${version}/schema.json).\n`;
  const inProject = (site?) =>
    said(
      diffSpecs(edition("2026-01-15", site), edition("draft", site), { schemaIsCompared: true }),
    );
  expect(inProject()).toEqual([]);
  expect(inProject("https://example.com")).toEqual([LINK]);
});

it("compares a spec without keywords like any other", () => {
  expect(said(edited("Tags must be short.\n", "short", "long"))).toEqual([TEXT]);
  expect(said(edited("Tags must be short.\n", "short", "**short**"))).toEqual([]);
});
