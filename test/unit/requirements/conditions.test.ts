import { describe, expect, it } from "vitest";
import { diffSpecs } from "../../../src/compare/requirements/diff.js";

const OLD = "# Tags\n\n## `tags/add`\n\nIt takes a `colour`. A server MUST store it.\n\n";
const under = (heading, text) => diffSpecs(OLD, `${OLD}## ${heading}\n\n${text}`).findings;
const severities = (findings) =>
  findings.flatMap(({ rule, severity }) => (rule === "requirement-added" ? severity : []));
const judge = (text) => severities(under("`tags/count`", text));

describe("a new MUST in a new method's section", () => {
  it.each([
    "When a client calls `tags/count`, the server MUST leave hidden tags out.",
    "If it receives this request, a server MUST leave hidden tags out.",
    "A server that implements `tags/count` MUST answer with a number or an error.",
    "Servers that offer this method MUST NOT cache it.",
    "Over HTTP, a client that sends this request MUST sign it.",
    "A server MUST leave hidden tags out when it answers `tags/count`.",
    "When it answers this request, if no tag exists, a server MUST give 0.",
    "When it answers `tags/count`, a server MUST count, and MUST NOT list.",
    "A server that offers `tags/count`:\n\n- MUST count\n- MUST NOT list",
    "When it answers `tags/count`, a server MUST:\n\n- count\n- log",
    "| Field | Required |\n| - | - |\n| `shelf` | Yes |",
  ])("passes with its condition: %j", (text) => {
    expect(judge(text)).toEqual(["info"]);
  });

  it.each([
    ...["implement", "serve", "handle", "honour"].map(
      (verb) => `Servers MUST ${verb} \`tags/count\`.`,
    ),
    "Every server MUST offer this method.",
    "Note that `tags/count` MUST be there.",
    "A server MUST count each tag once.",
    "The result MUST be a number.",
    "When it starts, a server MUST announce `tags/count`.",
    "A server that lacks `tags/count` MUST refuse tags.",
    "If a client doesn't call `tags/count`, the server MUST drop its tags.",
    "When it answers `tags/add` or `tags/count`, a server MUST log it.",
    "Even if it offers `tags/count`, a server MUST log each tag.",
    "Like a server that offers `tags/count`, a proxy MUST log.",
    "A client MUST call `tags/add` only if it has called `tags/count`.",
    "A server MUST sign each result and log it when it offers `tags/count`.",
    "When it stores a tag (see `tags/count`), a server MUST log it.",
  ])("fails without one: %j", (text) => {
    expect(judge(text)).toEqual(["error"]);
  });

  it("is one error for the section, with the condition to add", () => {
    const text = "It MUST be quick.\n\nA server MUST count.\n\n### Result\n\nIt MUST be a number.";
    expect(
      under("`tags/count`", text).filter(({ severity }) => severity === "error"),
    ).toMatchObject([
      {
        message: expect.stringContaining("and 2 more"),
        hint: expect.stringContaining('each sentence: "When a peer uses `tags/count`, …"'),
      },
    ]);
  });
});

it('takes "this method" for a new one only in its section', () => {
  const text = "A server that offers this method MUST log it.";
  expect(severities(diffSpecs(OLD, `${OLD}${text}\n\n## \`tags/count\``).findings)).toEqual([
    "error",
  ]);
});

it("knows a new official extension by the words of its heading", () => {
  const heading = "Slow Calls (`io.modelcontextprotocol/tasks`)";
  const verdict = (text) => severities(under(heading, text));
  expect(verdict("When a slow call ends, a server MUST log it.")).toEqual(["info"]);
  expect(verdict("When a call ends, a server MUST log it.")).toEqual(["error"]);
});

it("passes what an earlier `add` wrote, word for word", () => {
  const text =
    "As an exception, a server MUST answer `tags/count` whether or not the client has declared the extension.";
  expect(judge(text)).toEqual(["info"]);
  expect(judge(text.replace("answer", "offer"))).toEqual(["error"]);
});
