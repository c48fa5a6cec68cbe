import { REQUIRED } from "./required.js";
import type { Extension } from "./runtime/core/extension.js";
import * as runtime from "./runtime/core/validation.js";
import {
  CLIENT_NOTIFICATIONS,
  type ClientNotifications,
  type ClientSettings,
  DEFINITIONS,
  ERRORS,
  type ErrorData,
  EXTENSION_ID,
  MESSAGE_META,
  METHODS,
  type MessageMetaEntries,
  type Methods,
  NOTIFICATIONS,
  type Notifications,
  OBJECT_META,
  type ObjectMetaEntries,
  PROTOCOL_REVISIONS,
  REQUEST_META,
  RESULT_META,
  type RequestMetaEntries,
  type ResultMetaEntries,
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
  clientNotifications: ClientNotifications;
  requestMeta: RequestMetaEntries;
  resultMeta: ResultMetaEntries;
  messageMeta: MessageMetaEntries;
  objectMeta: ObjectMetaEntries;
  errors: ErrorData;
}

export type MethodName = keyof Methods;
export type NotificationName = keyof Notifications;
export type Definition = keyof typeof DEFINITIONS | "ToolResultMeta";
export type FindProblem = runtime.FindProblem<Definition>;

/** Makes a member of a definition required, unless `Content` has nothing that is. */
export type Needing<Definition, Member extends keyof Definition, Content> =
  Record<never, never> extends Content ? unknown : Required<Pick<Definition, Member>>;

/** This extension, as the runtime takes it. */
export const EXTENSION: Extension<Types> = {
  id: EXTENSION_ID,
  schema: { $defs: DEFINITIONS },
  required: REQUIRED,
  protocolRevisions: PROTOCOL_REVISIONS,
  methods: METHODS,
  notifications: NOTIFICATIONS,
  clientNotifications: CLIENT_NOTIFICATIONS,
  requestMeta: REQUEST_META,
  resultMeta: RESULT_META,
  messageMeta: MESSAGE_META,
  objectMeta: OBJECT_META,
  errors: ERRORS,
};

/** An extension that puts nothing on tool results leaves this definition out. */
export const hasToolResultMeta = "ToolResultMeta" in DEFINITIONS;

/** Checks values against the schema's definitions. Its argument is ignored. */
export function validateWith(_fromJsonSchema?: unknown): FindProblem {
  return runtime.validatorFor(EXTENSION.schema);
}
