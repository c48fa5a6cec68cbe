import { OFFICIAL_PREFIX } from "./identifier.js";

/** How methods are named, and those of the official extensions. */

export const TASKS_EXTENSION = `${OFFICIAL_PREFIX}/tasks`;
export const APPS_EXTENSION = `${OFFICIAL_PREFIX}/ui`;

/** Between a view and its host, as of ext-apps 2.2. */
export const APPS_METHODS = [
  "ui/download-file",
  "ui/initialize",
  "ui/message",
  "ui/notifications/host-context-changed",
  "ui/notifications/initialized",
  "ui/notifications/request-teardown",
  "ui/notifications/sandbox-proxy-ready",
  "ui/notifications/sandbox-resource-ready",
  "ui/notifications/size-changed",
  "ui/notifications/tool-cancelled",
  "ui/notifications/tool-input",
  "ui/notifications/tool-input-partial",
  "ui/notifications/tool-result",
  "ui/open-link",
  "ui/request-display-mode",
  "ui/resource-teardown",
  "ui/set-view-state",
  "ui/update-model-context",
];

export function isNotificationMethod(method: string): boolean {
  // As in `ui/notifications/…`; after a dotted prefix, it would be an extension's name.
  return /^(?:[^./]+\/)?notifications\//.test(method);
}

/** The first segment that says whose method it is: `tasks` for `notifications/tasks/status`. */
export function namespaceOf(method: string): string {
  return method.replace(/^notifications\//, "").split("/", 1)[0] ?? "";
}
