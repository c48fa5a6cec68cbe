import schema from "../../schema/draft/schema.json" with { type: "json" };
import type { Extension } from "./runtime/core/extension.js";
import * as runtime from "./runtime/core/validation.js";
import {
  type ClientSettings,
  EXTENSION_ID,
  METHODS,
  type Methods,
  NOTIFICATIONS,
  type Notifications,
  type ServerSettings,
  type ToolResultMeta,
} from "./types.js";

export { assertValid } from "./runtime/core/validation.js";

export interface Types {
  clientSettings: ClientSettings;
  serverSettings: ServerSettings;
  toolResultMeta: ToolResultMeta;
  methods: Methods;
  notifications: Notifications;
}

export type MethodName = keyof Methods;
export type NotificationName = keyof Notifications;
export type Definition = keyof typeof schema.$defs | "ToolResultMeta";
export type FindProblem = runtime.FindProblem<Definition>;

/** This extension, as the runtime takes it. */
export const EXTENSION: Extension<Types> = {
  id: EXTENSION_ID,
  schema,
  methods: METHODS,
  notifications: NOTIFICATIONS,
};

/** An extension that puts nothing on tool results leaves this definition out. */
export const hasToolResultMeta = "ToolResultMeta" in schema.$defs;

/** Checks values against the schema's definitions. Pass `fromJsonSchema` of either SDK package. */
export function validateWith(fromJsonSchema: runtime.Compile): FindProblem {
  return runtime.validatorFor(schema, fromJsonSchema);
}
