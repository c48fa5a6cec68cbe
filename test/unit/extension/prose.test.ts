import { describe, expect, it } from "vitest";
import { findKeywords, keywordsIn } from "../../../src/extension/prose/keywords.js";
import { isDiscussion, isNormative } from "../../../src/extension/prose/sections.js";
import { around, sentencesIn, splitPlainText } from "../../../src/extension/prose/sentences.js";
import { Pairing } from "../../../src/extension/requirements/pairing.js";
import { SpecFile } from "../../../src/extension/spec.js";
import { lintSpec } from "../../../src/lint/lint-spec.js";

const specOf = (text) => new SpecFile({ name: "spec.md", text });
const blockOf = (text) => specOf(text).document.prose[0];

describe("keywords", () => {
  it.each([
    ["MUST", "must", false],
    ["MUST NOT", "must", true],
    ["SHALL", "must", false],
    ["SHALL NOT", "must", true],
    ["REQUIRED", "must", false],
    ["SHOULD", "should", false],
    ["SHOULD NOT", "should", true],
    ["RECOMMENDED", "should", false],
    ["NOT RECOMMENDED", "should", true],
    ["MAY", "may", false],
    ["OPTIONAL", "may", false],
  ])("reads %s, also across a line break", (term, level, negated) => {
    expect(findKeywords(`It ${term.replace(" ", "\n")} be so.`)).toMatchObject([
      { term, level, negated, mentioned: false },
    ]);
  });

  it("tells those that are used from those that are mentioned", () => {
    const block = blockOf(
      'The word "SHALL", the levels MUST, SHOULD and MAY, `MUST` and A_REQUIRED_B. It is NOT RECOMMENDED.',
    );
    expect(keywordsIn(block).filter((keyword) => !keyword.mentioned)).toMatchObject([
      { term: "NOT RECOMMENDED", level: "should", negated: true },
    ]);
    expect(keywordsIn(block)).toHaveLength(5);
  });

  it("takes a bold line for a heading, unless it has one", () => {
    const { document, requirements } = specOf("**Caching**\n\n**Servers MUST retry**\n");
    expect(document.sections.map(({ title }) => title)).toEqual(["", "Caching"]);
    expect(requirements).toMatchObject([{ text: "Servers MUST retry", section: "Caching" }]);
  });
});

describe("sentences", () => {
  it.each([
    [["Send `a. b` first.", "Then wait."]],
    [["Use a unit, e.g. seconds, vs. none.", "Or don't!"]],
    [['It says "stop."', "(It may not.)", "Why?"]],
    [["Tools, prompts etc. are listed, and so on, etc.", "Each has a name."]],
  ])("cuts %j", (sentences) => {
    expect(sentencesIn(blockOf(sentences.join(" "))).map(({ text }) => text)).toEqual(
      sentences.map((each) => each.replaceAll("`", "")),
    );
  });

  it("gives a name the sentence that its requirement has", () => {
    const spec = specOf("It waits. A server MUST send `a. b`, cf. the table, with `key`. It ends.");
    const [block] = spec.document.prose;
    const { before, after } = around(block, block.codeSpans[1]);
    expect(`${before}key${after}`).toBe(spec.requirements[0].text.replaceAll("`", ""));
  });

  it("cuts plain text at its paragraphs and items too, but not before a small letter", () => {
    expect(splitPlainText("One. Calls obj. run\nonce.\n\ntwo\n- three\n- four")).toEqual([
      "One.",
      "Calls obj. run\nonce.",
      "two",
      "- three",
      "- four",
    ]);
  });
});

describe("sections", () => {
  const RULE = "Servers must wait.";
  it.each([
    ["Limits", true, false],
    ["`jobs/migrate`", true, false],
    ["Data migration", true, false],
    ["Future tasks", true, false],
    ["Cursor references", true, false],
    ["Changes from clients", true, false],
    ["Handling non-normative fields", true, false],
    ["4. Examples", false, false],
    ["Example 2: Paging", false, false],
    ["Changes since 2026-01-15", false, true],
    ["Migrating from revision 2", false, true],
    ["Caching (non-normative)", false, false],
    ["Rationale", false, true],
    ["Migrating from `com.example/tags`", false, true],
  ])(
    "gives what lies under %s one role for the gate and for lint",
    async (title, binds, discusses) => {
      const text = `# Tags\n\nA server MUST tag.\n\n## ${title}\n\n### Details\n\n${RULE}\n`;
      const { document, statements } = specOf(text);
      const section = document.sections.at(-1);
      expect([isNormative(section), isDiscussion(section)]).toEqual([binds, discusses]);
      expect(statements.some((each) => each.text === RULE)).toBe(binds);
      const { findings } = await lintSpec(text);
      expect(findings.some(({ rule }) => rule === "keyword-lowercase")).toBe(binds);
    },
  );

  it.each(["Overview", "2. Summary", "Appendix A: Limits", "Implementation Notes"])(
    "guards what lies under %s, where lint allows everyday words",
    async (title) => {
      const text = `# Tags\n\nA server **MUST** tag.\n\n## ${title}\n\nServers **must** wait.\n`;
      expect(specOf(text).statements.map((each) => each.text)).toContain(RULE);
      const { findings } = await lintSpec(text);
      expect(findings.map(({ rule }) => rule)).not.toContain("keyword-lowercase");
    },
  );
});

describe("rows of a checks file", () => {
  const [FIRST, LAST] = ["A server MUST answer `tags/list`.", "A client MUST NOT cache tags."];
  const successorOf = (old, ...now) => {
    const rows = [FIRST, old, LAST].map((text, at) => ({ text, line: 2 * at + 1 }));
    const pairing = new Pairing(rows, specOf([FIRST, ...now, LAST].join("\n\n")).requirements);
    pairing.pairReworded();
    return pairing.pairs.get(rows[1])?.text;
  };

  it("follow a requirement that is reworded", () => {
    const reworded = "A server SHOULD delete an unused tag after one day.";
    expect(
      successorOf(
        "A server MUST delete an unused tag after an hour.",
        "A client MUST sign requests.",
        reworded,
      ),
    ).toBe(reworded);
  });

  it("do not pass to another requirement that shares a name with theirs", () => {
    expect(
      successorOf(
        "Servers MUST include the `ttl` in `tags/get` responses.",
        "A client MUST sign requests.",
        "Before a tag expires, a client SHOULD poll `tags/get` for a fresh `ttl` value.",
      ),
    ).toBeUndefined();
  });
});
