export { LegacySessions, type SessionLimits } from "./runtime/http/legacy-sessions.js";
export { type HttpOptions, type Listener, listen, serveHttp } from "./runtime/http/serve.js";
export { refuseTaskSubscription } from "./runtime/http/task-subscription.js";
