import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    silent: "passed-only",
    // The stdio tests start real server processes.
    testTimeout: 60_000,
  },
});
