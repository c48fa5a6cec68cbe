import { setTimeout } from "node:timers/promises";
import { fromJsonSchema, type McpServer } from "@modelcontextprotocol/server";
import { longRunning } from "../../src/generated/tasks/server.js";

const inputSchema = fromJsonSchema<{
  to?: number;
  stepMs?: number;
  failAt?: number;
  askAt?: number;
}>({
  type: "object",
  properties: {
    to: { type: "integer", minimum: 1, maximum: 1000, default: 5 },
    stepMs: { type: "integer", minimum: 0, maximum: 60_000, default: 300 },
    failAt: { type: "integer", description: "Breaks down at this number, to show a failure." },
    askAt: { type: "integer", description: "Asks the user at this number whether to go on." },
  },
});

/** Stands in for slow work, such as a build or an export. */
export function register(server: McpServer): void {
  server.registerTool(
    "count",
    { description: "Counts slowly to a number.", inputSchema },
    ({ to = 5, stepMs = 300, failAt, askAt }, context) =>
      longRunning(
        context,
        async ({ signal, report, ask }) => {
          for (let number = 1; number <= to; number++) {
            await setTimeout(stepMs, undefined, { signal });
            if (number === failAt) throw new Error(`The counter broke at ${number}`);
            await report({ progress: number, total: to, message: `Counted ${number} of ${to}` });
            if (number !== askAt) continue;
            const { action } = await ask({
              method: "elicitation/create",
              params: {
                message: `Go on counting after ${number}?`,
                requestedSchema: { type: "object", properties: {} },
              },
            });
            if (action !== "accept")
              return { content: [{ type: "text", text: `Stopped at ${number}.` }] };
          }
          return { content: [{ type: "text", text: `Counted to ${to}.` }] };
        },
        { statusMessage: `Counting to ${to}` },
      ),
  );
}
