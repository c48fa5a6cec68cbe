import { revision as previous } from "./2025-06-18.js";
import { revise } from "./revision.js";
import { IN_HANDSHAKE_REVISIONS } from "./sdk-differences.js";

export const revision = revise(previous, {
  date: "2025-11-25",
  onlyAddsShapes: true,
  adds: {
    methods: {
      "tasks/cancel": { sender: "either" },
      "tasks/get": { sender: "either" },
      "tasks/list": { sender: "either" },
      "tasks/result": { sender: "either" },
      "notifications/tasks/status": { sender: "either" },
      "notifications/elicitation/complete": { sender: "server" },
    },
    errors: [
      {
        code: -32042,
        name: "URL elicitation required",
        named: /url ?elicitation ?required/i,
        fits: /elicit/i,
      },
    ],
    capabilities: ["tasks"],
    metaKeys: [
      "io.modelcontextprotocol/related-task",
      "io.modelcontextprotocol/model-immediate-response",
    ],
  },
  shapes: { sdkBuilder: "buildSchemas2025", differences: IN_HANDSHAKE_REVISIONS },
});
