import { describe, expect, it } from "vitest";
import { diffSchemas } from "../../../src/compare/schemas.js";

const meta = (changes = {}) => ({
  "x-mcp-meta": { key: "com.example/trace", on: ["tools/call"], in: "request", ...changes },
  type: "string",
});
const error = (changes = {}) => ({
  "x-mcp-error": { code: 4001, message: "Full", ...changes },
  type: "object",
});
const list = { properties: { method: { const: "shelves/list" } } };
const forAll = { "x-mcp-undeclared": true };
const old = {
  ListRequest: { ...list, ...forAll },
  Bare: { ...meta({ key: "bare" }), ...forAll },
  Trace: meta(),
  Full: error(),
  ToolResultMeta: { type: "object" },
};

it.each([
  ["another key", { Trace: meta({ key: "com.example/span" }) }, ["meta-changed"]],
  ["another method", { Trace: meta({ on: ["tools/list"] }) }, ["meta-changed"]],
  ["another direction", { Trace: meta({ in: "result" }) }, ["meta-changed"]],
  ["an entry that is no longer declared", { Trace: { type: "string" } }, ["meta-changed"]],
  ["a moved ToolResultMeta", { ToolResultMeta: { ...meta(), type: "object" } }, ["meta-changed"]],
  ["a removed entry", { Trace: undefined }, [expect.any(String)]],
  [
    "a renamed entry with another key",
    { Trace: undefined, Span: meta({ key: "a.b/c" }) },
    [expect.any(String)],
  ],
  ["another code", { Full: error({ code: 4002 }) }, ["error-changed"]],
  ["a removed error", { Full: undefined }, [expect.any(String)]],
  ["a request that now needs a declaration", { ListRequest: list }, ["undeclared-dropped"]],
  ["an entry that now needs one", { Bare: meta({ key: "bare" }) }, ["undeclared-dropped"]],
  ["an entry that no longer needs one", { Trace: { ...meta(), ...forAll } }, []],
  ["a further method", { Trace: meta({ on: ["ping", "tools/call"] }) }, []],
  ["another message", { Full: error({ message: "No room" }) }, []],
  ["a new entry and error", { Span: meta({ in: "result" }), Gone: error({ code: 1 }) }, []],
])("%s", (_, changes, rules) => {
  const { findings } = diffSchemas({ $defs: old }, { $defs: { ...old, ...changes } });
  expect(findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule)).toEqual(
    rules,
  );
});

const invalid = (message) => error({ code: -32602, message });
const lenient = (changes = {}) => meta({ ignoreInvalid: true, ...changes });
const twin = (message) => error({ message });

it.each([
  ["the message of a core code", { A: invalid("x") }, { A: invalid("y") }, ["error error-changed"]],
  [
    "the message of a code that two errors have",
    { A: twin("x"), B: twin("y") },
    { A: twin("x"), B: twin("z") },
    ["error error-changed"],
  ],
  ["the message of a code of its own", { A: twin("x") }, { A: twin("y") }, ["info error-changed"]],
  ["`ignoreInvalid` taken away", { A: lenient() }, { A: meta() }, ["error meta-changed"]],
  [
    "`ignoreInvalid` turned off, with another key",
    { A: lenient() },
    { A: lenient({ ignoreInvalid: false, key: "a.b/c" }) },
    ["error meta-changed"],
  ],
  ["`ignoreInvalid` added", { A: meta() }, { A: lenient() }, ["info schema-edited"]],
])("%s", (_, before, after, verdicts) => {
  const { findings } = diffSchemas({ $defs: before }, { $defs: after });
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(verdicts);
});

describe.each([
  ["meta", "key"],
  ["member", "name"],
])("x-mcp-%s", (kind, keyMember) => {
  const rule = `${kind}-changed`;
  const onTool = (changes = {}, type = "number") => ({
    [`x-mcp-${kind}`]: { [keyMember]: "cost", on: ["Tool"], ...changes },
    type,
  });
  const required = (changes = {}) => onTool({ required: true, ...changes });
  const other = { "x-mcp-meta": { key: "cost", on: ["Tool"] }, type: "number" };
  const otherKind =
    kind === "member" ? other : { "x-mcp-member": { name: "cost", on: ["Tool"] }, type: "number" };

  it.each([
    ["another name on the wire", onTool(), { A: onTool({ [keyMember]: "price" }) }, [rule]],
    ["another object", onTool(), { A: onTool({ on: ["Prompt"] }) }, [rule]],
    ["the list's result", onTool(), { A: onTool({ on: ["tools/list"], in: "result" }) }, [rule]],
    ["the other kind", onTool(), { A: otherKind }, [rule]],
    ["no declaration", onTool(), { A: { type: "number" } }, [rule]],
    ["no definition", onTool(), {}, ["definition-removed"]],
    ["another type", onTool(), { A: onTool({}, "string") }, ["type-changed"]],
    ["`required` added", onTool(), { A: required() }, [rule]],
    ["`required` taken away", required(), { A: onTool() }, [rule]],
    [
      "a further object for a required one",
      required(),
      { A: required({ on: ["Tool", "Prompt"] }) },
      [rule],
    ],
    ["a new required one", { type: "null" }, { A: { type: "null" }, B: required() }, [rule]],
    ["a helper that becomes a required one", { type: "number" }, { A: required() }, [rule]],
    ["a new optional one", { type: "null" }, { A: { type: "null" }, B: onTool() }, []],
    ["a further object", onTool(), { A: onTool({ on: ["Prompt", "Tool"] }) }, []],
    [
      "a renamed definition, which is not new",
      required(),
      { B: required() },
      ["definition-removed"],
    ],
    ["`required: false`", onTool(), { A: onTool({ required: false }) }, []],
  ])("%s", (_, before, after, rules) => {
    const { findings } = diffSchemas({ $defs: { A: before } }, { $defs: after });
    const errors = findings.filter(({ severity }) => severity === "error");
    expect(errors.map(({ rule }) => rule)).toEqual(rules);
  });
});
