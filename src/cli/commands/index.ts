import type { Command } from "../command.js";

/** In the order of the help. A run loads only its own command. */
export const COMMANDS = new Map<string, () => Promise<Command>>([
  ["create", async () => (await import("./create.js")).create],
  ["init", async () => (await import("./init.js")).init],
  ["lint", async () => (await import("./lint.js")).lint],
  ["diff", async () => (await import("./diff.js")).diff],
  ["check", async () => (await import("./check.js")).check],
  ["verify", async () => (await import("./verify.js")).verify],
  ["mock", async () => (await import("./mock.js")).mock],
  ["generate", async () => (await import("./generate.js")).generate],
  ["add", async () => (await import("./add.js")).add],
  ["rename", async () => (await import("./rename.js")).rename],
  ["remove", async () => (await import("./remove.js")).remove],
  ["release", async () => (await import("./release.js")).release],
  ["bump", async () => (await import("./bump.js")).bump],
  ["upgrade", async () => (await import("./upgrade.js")).upgrade],
  ["explain", async () => (await import("./explain.js")).explain],
]);

export function loadCommands(): Promise<Command[]> {
  return Promise.all([...COMMANDS.values()].map((load) => load()));
}
