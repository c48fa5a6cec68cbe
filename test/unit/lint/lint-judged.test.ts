import { describe, expect, it } from "vitest";
import { lintSpec } from "../../../src/lint/lint-spec.js";
import { add, addError, edit, fence, sep } from "./bookmarks.js";

const findingsOf = async (text) => (await lintSpec(text)).findings;
const rulesOf = async (text) =>
  (await findingsOf(text)).map(({ rule, severity }) => `${severity} ${rule}`);
const coreSep = edit(sep, "Extensions Track", "Standards Track").replace(
  /- \*\*Extension Id.*\n/,
  "",
);
const inSep = (text, base = sep) => edit(base, "## Rationale", `${text}\n\n## Rationale`);

describe("an error of the document's own, with a number that MCP once had,", () => {
  it.each([
    add("For a full shelf, it SHOULD answer `-32003`; for a denied capability, `4002`."),
    add("It MUST send `-32003` for a full shelf, and for a missing capability `-32021`."),
    addError("| `-32003` | Shelf locked | The caller lacks the capability to write. |"),
    addError("| `-32003` | Shelf locked | It has a missing capability. |"),
    addError("| `-32002` | Resource locked | Another caller has it. |"),
  ])("is not told to take MCP's number (%#)", async (text) => {
    const findings = await findingsOf(text);
    expect(findings).toMatchObject([{ rule: "error-code-range", severity: "error" }]);
    expect(findings[0].hint).not.toMatch(/-32021|-32602/);
  });

  it("is kept apart from MCP's error with that number", async () => {
    const text = add(
      "It MUST send `-32001` (Header mismatch).\n\nA full shelf MUST give `-32001`.",
    );
    expect(await rulesOf(text)).toEqual(["error error-code-stale", "error error-code-range"]);
  });
});

it("finds a stale code by its name, beside another code", async () => {
  const text = add("It MUST send `-32003` (Missing required client capability), or else `4101`.");
  expect(await rulesOf(text)).toEqual(["error error-code-stale"]);
});

describe("a section number that the document lacks", () => {
  const numbered = (text) => `### 1.1 Rows\n\n${text}`;
  const CONTENTS = "| Section | File |\n| --- | --- |\n| §2 Shelves | [Shelves](shelves.md) |";

  it("is right if a table gives its chapter to another file", async () => {
    expect(await rulesOf(add(numbered(`${CONTENTS}\n\nSee §2 and §2.4.`)))).toEqual([]);
    expect(await rulesOf(add(numbered(`${CONTENTS}\n\nSee §3.`)))).toEqual(["info dead-reference"]);
  });

  it.each(["This amends SPEC.md.", "CORE §3 has the rest."])("is info after %j", async (text) => {
    expect(await rulesOf(add(numbered(`${text}\n\nSee §6.5.`)))).toEqual(["info dead-reference"]);
  });

  it.each([
    add(numbered("RFC 9110 §3 and https://example.com/README.md have more.\n\nSee §6.5.")),
    inSep(numbered("This amends SPEC.md.\n\nSee §6.5.")),
  ])("is a warning where the document stands alone (%#)", async (text) => {
    expect(await rulesOf(text)).toEqual(["warning dead-reference"]);
  });
});

it("asks no requirement or fallback of a SEP whose spec is kept elsewhere", async () => {
  const linking = sep.replace(
    /## Specification\n\n.*/,
    "## Full Specification\n\nIt is kept at URL.",
  );
  expect(await rulesOf(edit(linking, "URL", "https://example.com/spec"))).toEqual([]);
  expect(await rulesOf(linking)).toEqual([
    "warning requirements-missing",
    "warning fallback-missing",
  ]);
});

it("only notes what a document without an identifier may leave to another", async () => {
  expect(await rulesOf("# Rows\n\nAs in BCP 14, a server MUST count rows.")).toEqual([
    "warning identifier-missing",
    "info fallback-missing",
    "warning security-missing",
    "info compatibility-missing",
  ]);
});

it("only notes what a SEP for the core protocol may mean to change", async () => {
  const request = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: {
      name: "count",
      _meta: {
        "io.modelcontextprotocol/protocolVersion": "2099-01-01",
        "io.modelcontextprotocol/clientCapabilities": {},
      },
    },
  };
  const result = { jsonrpc: "2.0", id: 1, result: { resultType: "complete" } };
  const examples = [request, result].map((each) => fence(JSON.stringify(each))).join("\n\n");
  const rules = ["revision-unknown", "example-invalid"];
  expect(await rulesOf(inSep(examples, coreSep))).toEqual(rules.map((rule) => `info ${rule}`));
  expect(await rulesOf(inSep(examples))).toEqual(rules.map((rule) => `warning ${rule}`));
});

it("takes a bold `may` for emphasis, and a bold `must` for a keyword", async () => {
  expect(await rulesOf(add("It lists what it **may** do."))).toEqual(["info keyword-lowercase"]);
  expect(await rulesOf(add("It **must** wait."))).toEqual(["warning keyword-lowercase"]);
  expect(await rulesOf(add("It is **recommended** here."))).toEqual(["warning keyword-lowercase"]);
});

it("does not put a SEP without an identifier on the Extensions Track", async () => {
  const { findings } = await lintSpec(coreSep.replace(/- \*\*Type.*\n/, ""));
  expect(findings).toMatchObject([
    { rule: "sep-header", hint: expect.stringContaining("Standards Track") },
  ]);
});

it.each([
  ["ledger_getBlock", "info"],
  ["ping", "error"],
  ["bookmarks/create", "error"],
])("reports params by position in a call of %s as %s", async (method, severity) => {
  const call = JSON.stringify({ jsonrpc: "2.0", id: 9, method, params: ["latest"] });
  const rules = await rulesOf(add(fence(call)));
  expect(rules.filter((rule) => rule.endsWith("jsonrpc-shape"))).toEqual([
    `${severity} jsonrpc-shape`,
  ]);
});
