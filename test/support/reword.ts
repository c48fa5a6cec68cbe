import { onTestFinished, vi } from "vitest";
import { FindingMessage } from "../../src/report/message.js";

/**
 * For the rest of the test, no two messages get the same words, not even two for the same defect.
 * It reaches what is imported from `src`, and not the built CLI.
 */
export function rewordEverything() {
  let serial = 0;
  const spy = vi.spyOn(FindingMessage.prototype, "word").mockImplementation(() => ({
    message: `Reworded \`${serial++}\`.`,
    hint: `Reworded \`${serial++}\`.`,
  }));
  onTestFinished(() => spy.mockRestore());
}

export function withoutWords(results) {
  const isWording = (key) => key === "message" || key === "hint";
  return JSON.stringify(results, (key, value) => (isWording(key) ? undefined : value), 1);
}
