import { describe, expect, it } from "vitest";
import { SpecFile } from "../../../src/extension/spec.js";
import { lintSpec } from "../../../src/lint/lint-spec.js";
import { NEWEST_REVISION } from "../../../src/mcp/revisions/index.js";
import { addJson, bookmarks, fence } from "./bookmarks.js";

const UNKNOWN = "2099-01-01";
const READ_AS = `${UNKNOWN} (read as ${NEWEST_REVISION.date})`;

const claimsOf = (text) =>
  new SpecFile({ name: "", text: `# Tags\n\n${text}\n` }).claims.map(({ date }) => date);

async function findingsOf(text, rule) {
  const { findings } = await lintSpec(text);
  return findings.filter((finding) => finding.rule === rule);
}

const messagesOf = async (text, rule) =>
  (await findingsOf(text, rule)).map(({ message }) => message);
const claiming = (dates, text) => `# Tags\n\n- **Protocol revisions**: ${dates}\n\n${text}\n`;
const request = (version) =>
  `{ "jsonrpc": "2.0", "id": 9, "method": "tools/list", "params": { "_meta": { "io.modelcontextprotocol/protocolVersion": "${version}", "io.modelcontextprotocol/clientCapabilities": {} } } }`;
const initialize = (version) =>
  `{ "jsonrpc": "2.0", "id": 9, "method": "initialize", "params": { "protocolVersion": "${version}", "capabilities": {}, "clientInfo": { "name": "a", "version": "1" } } }`;

describe("a date that is no known revision", () => {
  it.each([
    [`- **Protocol revisions**: \`2025-11-25\`, \`${UNKNOWN}\``, [UNKNOWN, "2025-11-25"]],
    [`- **MCP version**: 2026-07-28 (primary) and ${UNKNOWN}`, [UNKNOWN, "2026-07-28"]],
    [`- **Requires**: MCP >= ${UNKNOWN}`, [UNKNOWN]],
    [`| | |\n| - | - |\n| Core version | ${UNKNOWN} |`, [UNKNOWN]],
    [`This extension targets protocol revision ${UNKNOWN}.`, [UNKNOWN]],
    [`This extension supports MCP 2026-07-28 and ${UNKNOWN}.`, [UNKNOWN, "2026-07-28"]],
  ])("is a claim in: %s", (text, dates) => {
    expect(claimsOf(text)).toEqual(dates);
  });

  it.each([
    [`- **Revision**: ${UNKNOWN}`, []],
    [`- **Extension revision**: ${UNKNOWN}`, []],
    [`- **Extension protocol version**: ${UNKNOWN}`, []],
    [`- **MCP Apps version**: ${UNKNOWN}`, []],
    [`- **Protocol revisions**: 2026-07-28 (checked on ${UNKNOWN})`, ["2026-07-28"]],
    [`This extension builds on its release of ${UNKNOWN}.`, []],
    [`This extension does not yet support MCP ${UNKNOWN}.`, []],
  ])("is none in: %s", (text, dates) => {
    expect(claimsOf(text)).toEqual(dates);
  });
});

it("does not take a release on the day of a revision for a claim", () => {
  const header = "- **Revision**: 2026-07-28\n- **Protocol revisions**: 2025-11-25";
  expect(claimsOf(header)).toEqual(["2025-11-25"]);
});

describe("an unknown revision", () => {
  it("is one finding, however often a right spec names it", async () => {
    const { findings } = await lintSpec(bookmarks.replaceAll("2026-07-28", UNKNOWN));
    expect(findings).toMatchObject([{ rule: "revision-unknown", severity: "warning" }]);
    expect(findings[0].message).toContain(`${UNKNOWN}, and treats it as ${NEWEST_REVISION.date}`);
  });

  it("is held to the rules of the newest", async () => {
    const text = claiming(
      UNKNOWN,
      [
        "Peers MUST declare the extension in `initialize`.",
        "A client MAY call `resources/subscribe`.",
        "A server MUST return `-32002` for a missing resource.",
        fence('{ "jsonrpc": "2.0", "id": 1, "result": { "rows": 2 } }'),
      ].join("\n\n"),
    );
    for (const rule of ["negotiation-revision", "name-unavailable", "error-code-stale"]) {
      expect(await messagesOf(text, rule)).toEqual([expect.stringContaining(READ_AS)]);
    }
    expect(await messagesOf(text, "example-revision")).toEqual([
      expect.stringContaining("`resultType`"),
    ]);
  });

  it.each([
    request(UNKNOWN),
    initialize(UNKNOWN),
    `{ "jsonrpc": "2.0", "id": 9, "result": { "supportedVersions": ["${UNKNOWN}"], "capabilities": {} } }`,
  ])("is reported in the example %s", async (json) => {
    expect(await findingsOf(addJson(json), "revision-unknown")).toHaveLength(1);
  });

  it("is recognized in the text once the spec claims it", async () => {
    const result = fence('{ "jsonrpc": "2.0", "id": 1, "result": { "rows": 2 } }');
    const text = `## Revision ${UNKNOWN}\n\n${result}\n\nIn 2025-11-25 and ${UNKNOWN}, a server MUST return \`-32010\`.`;
    for (const rule of ["example-revision", "error-code-range"]) {
      const claimed = await findingsOf(claiming(`2025-11-25, ${UNKNOWN}`, text), rule);
      expect(claimed).toMatchObject([{ severity: "error" }]);
      expect(await findingsOf(claiming("2025-11-25", text), rule)).toEqual([]);
    }
  });

  it("has the newest's shapes in an example", async () => {
    const answer =
      '{ "jsonrpc": "2.0", "id": 9, "result": { "resultType": "complete", "tools": [] } }';
    expect(await messagesOf(addJson(`${request(UNKNOWN)}\n${answer}`), "example-revision")).toEqual(
      [expect.stringContaining("`ttlMs`")],
    );
  });

  it("has no handshake, which is a guess and so a warning", async () => {
    expect(await findingsOf(addJson(initialize(UNKNOWN)), "example-revision")).toMatchObject([
      { severity: "warning", message: expect.stringContaining(READ_AS) },
    ]);
  });

  it.each([
    `${request("1900-01-01")}\n{ "jsonrpc": "2.0", "id": 9, "error": { "code": -32022, "message": "Unsupported protocol version", "data": { "requested": "1900-01-01", "supported": ["2026-07-28"] } } }`,
    initialize(UNKNOWN).replace('"initialize"', '"bookmarks/initialize"'),
    request("DRAFT"),
  ])("is not seen in the example %s", async (json) => {
    expect(await findingsOf(addJson(json), "revision-unknown")).toEqual([]);
  });
});

it.each([
  ["2025-06-18", "tasks/get", "`tasks/get` came with revision 2025-11-25"],
  ["2025-03-26", "elicitation/create", "`elicitation/create` came with revision 2025-06-18"],
  ["2025-06-18, 2026-07-28", "tasks/list", "Revision 2026-07-28 has no `tasks/list`"],
  ["2025-11-25, 2026-07-28", "tasks/list", undefined],
  ["2025-06-18, 2025-11-25", "tasks/get", undefined],
])("holds a spec for %s that uses %s to those very revisions", async (dates, method, message) => {
  const text = claiming(dates, `A client MAY call \`${method}\`.`);
  expect(await messagesOf(text, "name-unavailable")).toEqual(
    message ? [expect.stringContaining(message)] : [],
  );
});
