import type { CoreObject } from "./core-objects.js";
import type { RequiredExtension } from "./required.js";

/** The types of what an extension puts on the wire. */
export interface ExtensionTypes {
  clientSettings: unknown;
  serverSettings: unknown;
  toolResultMeta: unknown;
  methods: Record<string, { params: unknown; result: unknown }>;
  /** A server's. */
  notifications: Record<string, unknown>;
  clientNotifications: Record<string, unknown>;
  requestMeta: Record<string, { method: ServerMethod; value: unknown }>;
  resultMeta: Record<string, { method: ServerMethod; value: unknown }>;
  /** On the core requests and notifications that a server sends. */
  messageMeta: Record<string, { method: string; value: unknown }>;
  objectMeta: Record<string, { object: CoreObject; value: unknown }>;
  errors: Record<string, unknown>;
}

type PlacesOf<Row> = Row[keyof Row & ("method" | "object")] & string;

/** The methods or core objects that one of the `Meta` tables names. */
export type PlacesIn<Table> = { [Name in keyof Table]: PlacesOf<Table[Name]> }[keyof Table];

/** The names that such a table puts on one of them. */
export type NamesOn<Table, Place> = {
  [Name in keyof Table]: Place extends PlacesOf<Table[Name]> ? Name : never;
}[keyof Table];

export type Awaitable<Value> = Value | Promise<Value>;

/** The core requests that a client sends once it is connected. */
export const SERVER_METHODS = [
  "tools/call",
  "tools/list",
  "prompts/get",
  "prompts/list",
  "resources/read",
  "resources/list",
  "resources/templates/list",
  "resources/subscribe",
  "resources/unsubscribe",
  "completion/complete",
  "logging/setLevel",
  "ping",
] as const;
export const HANDSHAKE_METHODS = ["initialize", "server/discover"] as const;
/** The requests of Tasks, which a server with that extension answers. */
export const TASK_METHODS = ["tasks/get", "tasks/update", "tasks/cancel"] as const;
/** The core requests that a client answers. */
export const CLIENT_METHODS = [
  "elicitation/create",
  "sampling/createMessage",
  "roots/list",
] as const;

export type ServerMethod = (typeof SERVER_METHODS)[number];
export type HandshakeMethod = (typeof HANDSHAKE_METHODS)[number];
export type TaskMethod = (typeof TASK_METHODS)[number];
export type ClientMethod = (typeof CLIENT_METHODS)[number];

export interface MethodEntry {
  /** Its name on the wire. */
  method: string;
  /** The names of its definitions in the schema. */
  request: string;
  result: string;
  /** A server answers it whether or not the extension is active. */
  undeclared?: true;
}

/** A value of the extension's on something of core's. In code, a member is like any other entry. */
export interface Entry {
  key: string;
  definition: string;
  /** It stands beside `_meta`, and not in it. */
  member?: true;
  /** It must be there while the extension is active. */
  required?: true;
  /** A request with an invalid value goes on without it, instead of getting -32602. */
  ignoreInvalid?: true;
  /** It is sent and read whether or not the extension is active. */
  undeclared?: true;
}

export interface MetaEntry extends Entry {
  methods: readonly string[];
}

export interface ObjectEntry extends Entry {
  objects: readonly CoreObject[];
}

export interface ErrorEntry {
  code: number;
  message: string;
  /** Of the error's data. */
  definition: string;
}

export type MethodName<Types extends ExtensionTypes> = keyof Types["methods"] & string;
export type NotificationName<Types extends ExtensionTypes> = keyof Types["notifications"] & string;

export type ClientNotificationName<Types extends ExtensionTypes> =
  keyof Types["clientNotifications"] & string;

export interface NotificationEntry {
  method: string;
  /** The name of its definition in the schema. */
  notification: string;
}

export interface Schema {
  $defs: Record<string, unknown>;
}

/** All that the runtime knows of an extension. */
export interface Extension<Types extends ExtensionTypes = ExtensionTypes> {
  id: string;
  schema: Schema;
  required?: RequiredExtension[];
  /** Those that the spec claims. Without the list, it applies to all. */
  protocolRevisions?: readonly string[];
  methods: Record<MethodName<Types>, MethodEntry>;
  notifications: Record<NotificationName<Types>, NotificationEntry>;
  clientNotifications?: Record<ClientNotificationName<Types>, NotificationEntry>;
  requestMeta?: Record<string, MetaEntry>;
  resultMeta?: Record<string, MetaEntry>;
  messageMeta?: Record<string, MetaEntry>;
  objectMeta?: Record<string, ObjectEntry>;
  errors?: Record<string, ErrorEntry>;
}

/** For code that needs no message table, and so serves an extension with any types. */
export type AnyExtension = Pick<Extension, "id" | "schema" | "required" | "protocolRevisions">;

export function namesIn<Name extends string>(table: Record<Name, unknown>): Name[] {
  return Object.keys(table) as Name[];
}

/** A hook that could never run is a mistake, whether or not a compiler has seen it. */
export function refuseUnwrappable(side: string, hooked: string[], wrappable: string[]): void {
  const method = hooked.find((name) => !wrappable.includes(name));
  if (method === undefined) return;
  throw new TypeError(
    `The SDK cannot wrap ${method} on a ${side}. A hook takes ${wrappable.join(", ")}`,
  );
}
