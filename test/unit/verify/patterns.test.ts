import { expect, it } from "vitest";
import { parse } from "yaml";
import { revisionOf } from "../../../src/mcp/revisions/index.js";
import { Patterns } from "../../../src/schema/pattern/patterns.js";
import { readChecksFile } from "../../../src/verify/file/read.js";
import { findMismatch } from "../../../src/verify/steps/match.js";
import { argumentHeadersOf, routingHeadersOf } from "../../../src/verify/wire/headers.js";

const mismatch = (pattern, value) =>
  findMismatch(parse(pattern), parse(value), {
    variables: new Map([["n", { of: 5, key: "k" }]]),
    patterns: new Patterns(),
  });

it.each([
  ["{ a: 1 }", "{ a: 1, b: 2 }", "{ a: '1' }"],
  ["{}", "{ a: 1 }", "[]"],
  ["[1, {}]", "[1, { a: 1 }]", "[1, {}, 2]"],
  ["{ a: null }", "{ a: null }", "{}"],
  ["{ a: { b: { $absent: true } } }", "{}", "{ a: { b: null } }"],
  ["{ constructor: { $absent: true } }", "{}", "{ constructor: 1 }"],
  ["{ $type: integer }", "2", "2.5"],
  ["{ $atLeast: 1, $atMost: $n.of }", "5", "6"],
  ["{ $atLeast: 1 }", "1", "'2'"],
  ["{ $sum: [$n.of, -1] }", "4", "5"],
  ["{ $equals: { a: 1 } }", "{ a: 1 }", "{ a: 1, b: 2 }"],
  ["{ $contains: { a: 1 } }", "[{}, { a: 1 }]", "[{}]"],
  ["{ $contains: b }", "abc", "ac"],
  ["{ a: { $not: 1 } }", "{}", "{ a: 1 }"],
  ["{ $anyOf: [1, 2] }", "2", "3"],
  ["{ a: { $capture: x }, b: $x }", "{ a: [1], b: [1] }", "{ a: [1], b: [2] }"],
  ["{ $$ref: $$1 }", "{ $ref: $1 }", "{ $ref: $$1 }"],
  ["{ $matches: '^a+$' }", "aa", "ab"],
  ["{ $matches: '1' }", "'21'", "1"],
  ["{ $length: 1 }", "😀", "ab"],
  ["{ $length: { $atLeast: 1 } }", "[0]", "[]"],
  ["{ $length: 0 }", "{}", "0"],
  ["{ $every: { a: 1 } }", "[{ a: 1 }]", "[{ a: 1 }, {}]"],
  ["{ $every: 1 }", "{ a: 1 }", "1"],
  ["{ $keys: [{ $capture: k }], $k: 1 }", "{ z: 1 }", "{ z: 2 }"],
  ["{ $keys: { $contains: $n.key } }", "{ a: 1, k: 1 }", "{ a: k }"],
  ["{ $n.key: { $absent: true } }", "{ a: 1 }", "{ k: 1 }"],
  ["{ $equals: { $n.key: 1 } }", "{ k: 1 }", "{ $n.key: 1 }"],
])("%s matches %s, and not %s", (pattern, good, bad) => {
  expect(mismatch(pattern, good)).toBeUndefined();
  expect(mismatch(pattern, bad)).toContain("but the check needs");
});

it.each([
  ["{ $not: { $atMost: $n.of } }", "1", "anything but at most 5"],
  ["{ $anyOf: [{ $absent: true }, { $sum: [$n.of, 1] }] }", "1", "missing or `6`"],
  ["{ $anyOf: [{ a: $n.none }] }", "1", "an earlier value"],
  ["{ $keys: [{ $capture: a }, { $capture: b }] }", "{ a: 1 }", "an object with 2 members"],
  ["{ $length: { $atMost: 1 } }", "ab", "something whose length is at most 1"],
  [
    "{ $not: { $n.key: { $type: string } } }",
    "{ k: a }",
    "anything but an object whose `k` is of the type string",
  ],
  [
    "{ $contains: { a: { $type: string }, b: [$n.of] } }",
    "[]",
    "something that contains an object whose `a` is of the type string and whose `b` is `[5]`",
  ],
])("puts %s into words", (pattern, value, words) => {
  expect(mismatch(pattern, value).split("the check needs ")[1]).toBe(words);
});

it("is not held up by a regular expression that backtracks", () => {
  const text = `${"a".repeat(5000)}!`;
  expect(mismatch("{ $matches: '^(a+)+$' }", text)).toContain("the regular expression `^(a+)+$`");
  expect(() => mismatch("{ $not: { $matches: '^(a+)+\\1$|!$' } }", text)).toThrow("too long");
});

it("names a missing setting as the server knows it", () => {
  expect(() => mismatch("$server.limit", "1")).toThrow("value for `limit` in its settings.");
});

it.each([
  ["{ send: a }", "could not fail"],
  ["{ send: a, expect: {} }", "could not fail"],
  ["{ ifPossible: x }", "could not fail"],
  ["{ send: a, call: b }", "A step has one of"],
  ["{ call: a, params: { arguments: {} } }", "its arguments in `arguments`"],
  ["{ send: a, arguments: {} }", "`arguments` does not go with `send`"],
  ["{ send: a, expect: { result: $id } }", "Nothing has captured `id`"],
  ["{ send: a, expect: { result: { $atleast: 1 } } }", "`$atleast` is not an operator"],
  ["{ send: a, expect: { result: { $atLeast: one } } }", "Expected a number"],
  ["{ send: a, params: { $type: x }, expect: { result: {} } }", "cannot be used in a value"],
  ["{ send: a, expect: { status: 400 } }", "needs `transports: [http]`"],
  ["{ listen: s }, { waitMs: 1 }, { cancel: s }", "could not fail"],
  ["{ call: a, answer: { b: {} } }", "could not fail"],
  ["{ on: s, notified: { method: a } }", "No stream `s` is open"],
  ["{ listen: s }, { cancel: s }, { on: s, notNotified: { method: a } }", "No stream `s` is open"],
  ["{ listen: s }, { listen: s }", "open already"],
  ["{ listen: s }, { on: s }", "looks for nothing"],
  ["{ listen: s }, { on: s, unanswered: true }", "`listen` has no answer"],
  ["{ send: a, keepOpen: s, expect: { result: {} } }", "Use a later step, `on: s`"],
  [
    "{ send: a, keepOpen: s }, { on: s, unanswered: true, expect: { result: {} } }",
    "does not go with `unanswered`",
  ],
  ["{ send: a, withinMs: 1, expect: { result: {} } }", "`withinMs` goes with"],
  ["{ waitMs: 60001 }", "takes 0 to 60000"],
  ["{ waitMs: 1s }", "Expected a number"],
  ["{ as: admin, send: a }", "`callers` has no `admin`"],
  ["{ send: a, params: { $key: 1 } }", "Nothing has captured `key`"],
  ["{ send: a, expect: { result: { $matches: ( } } }", "no regular expression"],
  ["{ send: a, expect: { result: { $length: long } } }", "takes a number"],
])("refuses the step %s", (step, message) => {
  const text = `formatVersion: 1\nextension: a/b\nprotocols: [2026-07-28]\nrequirements:\n  - { id: a, level: must, text: x, steps: [${step}] }`;
  const read = () => readChecksFile({ name: "a.yaml", text });
  expect(read).toThrow(message);
  expect(read).toThrow(/^a\.yaml:5:\d+: /);
});

it("repeats a request's name and marked arguments in headers", () => {
  expect(
    routingHeadersOf({ method: "tasks/get", params: { taskId: "ü" } }, revisionOf("2026-07-28")),
  ).toEqual({
    "mcp-method": "tasks/get",
    "mcp-name": "=?base64?w7w=?=",
  });
  const schema = { properties: { a: { properties: { b: { "x-mcp-header": "Zone" } } } } };
  expect(argumentHeadersOf(schema, { a: { b: 7 }, c: 1 })).toEqual({ "mcp-param-zone": "7" });
});
