import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const project = (name, options = {}) => ({
  extends: true,
  test: { name, include: [`test/${name}/**/*.test.ts`], ...options },
});

export default defineConfig({
  test: {
    // The default leaves cores idle, since many tests wait for a download, a timer or a browser.
    maxWorkers: availableParallelism() + 1,
    setupFiles: "test/support/each-file.setup.ts",
    // Many tests start real programs; the limit is there to end a hang, not to measure speed.
    testTimeout: 300_000,
    hookTimeout: 600_000,
    projects: [
      // These mock no module, so their files can share what a worker has loaded.
      project("unit", { isolate: false }),
      project("command", { isolate: false }),
      project("runtime", { isolate: false }),
      project("e2e", { globalSetup: "test/support/pack.setup.ts" }),
    ],
  },
});
