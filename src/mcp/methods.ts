import { OFFICIAL_PREFIX } from "./identifier.js";

/** What this tool knows of the official extensions. */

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
