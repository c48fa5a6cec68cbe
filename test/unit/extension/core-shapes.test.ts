import { expect, it } from "vitest";
import { coreMessageShape, coreResultShape } from "../../../src/extension/core-shapes.js";
import { CORE_REQUESTS } from "../../../src/mcp/core-requests.js";
import { OFFICIAL_METHODS } from "../../../src/mcp/names.js";
import { revisionOf, SUPPORTED_REVISIONS } from "../../../src/mcp/revisions/index.js";
import { envelopeOf, resultMembersOf } from "../../../src/mcp/revisions/revision.js";
import { createValidator } from "../../../src/schema/validate.js";

const validate = createValidator();
const faultsOf = ({ node }, value) =>
  validate(node, value).map(({ instancePath, reason }) => `${instancePath} ${reason.text}`.trim());
const resultFaults = (revision, method, result) =>
  faultsOf(coreResultShape(revision, method, result), result);

it.each(SUPPORTED_REVISIONS)(
  "has a shape for each method of $date, and for no other",
  (revision) => {
    const shaped = [...OFFICIAL_METHODS, "constructor"].filter((name) =>
      coreMessageShape(revision, name),
    );
    // The SDK has no schema for the notification of the Tasks extension.
    const expected = [...revision.methods.keys()].filter((name) => name !== "notifications/tasks");
    expect(shaped).toEqual(expected.sort());
  },
);

it.each([...CORE_REQUESTS])("accepts the smallest %s, with additions", (method, exchange) => {
  for (const revision of SUPPORTED_REVISIONS.filter(({ methods }) => methods.has(method))) {
    const members = resultMembersOf(revision, method);
    const _meta = envelopeOf(revision, {});
    const params = { ...exchange.params, shelf: 1, _meta };
    expect(faultsOf(coreMessageShape(revision, method), { method, params })).toEqual([]);
    expect(resultFaults(revision, method, { ...members, ...exchange.result, shelf: 1 })).toEqual(
      [],
    );
    expect(resultFaults(revision, method, exchange.result).sort()).toEqual(
      Object.keys(members)
        .map((name) => `must have the property \`${name}\``)
        .sort(),
    );
  }
});

it("chooses a result's shape by what the result says it is", () => {
  const nameOf = (date, result) => coreResultShape(revisionOf(date), "tools/call", result)?.name;
  expect(nameOf("2026-07-28", { resultType: "input_required" })).toBe("InputRequiredResult");
  expect(nameOf("2026-07-28", { resultType: "task" })).toBe("CreateTaskResult");
  expect(nameOf("2026-07-28", { resultType: "com.example/job" })).toBeUndefined();
  expect(nameOf("2025-11-25", { task: {} })).toBe("CreateTaskResult");
  expect(nameOf("2025-06-18", { task: {} })).toBe("CallToolResult");
});

it("has elicitation by URL from 2025-11-25 on", () => {
  const method = "elicitation/create";
  const params = { mode: "url", message: "Sign in.", url: "https://a.example", elicitationId: "e" };
  expect(faultsOf(coreMessageShape(revisionOf("2025-11-25"), method), { method, params })).toEqual(
    [],
  );
  expect(
    faultsOf(coreMessageShape(revisionOf("2025-06-18"), method), { method, params }),
  ).not.toEqual([]);
});
