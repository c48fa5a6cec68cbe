import { revision as previous } from "./2025-03-26.js";
import { revise } from "./revision.js";
import { IN_HANDSHAKE_REVISIONS } from "./sdk-differences.js";

export const revision = revise(previous, {
  date: "2025-06-18",
  onlyAddsShapes: true,
  allowsBatches: false,
  objectsHaveMeta: true,
  adds: {
    methods: {
      "elicitation/create": {
        sender: "server",
        example: {
          params: {
            mode: "form",
            message: "Go on?",
            requestedSchema: { type: "object", properties: {} },
          },
          result: { action: "decline" },
          capabilities: { elicitation: { form: {} } },
        },
      },
    },
    capabilities: ["elicitation"],
  },
  shapes: {
    sdkBuilder: "buildSchemas2025",
    differences: [
      { of: /^CancelledNotificationParams$/, requires: ["requestId"] },
      // These came with the next revision: tasks, tools in sampling, more kinds of elicitation, and icons.
      {
        of: /Task|^Tool(?:Use|Result)Content$|^ToolChoice$|URLParams$|^ElicitationComplete|^(?:Titled|Untitled)?MultiSelect|^TitledSingleSelect/,
        isAbsent: true,
      },
      {
        of: /^(?:Implementation|Resource|ResourceLink|ResourceTemplate|Prompt|Tool)$/,
        members: { icons: true },
      },
      { of: /^Tool$/, members: { execution: true } },
      { of: /^Implementation$/, members: { description: true, websiteUrl: true } },
      { of: /^(?:Number|String)Schema$/, members: { default: true } },
      ...IN_HANDSHAKE_REVISIONS,
    ],
  },
});
