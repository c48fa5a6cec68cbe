/** The types of what an extension puts on the wire. */
export interface ExtensionTypes {
  clientSettings: unknown;
  serverSettings: unknown;
  toolResultMeta: unknown;
  methods: Record<string, { params: unknown; result: unknown }>;
  notifications: Record<string, unknown>;
}

export type MethodName<Types extends ExtensionTypes> = keyof Types["methods"] & string;
export type NotificationName<Types extends ExtensionTypes> = keyof Types["notifications"] & string;

export interface Schema {
  $defs: Record<string, unknown>;
}

/** All that the runtime knows of an extension. */
export interface Extension<Types extends ExtensionTypes = ExtensionTypes> {
  id: string;
  schema: Schema;
  /** Each request's name on the wire, and the names of its definitions in the schema. */
  methods: Record<MethodName<Types>, { method: string; request: string; result: string }>;
  notifications: Record<NotificationName<Types>, { method: string; notification: string }>;
}

/** For code that needs no message table, and so serves an extension with any types. */
export type AnyExtension = Pick<Extension, "id" | "schema">;

export function namesIn<Name extends string>(table: Record<Name, unknown>): Name[] {
  return Object.keys(table) as Name[];
}
