import { defineConfig } from "vitest/config";

const project = (name, options = {}) => ({
  extends: true,
  test: { name, include: [`test/${name}/**/*.test.ts`], ...options },
});

export default defineConfig({
  test: {
    // The default leaves a core idle, and most tests here wait for a program that they started.
    maxWorkers: "100%",
    setupFiles: "test/support/each-file.setup.ts",
    // Many tests start real programs; the limit is there to end a hang, not to measure speed.
    testTimeout: 300_000,
    hookTimeout: 600_000,
    projects: [
      // These mock no module, so their files can share what a worker has loaded.
      project("unit", { isolate: false }),
      project("command", { isolate: false }),
      project("runtime"),
      project("e2e", { globalSetup: "test/support/pack.setup.ts" }),
    ],
  },
});
