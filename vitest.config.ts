import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/pack.setup.ts",
    // Many tests start real programs; the limit is there to end a hang, not to measure speed.
    testTimeout: 300_000,
    hookTimeout: 600_000,
  },
});
