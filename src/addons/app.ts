import { APPS_EXTENSION } from "../mcp/methods.js";
import type { Addon } from "./addon.js";

export const app: Addon<"app"> = {
  name: "app",
  summary: "a view, on MCP Apps",
  requiredOfServers: APPS_EXTENSION,
};
