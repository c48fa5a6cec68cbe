import { bindClient } from "../../../src/runtime/core/client-extension.js";
import * as tasks from "../../../src/runtime/tasks/call-tool.js";
import { EXTENSION } from "./extension.js";

export function createClientExtension({ settings = {}, onLow } = {}) {
  const link = bindClient(EXTENSION, { settings, notifications: { low: onLow } });
  return { ...link.extension, status: () => link.request("status", {}) };
}

export const callTool = tasks.callTool.bind(undefined, EXTENSION);
export const progressOf = tasks.progressOf.bind(undefined, EXTENSION);
export const resumeTask = (...args) => tasks.resumeTask(EXTENSION, ...args);
