// The extension that the runtime's tests serve: a budget of tool calls, with every kind of message.

export const EXTENSION_ID = "com.example/budget";

export const METHODS = {
  status: { method: `${EXTENSION_ID}/status`, request: "StatusRequest", result: "StatusResult" },
};
export const NOTIFICATIONS = {
  low: { method: `notifications/${EXTENSION_ID}/low`, notification: "LowNotification" },
};

const count = { type: "integer", minimum: 0 };
const object = (properties, ...required) => ({ type: "object", properties, required });

const $defs = {
  ClientSettings: object({ warnBelow: count }),
  ServerSettings: object({ limit: count, windowMs: count, maxRunning: count }, "limit", "windowMs"),
  ToolResultMeta: object({ remaining: count }, "remaining"),
  StatusRequest: object({ method: { const: METHODS.status.method }, params: object({}) }, "method"),
  StatusResult: object({ remaining: count, resetsInMs: count }, "remaining", "resetsInMs"),
  LowNotification: object(
    { params: object({ remaining: count, warnBelow: count }, "remaining", "warnBelow") },
    "params",
  ),
  TaskProgress: object({ progress: count, total: count }, "progress"),
};

export const EXTENSION = {
  id: EXTENSION_ID,
  schema: { $defs },
  methods: METHODS,
  notifications: NOTIFICATIONS,
};

export const clientSettings = { warnBelow: 10 };
export const serverSettings = { limit: 10, windowMs: 3_600_000 };

export const invalidClientSettings = [{ ...clientSettings, warnBelow: "soon" }];
export const invalidServerSettings = [{ ...serverSettings, limit: "many" }];
