import { describe, expect, it } from "vitest";
import { checkSchema } from "../../../src/lint/check-schema.js";
import { lintSpec } from "../../../src/lint/lint-spec.js";
import { wordReport } from "../../../src/report/finding.js";
import { fence } from "./bookmarks.js";

const OWN_RULES = /^(?:example-|schema-|spec-schema|field-mismatch|jsonrpc-shape|settings-not)/;
const describeAll = ({ findings }) =>
  findings
    .filter(({ rule }) => OWN_RULES.test(rule))
    .map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`);

const spec = (revisions, ...blocks) =>
  [
    "# Shelves",
    `- **Extension Identifier**: \`com.example/shelves\`${revisions && `\n- **Protocol revisions**: ${revisions}`}`,
    "## Specification",
    "A server MAY offer shelves.",
    ...blocks,
  ].join("\n\n");
const any = (...blocks) => spec("", ...blocks);
const modern = (...blocks) => spec("2026-07-28", ...blocks);

const request = (method, params = "{}") =>
  fence(`{ "jsonrpc": "2.0", "id": 1, "method": "${method}", "params": ${params} }`);
const result = (members) => fence(`{ "jsonrpc": "2.0", "id": 1, "result": { ${members} } }`);
const call = request("tools/call", '{ "name": "sort" }');
const ts = (code) => fence(code, "ts");
const settings = (value) =>
  fence(`{ "capabilities": { "extensions": { "com.example/shelves": ${value} } } }`);

function expectFindings(wrong, right, schema) {
  const lint = async (text) => describeAll(await lintSpec(text, { schema }));
  it.each(wrong)("reports defect %#, once", async (text, finding) => {
    expect(await lint(text)).toEqual([expect.stringMatching(finding)]);
  });
  it.each(right)("accepts example %#", async (text) => {
    expect(await lint(text)).toEqual([]);
  });
}

describe("MCP's own shapes", () => {
  const widget = result('"content": [{ "type": "widget" }]');
  expectFindings(
    [
      [
        any(call, result('"content": "Done"')),
        /^error example-invalid.*`content` must be of type array/,
      ],
      [any(call, widget), /`content.0.type` must be "text", "image"/],
      [any(call, result('"content": [{ "type": "image", "data": "a" }]')), /^warning.*`mimeType`/],
      [any(call, result('"content": [], "is_error": true')), /`is_error` where MCP has `isError`/],
      [any(request("tools/call", '{ "name": 1, ... }')), /`params.name` must be of type string/],
      [any(request("resources/read", '{ "url": "a:b" }')), /must have the property `uri`/],
      [
        any(result('"messages": [{ "role": "user", "content": [] }]')),
        /`messages.0.content` must be of type object, not array/,
      ],
      [
        any(result('"resultType": "input_required", "inputRequests": []')),
        /`InputRequiredResult` of MCP 2026-07-28: `inputRequests`/,
      ],
      [
        any(result('"resultType": "task", "taskId": "t", "status": "working", "ttlMs": 1')),
        /Tasks extension.*`createdAt` and `lastUpdatedAt`/,
      ],
      [
        modern(request("tools/list"), result('"tools": []')),
        /example-revision: This result has no `resultType`, `ttlMs` or `cacheScope`/,
      ],
      [
        any(
          fence(
            '{ "jsonrpc": "2.0", "id": 1, "error": { "code": -32021, "message": "Missing capability", "data": {} } }',
          ),
        ),
        /`data` must have the property `requiredCapabilities`/,
      ],
      [
        any(fence('{ "capabilities": { "tools": true } }')),
        /^warning.*`tools` must be of type object/,
      ],
      [any(settings("true")), /settings-not-object/],
      [any(request("tools/call", "[]")), /jsonrpc-shape/],
    ],
    [
      any(request("tools/list"), result('"tools": []')),
      spec("2025-11-25, 2026-07-28", request("tools/list"), result('"tools": []')),
      modern(request("tools/list"), result('"resultType": "complete", "tools": [], ...')),
      modern(
        "The result, abridged:",
        result('"resultType": "complete", "tools": [{ "name": "a" }]'),
      ),
      modern(call),
      any(request("tools/call", '{ "name": <name>, "shelf": 1 }')),
      any(call, result('"content": [{ "type": <kind>, "text": "a" }, { ... }]')),
      any(call, result('"task": { ... }')),
      any("This adds the kind `widget`.", call, widget),
      any(ts("interface CallToolResult { content: string }"), call, result('"content": "Done"')),
      any("This example is invalid:", request("tools/call", '{ "name": 1 }')),
      any("## Rationale", request("tools/call", '{ "name": 1 }')),
      any(
        request("tools/call"),
        fence('{ "jsonrpc": "2.0", "id": 1, "error": { "code": -32602, "message": "No name" } }'),
      ),
      any(request("shelves/list"), result('"tools": ["hammer"]')),
    ],
  );
});

describe("the document's own types", () => {
  const types = ts(`interface ShelvesSettings { rows: number; order?: "newest" | "oldest" }
interface GetRequest extends Request { method: "shelves/get"; params: { shelfId: string } }
interface GetResult extends Result { shelf: Shelf }
interface Shelf { id: string; label: string; rows: number; note?: string }`);
  const get = request("shelves/get", '{ "shelfId": "a" }');
  const table = (row) =>
    `A \`Shelf\` has:\n\n| Field | Type | Required |\n| - | - | - |\n| id | string | Yes |\n| label | string | Yes |\n${row}`;
  const inSchema = fence(
    '{ "title": "Shelf", "type": "object", "properties": { "id": { "type": "string" }, "rows": { "type": "integer" } } }',
  );
  expectFindings(
    [
      [any(types, settings('{ "order": "newest" }')), /`ShelvesSettings`.*property `rows`/],
      [any(types, settings('{ "rows": 1, "order": "new" }')), /`order` must be "newest" or/],
      [any(types, request("shelves/get", '{ "shelfId": 1 }')), /^error.*`GetRequest`/],
      [any(types, request("shelves/get", '{ "shelf_id": "a" }')), /`shelf_id` for the required/],
      [any(types, request("shelves/get", '{ "shelfId": "a", "deep": true }')), /member `deep`/],
      [any(types, get, result('"shelf": { "id": "a", "label": "b" }')), /`shelf` must have/],
      [any(types, fence('[{ "id": "a", "rows": "2" }]')), /^warning.*`Shelf`: `rows`/],
      [any(inSchema, fence('{ "id": "a", "rows": 1.5 }')), /`Shelf`: `rows` must be/],
      [
        any(types, table("| note | string | Yes |")),
        /requires `note`, but `Shelf` makes it optional/,
      ],
      [any(types, table("| rows | integer | No |")), /`rows` optional, but `Shelf` requires it/],
      [any(types, table("| rows | string | Yes |")), /the type `string`, but `Shelf` has `number`/],
      [any(types, table("| width | number | No |")), /has `width`, but `Shelf` does not/],
    ],
    [
      any(types, get, result('"shelf": { "id": "a", "label": "b", "rows": 2 }')),
      any(types, get, result('"shelf": { "id": "a", ... }')),
      any(types, fence('{ "id": "a", "rows": 2 }')),
      any(types, fence('{ "id": 1, "price": 2, "currency": "EUR" }')),
      any(types, request("tools/call", '{ "name": "a", "arguments": { "id": 1, "rows": "2" } }')),
      any(types, table("| rows | integer | Yes |\n| note | string | If labelled |")),
      any(
        ts('interface GetRequest { method: "shelves/get"; params: Paging & { id: string } }'),
        request("shelves/get", '{ "id": "a", "page": 2 }'),
      ),
    ],
  );
});

describe("JSON Schema in a code block", () => {
  const refers = (more) =>
    fence(`{ "properties": { "a": { "$ref": "#/$defs/Row" } }, "$defs": { ${more} } }`);
  expectFindings(
    [
      [any(refers('"Rows": {}')), /^error schema-invalid/],
      [
        any(fence('{ "type": "object", "properties": {}, "rows": { "type": "integer" } }')),
        /outside `properties`/,
      ],
      [
        any(
          fence(
            '{ "name": "a", "inputSchema": { "type": "object", "properties": { "a": { "type": "int" } } } }',
          ),
        ),
        /schema-invalid: `type` must be/,
      ],
    ],
    [
      any(refers('"Rows": {}, ...')),
      any(refers('"Rows": {}'), fence('{ "$defs": { "Row": { "type": "string" } } }')),
      any(
        fence(
          '{ "type": "object", "properties": { "a": ..., ... }, "required": ["a", "b"], "additionalProperties": false }',
        ),
      ),
    ],
  );
});

describe("a schema that is the settings object", () => {
  const schema = { type: "object", properties: { rows: { type: "integer" } } };
  const text = "The setting is `rows`.";
  expectFindings(
    [[any(text, settings('{ "rows": "2" }')), /^error example-invalid.*`rows` must be/]],
    [any(text, settings('{ "rows": 2 }'))],
    schema,
  );
});

describe("a result that the text names", () => {
  const job = { properties: { jobId: { type: "string" } }, additionalProperties: false };
  const text = "A server MAY answer with a `CreateJobResult` of the type `job`:";
  const answer = result('"resultType": "job", "jobId": "j"');
  expectFindings(
    [[any(text, call, answer), /^error.*`CreateJobResult`: `resultType` is not allowed/]],
    [any("A `job` is:", call, answer)],
    { $defs: { ClientSettings: { type: "object" }, CreateJobResult: job } },
  );
});

describe("the schema itself", () => {
  const check = ($defs) =>
    describeAll(
      wordReport(checkSchema({ name: "schema.json", text: JSON.stringify({ $defs }) })),
    ).filter((finding) => !finding.includes("schema-closed-object"));
  const closed = { type: "object", properties: { a: {} }, additionalProperties: false };
  const empty = { type: "integer", minimum: 2, maximum: 1 };
  it.each([
    [{ A: { allOf: [closed, { required: ["b"] }] } }, /^error.*No value fits `A`/],
    [{ A: { allOf: [closed, { properties: { b: {} } }] } }, /^warning.*No value with `b` fits/],
    [
      {
        A: empty,
        B: { type: "object", properties: { a: { $ref: "#/$defs/A" } }, required: ["a"] },
      },
      /fits `A`/,
    ],
    [
      {
        A: { enum: [], items: { $ref: "#/$defs/B/items" } },
        B: { items: { items: { $ref: "#/$defs/B/items" } } },
      },
      /fits `A`/,
    ],
    [{ A: { anyOf: [{}, { type: "string" }] } }, /Every value fits `A`/],
    [{ GetResult: { description: "The shelf." } }, /Every value fits `GetResult`/],
    [{ A: { maxlength: 2 }, B: { maxlength: 3 } }, /typo for the keyword `maxLength`/],
    [{ A: { ref: "#/$defs/B" }, B: {} }, /typo for the keyword `\$ref`/],
    [{ A: { dependencies: { a: ["b"] } } }, /not a keyword of JSON Schema 2020-12/],
    [{ A: { type: "string", minimum: 1 } }, /`minimum` applies only to numbers/],
    [{ A: { properties: { a: {} }, required: ["b"] } }, /`b` is required, but/],
  ])("reports defect %#, once", ($defs, finding) => {
    expect(check($defs)).toEqual([expect.stringMatching(finding)]);
  });

  it("accepts what is meant", () => {
    expect(
      check({
        Never: false,
        Json: { description: "Any value." },
        A: { properties: { gone: { not: {} } }, example: {}, "x-type": 1, enumNames: [] },
        B: { type: ["string", "integer"], minimum: 1, maxLength: 2 },
        C: { allOf: [{ $ref: "#/$defs/A" }], properties: { b: {} }, required: ["b"] },
        D: { properties: { a: {} }, anyOf: [{ properties: { b: {} }, required: ["a"] }] },
      }),
    ).toEqual([]);
  });
});
