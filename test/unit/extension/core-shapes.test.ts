import { expect, it } from "vitest";
import { coreMessageShape, coreResultShape } from "../../../src/extension/core-shapes.js";
import { CORE_REQUESTS } from "../../../src/mcp/core-requests.js";
import { METHODS_BY_ERA } from "../../../src/mcp/methods.js";
import { createValidator } from "../../../src/schema/validate.js";

const validate = createValidator();
const faultsOf = ({ node }, value) =>
  validate(node, value).map(({ instancePath, reason }) => `${instancePath} ${reason}`.trim());
const resultFaults = (revision, method, result) =>
  faultsOf(coreResultShape(revision, method, result), result);

it("has a shape for each method of a revision, and for no other", () => {
  const { legacy, modern } = METHODS_BY_ERA;
  const shaped = (revision) =>
    new Set(
      [...legacy, ...modern, "constructor"].filter((name) => coreMessageShape(revision, name)),
    );
  expect(shaped("2025-11-25")).toEqual(legacy);
  // The SDK has no schema for the notification of the Tasks extension.
  expect(shaped("2026-07-28").add("notifications/tasks")).toEqual(modern);
  expect([...legacy].filter((name) => !shaped("2025-06-18").has(name)).sort()).toEqual([
    "notifications/elicitation/complete",
    "notifications/tasks/status",
    "tasks/cancel",
    "tasks/get",
    "tasks/list",
    "tasks/result",
  ]);
});

it.each([...CORE_REQUESTS])("accepts the smallest %s, with additions", (method, exchange) => {
  for (const revision of ["2025-06-18", "2025-11-25"]) {
    const params = { ...exchange.params, shelf: 1 };
    expect(faultsOf(coreMessageShape(revision, method), { method, params })).toEqual([]);
    expect(resultFaults(revision, method, { ...exchange.result, shelf: 1 })).toEqual([]);
  }
  if (exchange.isLegacy) return;
  const lacking = ["resultType", ...(exchange.isCacheable ? ["ttlMs", "cacheScope"] : [])];
  expect(resultFaults("2026-07-28", method, exchange.result).sort()).toEqual(
    lacking.map((name) => `must have the property \`${name}\``).sort(),
  );
});

it("chooses a result's shape by what the result says it is", () => {
  const nameOf = (revision, result) => coreResultShape(revision, "tools/call", result)?.name;
  expect(nameOf("2026-07-28", { resultType: "input_required" })).toBe("InputRequiredResult");
  expect(nameOf("2026-07-28", { resultType: "task" })).toBe("CreateTaskResult");
  expect(nameOf("2026-07-28", { resultType: "com.example/job" })).toBeUndefined();
  expect(nameOf("2025-11-25", { task: {} })).toBe("CreateTaskResult");
  expect(nameOf("2025-06-18", { task: {} })).toBe("CallToolResult");
});

it("has elicitation by URL from 2025-11-25 on", () => {
  const method = "elicitation/create";
  const params = { mode: "url", message: "Sign in.", url: "https://a.example", elicitationId: "e" };
  expect(faultsOf(coreMessageShape("2025-11-25", method), { method, params })).toEqual([]);
  expect(faultsOf(coreMessageShape("2025-06-18", method), { method, params })).not.toEqual([]);
});
