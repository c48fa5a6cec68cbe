import fc from "fast-check";
import { expect, test } from "vitest";
import { readName } from "../../../src/commands/create/name.js";
import { readVendor } from "../../../src/commands/create/vendor.js";
import { identifierProblem, isReservedPrefix } from "../../../src/mcp/identifier.js";

test.each([
  ["com.example/", "com.example"],
  [" Com.Example ", "com.example"],
  ["example.com", "com.example"],
  ["example.com/", "com.example"],
  ["example.com.", "com.example"],
  ["www.example.com", "com.example"],
  ["https://example.com/", "com.example"],
  ["HTTP://www.example.com:8080/docs?page=1", "com.example"],
  ["com.google.cloud", "com.google.cloud"],
  ["cloud.google.com", "com.google.cloud"],
  ["com.example.mcp", "com.example.mcp"],
  ["mcp.example.com", "com.example.mcp"],
  ["com.example.io", "com.example.io"],
  ["dev.example.com", "com.example.dev"],
  ["example.co.uk", "uk.co.example"],
  ["uk.co.example", "uk.co.example"],
  ["io.github.some-account", "io.github.some-account"],
  ["some-account.github.io", "io.github.some-account"],
  ["example.dev", "dev.example"],
  ["bücher.de", "de.xn--bcher-kva"],
  ["io.example.dev/", "io.example.dev"],
  ["https://io.example.dev", "dev.example.io"],
])("the prefix %j means %s", (typed, value) => {
  expect(readVendor(typed)).toEqual({ value });
});

test("a prefix that reads both ways gets a choice", () => {
  expect(readVendor("io.example.dev")).toEqual({
    problem: expect.stringContaining("io.example.dev/"),
    choices: ["io.example.dev", "dev.example.io"],
  });
});

test.each([
  ["io.modelcontextprotocol", /reserved.*second label.*com\.example/],
  ["modelcontextprotocol.io", /reserved/],
  ["Dev.MCP.tools", /reserved/],
  ["com.my_company", /only letters.*Try com\.my-company\./],
  ["3example.com", /starts with a letter.*Try com\.x3example\./],
  ["com..example", /Try com\.example\./],
  ["me@example.org", /Try org\.example\./],
  ["example", /two labels.*com\.example/],
  ["com.example/rate-hints", /Try com\.example, and rate-hints as the name/],
  ["https://github.com/Some-Account/repo", /io\.github\.some-account/],
  ["", /needed/],
  [`com.${"a".repeat(300)}`, /at most 253/],
])("the prefix %j is refused with the rule and a way on", (typed, message) => {
  expect(readVendor(typed)).toEqual({ problem: expect.stringMatching(message) });
});

test.each([
  ["Rate Hints", "rate-hints"],
  ["rateHints", "rate-hints"],
  [" Rate - Hints ", "rate-hints"],
  ["GitHub Sync", "github-sync"],
  ["3D View", "3d-view"],
  ["toolbox.v1", "toolbox.v1"],
  ["rate_hints", "rate_hints"],
])("the name %j means %s", (typed, value) => {
  expect(readName(typed)).toEqual({ value });
});

test.each([
  ["-hints", "hints"],
  ["../hints", "hints"],
  ["Café Menu", "cafe-menu"],
  ["com.example/hints", "hints"],
  ["日本語", "rate-hints"],
])("the name %j is refused in favour of %s", (typed, suggestion) => {
  expect(readName(typed).problem).toMatch(new RegExp(`a name starts.*Try ${suggestion}\\.$`));
});

test.each([
  ["AUX", "aux-extension"],
  ["con.v1", "con-v1"],
  ["com1", "com1-extension"],
])("the name %j is a device on Windows, unlike %s", (typed, suggestion) => {
  expect(readName(typed).problem).toContain(`on Windows. Try ${suggestion}.`);
  expect(readName(suggestion)).toEqual({ value: suggestion });
});

test("whatever is accepted is a valid identifier that is not reserved", () => {
  const piece = fc.constantFrom("com", "io", "mcp", "a", "B", "3", "é", ".", "/", "-", "_", " ");
  const typed = fc.string({ unit: piece, maxLength: 6 });
  const isSafeVendor = (text) => {
    const { value } = readVendor(text);
    return !value || (!identifierProblem(`${value}/name`) && !isReservedPrefix(value));
  };
  const isSafeName = (text) => {
    const { value } = readName(text);
    return !value || !identifierProblem(`com.example/${value}`);
  };
  fc.assert(fc.property(typed, isSafeVendor), { seed: 1, numRuns: 5000 });
  fc.assert(fc.property(typed, isSafeName), { seed: 1, numRuns: 5000 });
});
