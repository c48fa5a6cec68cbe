import { describe, expect, it } from "vitest";
import { compareEditions } from "../../../src/compare/editions.js";
import { diffSpecSources, diffSpecs } from "../../../src/compare/requirements/diff.js";
import { Extension } from "../../../src/extension/extension.js";

const RULE = "Peers MUST NOT keep a token.";
const BASE =
  "# Tags\n\n## Rules\n\nA server MUST answer each request for a tag within a minute.\n\n";
const errors = ({ findings }) => findings.filter(({ severity }) => severity === "error");
const errorsOf = (old, now) => errors(diffSpecs(BASE + old, BASE + now));
const files = (folder, texts) =>
  Object.entries(texts).map(([name, text]) => ({ name: `${folder}/${name}`, text }));
const inFolders = (old, now) => errors(diffSpecSources(files("old", old), files("new", now)));

describe("an informative section", () => {
  it.each(["Changelog", "Rationale", "Examples", "Notes (non-normative)"])(
    "called %s keeps no requirement alive",
    (title) => {
      const quoted = `## ${title}\n\n> ${RULE}`;
      for (const old of [RULE, `${RULE}\n\n${quoted}`]) {
        expect(errorsOf(old, quoted)).toMatchObject([{ rule: "requirement-removed" }]);
      }
    },
  );

  it.each([
    "This section is informative.",
    "> _Note: This section is non-normative._",
    "**This section is informative.**",
  ])("can say so in its text, which removes its requirements: %s", (marker) => {
    const section = (opening, rule = RULE) => `## Tokens\n\n${opening}\n\n${rule}`;
    expect(errorsOf(section(""), section(marker))).toMatchObject([{ rule: "requirement-removed" }]);
    expect(errorsOf(section(marker), section(""))).toMatchObject([{ rule: "requirement-added" }]);
    const { findings } = diffSpecs(section(marker), section(marker, "Peers MAY keep it."));
    expect(findings).toMatchObject([{ severity: "info" }]);
  });

  it("is none if its marker makes an exception", () => {
    const opening = "## Tokens\n\nThis section is informative, except for its last rule.";
    expect(errorsOf(`${opening}\n\n${RULE}`, opening)).toHaveLength(1);
  });

  it("binds nobody, until its sentence moves out of it", () => {
    const question = `## Open Questions\n\n${RULE}`;
    expect(errorsOf(question, "")).toEqual([]);
    expect(errorsOf("", question)).toEqual([]);
    expect(errorsOf(question, RULE)).toMatchObject([{ rule: "requirement-added" }]);
  });
});

describe("a copy of a file", () => {
  const whole = BASE + RULE;

  it.each(["a-old.md", "archive/tags.md"])("at %s keeps no requirement alive", (copy) => {
    for (const old of [{ "tags.md": whole }, { [copy]: whole, "tags.md": whole }]) {
      expect(inFolders(old, { [copy]: whole, "tags.md": BASE })).toMatchObject([
        { rule: "requirement-removed", file: "new/tags.md" },
      ]);
    }
  });

  it("hides no edit and no lost name", () => {
    const old = `${whole}\n\nA client calls \`tags/count\`.`;
    const now = BASE + RULE.replace("MUST", "SHOULD");
    const found = inFolders({ "tags.md": old }, { "a.md": old, "tags.md": now });
    expect(found.map(({ rule }) => rule).sort()).toEqual([
      "requirement-changed",
      "wire-name-removed",
    ]);
  });

  it("may come and go", () => {
    const [one, two] = [{ "tags.md": whole }, { "a.md": whole, "tags.md": whole }];
    expect([...inFolders(one, two), ...inFolders(two, one)]).toEqual([]);
  });

  it("is not what a split makes", () => {
    const now = { "tags.md": BASE, "tokens.md": `# Tags\n\n## Tokens\n\n${RULE}` };
    expect(inFolders({ "tags.md": whole }, now)).toEqual([]);
  });
});

describe("a heading is a condition", () => {
  const under = (titles, at, rule = RULE) =>
    titles.map((title, index) => `## ${title}\n\n${at.includes(index) ? rule : ""}`).join("\n\n");

  it.each([
    ["Revision 2026-07-28", "Revisions 2025-11-25 and 2025-06-18"],
    ["Client Behavior", "Servers"],
    ["Streamable HTTP", "stdio"],
    ["`tags/add`", "`tags/remove`"],
    ["Security", "Over stdio"],
    ["Client/Server", "Client"],
    ["Revision 2026-07-28", "Security"],
    ["Client\n\n### Tokens", "Server\n\n### Tokens"],
  ])("from %j to %j", (...titles) => {
    expect(errorsOf(under(titles, [0]), under(titles, [1]))).toMatchObject([
      { rule: "requirement-changed", message: expect.stringContaining(" instead of ") },
    ]);
  });

  it("also between the titles of two files", () => {
    const folder = (client, server) => ({
      "a.md": `# Client\n\nIt asks for tags.\n\n${client}`,
      "b.md": `# Server\n\nIt stores them.\n\n${server}`,
    });
    expect(inFolders(folder(RULE, ""), folder("", RULE))).toHaveLength(1);
  });

  it("so a rule that two sides had cannot leave one", () => {
    const titles = ["Client", "Server"];
    expect(errorsOf(under(titles, [0, 1]), under(titles, [1]))).toMatchObject([
      { rule: "requirement-removed", section: "Client" },
    ]);
    expect(errorsOf(under(titles, [1]), under(titles, [0, 1]))).toMatchObject([
      { rule: "requirement-added" },
    ]);
  });

  it.each([
    ["Client", "What Clients Do", RULE],
    ["Security", "Server Rules", "A server MUST log it."],
    ["Security", "HTTP", "Over HTTP, peers MUST use TLS."],
    ["Security", "Using `server/discover`", RULE],
    ["Revision 2026-07-28", "Revisions 2026-07-28 and 2027-01-01", RULE],
  ])("that stays the same from %j to %j", (from, to, rule) => {
    expect(errorsOf(under([from], [0], rule), under([to], [0], rule))).toEqual([]);
  });
});

describe("a name in a code span", () => {
  const using = (name) => `To narrow it, send \`tools/list\` with \`${name}\` set to a shelf.`;

  it.each(["shelfFilter", "params.shelfFilter", "com.example/shelf"])(
    "such as %s may not vanish",
    (name) => {
      expect(errorsOf(using(name), "")).toMatchObject([{ rule: "wire-name-removed" }]);
    },
  );

  it.each(["shelf", "docs/tags.md", "text/plain", "tools/call"])("such as %s may", (name) => {
    expect(errorsOf(using(name), "")).toEqual([]);
  });

  it("may not vanish from a section that speaks of no message either", () => {
    expect(errorsOf("A page can send `shelfHint`.", "")).toHaveLength(1);
  });

  it("may be put right if it was a method of MCP with its parts in the wrong order", () => {
    const sending = (name) => `A server can send \`${name}\`.`;
    const right = sending("notifications/tools/list_changed");
    expect(errorsOf(sending("tools/notifications/list_changed"), right)).toEqual([]);
    expect(errorsOf(sending("tools/list_changed"), right)).toHaveLength(1);
    expect(errorsOf("## `tools/notifications/list_changed`", right)).toHaveLength(1);
  });

  it("may not vanish from a description, unless the spec has it", async () => {
    const edition = (key, text = "") =>
      new Extension(
        {
          spec: [{ name: "a.md", text: BASE + text }],
          schema: {
            name: "a.json",
            text: JSON.stringify({
              $defs: { T: { type: "object", description: `It goes under \`${key}\`.` } },
            }),
          },
        },
        { identifier: "com.example/tags" },
      );
    const errorsIn = async (now) =>
      errors(await compareEditions(edition("com.example/trace"), now));
    expect(await errorsIn(edition("com.example/traces"))).toMatchObject([
      { rule: "description-changed" },
    ]);
    expect(await errorsIn(edition("_meta", "Its key is `com.example/trace`."))).toEqual([]);
  });

  it("may move to a description in the schema", async () => {
    const edition = (text, description) =>
      new Extension(
        {
          spec: [{ name: "a.md", text: BASE + text }],
          schema: { name: "a.json", text: JSON.stringify({ $defs: { T: { description } } }) },
        },
        { identifier: "com.example/tags" },
      );
    const errorsWith = async (description) =>
      errors(await compareEditions(edition(using("shelfFilter")), edition("", description)));
    expect(await errorsWith(`A tag.\nshelfFilter narrows it.`)).toEqual([]);
    expect(await errorsWith("A tag.")).toHaveLength(1);
  });
});

it.each([
  ["Peers MUST keep a token.", "SHOULD became MUST."],
  [
    "Peers SHALL keep a token for a day or until the user leaves.",
    "SHOULD became SHALL, and other words differ.",
  ],
  ["Peers SHOULD NOT keep a token.", "SHOULD became SHOULD NOT."],
])("names the change of level in: %s", (now, how) => {
  const tail = " in the store that belongs to the caller of the request.";
  const [before, after] = ["Peers SHOULD keep a token.", now].map((text) =>
    text.replace(/\.$/, tail),
  );
  expect(diffSpecs(before, after).findings).toMatchObject([
    { message: `A SHOULD requirement changed: ${how}` },
  ]);
});

it("fails when a cell says that something is required in other cases", () => {
  const table = (cases) => `| Header | Required When |\n| - | - |\n| \`Shelf\` | ${cases} |`;
  expect(errorsOf(table("It is signed"), table("It is signed or long"))).toMatchObject([
    { message: expect.stringContaining("cases in which something is required") },
  ]);
});
