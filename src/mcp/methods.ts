import { OFFICIAL_PREFIX } from "./identifier.js";
import type { Era } from "./revisions.js";

/** Which methods MCP's revisions and official extensions have. */

export const TASKS_EXTENSION = `${OFFICIAL_PREFIX}/tasks`;
export const APPS_EXTENSION = `${OFFICIAL_PREFIX}/ui`;

const IN_BOTH_ERAS = [
  "completion/complete",
  "elicitation/create",
  "notifications/cancelled",
  "notifications/message",
  "notifications/progress",
  "notifications/prompts/list_changed",
  "notifications/resources/list_changed",
  "notifications/resources/updated",
  "notifications/tools/list_changed",
  "prompts/get",
  "prompts/list",
  "resources/list",
  "resources/read",
  "resources/templates/list",
  "roots/list",
  "sampling/createMessage",
  "tools/call",
  "tools/list",
  // In the core of 2025-11-25, and since then in the Tasks extension.
  "tasks/cancel",
  "tasks/get",
];

/** Those that came with 2026-07-28, or with its Tasks extension. */
const ADDED = [
  "notifications/subscriptions/acknowledged",
  "notifications/tasks",
  "server/discover",
  "subscriptions/listen",
  "tasks/update",
];

/** Those that 2026-07-28 and its Tasks extension lack, with the name that took over, if any. */
export const WITHDRAWN_METHODS: ReadonlyMap<string, string | undefined> = new Map([
  ["initialize", "server/discover"],
  ["logging/setLevel", `${OFFICIAL_PREFIX}/logLevel`],
  ["notifications/elicitation/complete", undefined],
  ["notifications/initialized", undefined],
  ["notifications/roots/list_changed", undefined],
  ["notifications/tasks/status", "notifications/tasks"],
  ["ping", undefined],
  ["resources/subscribe", "subscriptions/listen"],
  ["resources/unsubscribe", "subscriptions/listen"],
  ["tasks/list", undefined],
  ["tasks/result", "tasks/get"],
]);

/** Headers, fields and `_meta` keys that went with them. */
export const WITHDRAWN_NAMES = [
  "Mcp-Session-Id",
  "Last-Event-ID",
  "elicitationId",
  "execution.taskSupport",
  `${OFFICIAL_PREFIX}/related-task`,
  `${OFFICIAL_PREFIX}/model-immediate-response`,
];

export const METHODS_BY_ERA: Readonly<Record<Era, ReadonlySet<string>>> = {
  legacy: new Set([...IN_BOTH_ERAS, ...WITHDRAWN_METHODS.keys()]),
  modern: new Set([...IN_BOTH_ERAS, ...ADDED]),
};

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
