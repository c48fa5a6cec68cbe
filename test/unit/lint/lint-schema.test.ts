import { expect, it } from "vitest";
import { lintSpec } from "../../../src/lint/lint-spec.js";
import { add, addJson, bookmarks, fence, swap } from "./bookmarks.js";

const text = { type: "string" };
const object = (properties, more = {}) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  ...more,
});
const closed = { additionalProperties: false };
const method = { const: "bookmarks/create" };
const params = object({ uri: text, label: { type: "string", minLength: 3 } }, closed);

/** As `create` lays a schema out: definitions leave out what the core protocol adds. */
const own = {
  ClientSettings: { type: "object" },
  ServerSettings: object({ maxLabels: { type: "integer", minimum: 1 } }, { required: [] }),
  ToolResultMeta: object({ count: { type: "integer" } }),
  CreateRequest: object({ method, params }, closed),
  CreateResult: object({ bookmarkId: text }, closed),
};

/** As MCP's own extensions do: definitions build on copies of the core ones. */
const official = {
  Request: object({
    jsonrpc: { const: "2.0" },
    id: { type: "integer" },
    params: object({ _meta: {} }),
  }),
  Result: object({ resultType: text }),
  ListRootsRequest: object({ method: { const: "roots/list" } }),
  BookmarksExtensionCapability: own.ServerSettings,
  CreateRequest: {
    allOf: [{ $ref: "#/$defs/Request" }, object({ method, params: object(params.properties) })],
  },
  CreateResult: { allOf: [{ $ref: "#/$defs/Result" }, object({ bookmarkId: text })] },
  LaterResult: object({ resultType: { const: "later" }, ticket: text }),
};

const messagesOf = async (spec, $defs) =>
  (await lintSpec(spec, { schema: { $defs } })).findings.map(({ message }) => message);

const request = (members) =>
  addJson(`{ "jsonrpc": "2.0", "id": 9, "method": "bookmarks/create", "params": ${members} }`);

for (const [layout, $defs] of Object.entries({ own, official })) {
  it.each([
    bookmarks,
    request('{ "uri": "a:b", "label": "abc" }'),
    request('{ "uri": <uri>, ... }'),
    request('{ "uri": "a:b", "label": "a…" }'),
    addJson('{ "method": "bookmarks/create", "params": { "uri": "a:b" } }'),
  ])(`accepts example %# in the ${layout} layout`, async (spec) => {
    expect(await messagesOf(spec, $defs)).toEqual([]);
  });

  it.each([
    [swap('"maxLabels": 50', '"maxLabels": 0'), /`maxLabels` must be at least 1/],
    [swap('"label": "tulips"', '"label": 5'), /`CreateRequest`: `params.label` must be/],
    [request('{ "uri": "a:b" }'), /must have the property `label`/],
    [request('{ "uri": 1, ... }'), /`params.uri` must be/],
    [swap('"bookmarkId": "bm-41"', '"bookmarkId": 41'), /`CreateResult`: `bookmarkId` must be/],
    [
      add("### `bookmarks/delete`\n\nIt forgets."),
      /does not define the method `bookmarks\/delete`/,
    ],
    [
      swap("| `maxLabels`", "| `shared` | boolean | No | A. |\n| `maxLabels`"),
      /`shared` is not in/,
    ],
    [swap('"maxLabels": 50', '"maxLabels": 50, "shared": true'), /`shared` is not in/],
  ])(`reports defect %# in the ${layout} layout`, async (spec, message) => {
    expect(await messagesOf(spec, $defs)).toEqual([expect.stringMatching(message)]);
  });
}

it("points at the value that is wrong", async () => {
  const { findings } = await lintSpec(swap('"label": "tulips"', '"label": 5'), {
    schema: { $defs: own },
  });
  expect(findings).toMatchObject([{ rule: "example-invalid", line: 26, column: 14 }]);
});

it("picks a result's definition by its resultType", async () => {
  const spec = add(
    `A \`later\` result:\n\n${fence('{ "jsonrpc": "2.0", "id": 7, "result": { "resultType": "later" } }')}`,
  );
  expect(await messagesOf(spec, official)).toEqual([
    expect.stringMatching(/`LaterResult`.*`ticket`/),
  ]);
});

it("checks what a tool result carries under the identifier", async () => {
  const spec = addJson('{ "content": [], "_meta": { "com.example/bookmarks": { "count": "1" } } }');
  expect(await messagesOf(spec, own)).toEqual([expect.stringMatching(/`ToolResultMeta`: `count`/)]);
});

it("reports what only the schema has", async () => {
  const $defs = {
    ...own,
    ClientSettings: { properties: { region: text } },
    DeleteRequest: object({ method: { const: "bookmarks/delete" } }),
  };
  expect(await messagesOf(bookmarks, $defs)).toEqual([
    expect.stringContaining("`bookmarks/delete`"),
    expect.stringContaining("`region`"),
  ]);
});

it("refuses a schema that is broken, or has nothing to compare", async () => {
  await expect(messagesOf(bookmarks, { ClientSettings: { type: "obj" } })).rejects.toThrow(/type/);
  await expect(messagesOf(bookmarks, {})).rejects.toThrow(/nothing to compare/);
});
