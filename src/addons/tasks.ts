import { TASKS_EXTENSION } from "../mcp/methods.js";
import type { Addon } from "./addon.js";

export const tasks: Addon<"tasks"> = {
  name: "tasks",
  summary: "long-running tools, on Tasks",
  requiredOfServers: TASKS_EXTENSION,
  optionalDefinitions: ["TaskProgress"],
  worksIn: ({ hasTasksExtension }) => hasTasksExtension,
  takesOptions: true,
};
