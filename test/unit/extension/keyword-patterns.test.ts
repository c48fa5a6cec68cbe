import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";

describe("the reader of prose", () => {
  const WORD = "(?:MUST|SHALL|SHOULD|MAY|REQUIRED|RECOMMENDED|OPTIONAL)";
  const READS_KEYWORDS = [
    // One of several alternatives, in a pattern or in a part of one.
    new RegExp(String.raw`(?:[(:|/]|\\b)${WORD}\||\|${WORD}\b(?! \|)`),
    /\b(?:must|shall|should)\|(?:must|shall|should|may)\b/,
    // A pattern of its own.
    new RegExp(String.raw`(?:\\b|\(\?:|[\s(!]/\^?)${WORD}\b`),
    // A comparison with a plain string. Ask a keyword for its `term` or `level` instead.
    new RegExp(
      String.raw`(?:(?<!term) [!=]== |\.(?:includes|startsWith|endsWith|indexOf)\()"${WORD}\b`,
    ),
  ];
  const readsKeywords = (line) => READS_KEYWORDS.some((pattern) => pattern.test(line));

  it.each([
    String.raw`const KEYWORD = /\b(?:MUST|SHALL)\b/;`,
    "if (/MUST/.test(text)) return;",
    "const ANY = /must|shall/i;",
    String.raw`new RegExp("\\bSHOULD NOT");`,
    'text.includes("MUST")',
    'word === "SHALL"',
  ])("would notice %s", (line) => {
    expect(readsKeywords(line)).toBe(true);
  });

  it("is the only code that looks for keywords", () => {
    const source = new URL("../../../src/", import.meta.url);
    const offenders = readdirSync(source, { recursive: true })
      .map((path) => path.replaceAll("\\", "/"))
      .filter((path) => path.endsWith(".ts") && !/^extension\/prose\/.*keywords\.ts$/.test(path))
      // A migration has to read as the release did whose data it converts.
      .filter((path) => !path.startsWith("migrations/"))
      .flatMap((path) =>
        readFileSync(new URL(path, source), "utf8")
          .split("\n")
          .filter(readsKeywords)
          .map((line) => `${path}: ${line.trim()}`),
      );
    expect(offenders).toEqual([]);
  });
});
