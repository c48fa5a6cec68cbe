import { METHODS, type Methods, NOTIFICATIONS, type Notifications } from "../generated/types.js";
import type { Definition } from "./validation.js";

export type MethodName = keyof Methods;
export type NotificationName = keyof Notifications;

// Stated types keep the runtime compiling when the schema has no method or no notification.
export const methods: Record<
  MethodName,
  { method: string; request: Definition; result: Definition }
> = METHODS;
export const notifications: Record<NotificationName, { method: string; notification: Definition }> =
  NOTIFICATIONS;

export const methodNames = Object.keys(methods) as MethodName[];
export const notificationNames = Object.keys(notifications) as NotificationName[];
