import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    silent: "passed-only",
    // The stdio test starts a real server process.
    testTimeout: 60_000,
  },
});
