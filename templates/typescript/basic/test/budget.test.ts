import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CallBudget } from "../src/call-budget.js";
import { createClientExtension } from "../src/client.js";
import { clientSettings, EXAMPLES, serverSettings } from "../src/generated/examples.js";
import { connect, ROUTES } from "../src/generated/harness/connect.js";
import type { Notifications } from "../src/generated/types.js";

// No window ends during a test.
const settings = { ...serverSettings, windowMs: 3_600_000 };
const { limit } = settings;
const { params } = EXAMPLES.methods.status;

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("tool calls spend the budget, and the client is warned below its threshold", async () => {
    const warnings: Notifications["low"][] = [];
    const extension = createClientExtension({
      settings: { ...clientSettings, warnBelow: limit - 1 },
      onLow: (warning) => warnings.push(warning),
    });
    const client = await connect(route, [extension], { options: { settings } });
    expect(await extension.status(params)).toMatchObject({ remaining: limit });

    const first = await client.callTool({ name: "greet" });
    expect(extension.metaOf(first)).toMatchObject({ remaining: limit - 1 });
    expect(warnings).toEqual([]);

    await client.callTool({ name: "greet" });
    expect(warnings).toMatchObject([{ remaining: limit - 2, warnBelow: limit - 1 }]);
    expect(await extension.status(params)).toMatchObject({ remaining: limit - 2 });
  });
});

test("a budget belongs to one caller, stops at zero and refills in the next window", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const budget = new CallBudget(1, 1000);
  budget.spend("first");
  expect(budget.spend("first")).toMatchObject({ remaining: 0, resetsInMs: 1000 });
  expect(budget.status("second").remaining).toBe(1);
  vi.advanceTimersByTime(1000);
  expect(budget.status("first").remaining).toBe(1);
});
