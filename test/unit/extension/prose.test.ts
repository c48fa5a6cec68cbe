import { expect, it } from "vitest";
import { keywordsIn } from "../../../src/extension/prose/keywords.js";
import { parseDocument } from "../../../src/markdown/parse.js";

it("tells keywords that are used from those that are mentioned", () => {
  const [block] = parseDocument(
    'The word "SHALL", the levels MUST, SHOULD and MAY, `MUST` and A_REQUIRED_B. It is NOT RECOMMENDED.',
  ).prose;
  expect(keywordsIn(block).filter((keyword) => !keyword.mentioned)).toMatchObject([
    { term: "NOT RECOMMENDED", level: "should", negated: true },
  ]);
  expect(keywordsIn(block)).toHaveLength(5);
});
