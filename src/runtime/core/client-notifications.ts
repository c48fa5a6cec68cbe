import {
  type AuthInfo,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  isJSONRPCNotification,
  type JSONRPCNotification,
  type McpServer,
  PROTOCOL_VERSION_META_KEY,
} from "@modelcontextprotocol/server";
import { refuseUnauthorized } from "./authorized-only.js";
import { callerOf } from "./caller.js";
import { report } from "./errors.js";
import {
  type Awaitable,
  type ClientNotificationName,
  type Extension,
  type ExtensionTypes,
  namesIn,
} from "./extension.js";
import { type Capabilities, explainInactive, negotiate } from "./negotiation.js";
import { isModern } from "./revision.js";
import { assertValid, findMessageProblem } from "./validation.js";

/** The client that has sent a notification. It has the extension active. */
export interface Sender<Types extends ExtensionTypes> {
  /** Validated against the schema. */
  clientSettings: Types["clientSettings"];
  /** Tells callers apart by their authorization, as `call.caller` does. */
  caller: string;
}

export type Listener<Types extends ExtensionTypes, Name extends ClientNotificationName<Types>> = (
  params: Types["clientNotifications"][Name],
  sender: Sender<Types>,
) => Awaitable<void>;

export type Listeners<Types extends ExtensionTypes> = {
  [Name in ClientNotificationName<Types>]: Listener<Types, Name> | undefined;
};

/**
 * The SDK gives a notification's handler neither the client's capabilities, which it takes out of
 * `_meta`, nor its authorization. So this reads what the server's transport receives.
 */
export function listenToClient<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  listeners: Listeners<Types> | undefined,
  mcp: McpServer,
): void {
  const table = extension.clientNotifications;
  if (!table || namesIn(table).length === 0) return;
  const names = new Map(namesIn(table).map((name) => [table[name].method, name]));

  async function receive({ method, params = {} }: JSONRPCNotification, authInfo?: AuthInfo) {
    const name = names.get(method);
    if (!table || name === undefined) return;
    refuseUnauthorized(mcp, authInfo);
    const { _meta = {}, ...content } = params;
    const {
      [CLIENT_CAPABILITIES_META_KEY]: declared,
      [PROTOCOL_VERSION_META_KEY]: _version,
      [CLIENT_INFO_META_KEY]: _client,
      ...meta
    }: Record<string, unknown> = _meta;
    const negotiation = negotiate<Types["clientSettings"]>(
      extension,
      "ClientSettings",
      isModern(mcp) ? (declared as Capabilities | undefined) : mcp.server.getClientCapabilities(),
      mcp.server.getNegotiatedProtocolVersion(),
    );
    if (negotiation.state !== "active") {
      throw new Error(`Ignored ${method}. ${explainInactive(extension.id, "client", negotiation)}`);
    }
    const own = Object.keys(meta).length > 0 ? { ...content, _meta: meta } : content;
    assertValid(findMessageProblem(extension.schema, table[name].notification, method, own));
    const sender = { clientSettings: negotiation.settings, caller: callerOf(authInfo) };
    await listeners?.[name]?.(own as Types["clientNotifications"][typeof name], sender);
  }

  const { server } = mcp;
  const connect = server.connect.bind(server);
  server.connect = (transport) => {
    // The SDK calls the function that a transport has already, and then handles the message itself.
    const earlier = transport.onmessage;
    transport.onmessage = (message, extra) => {
      earlier?.(message, extra);
      if ("id" in message || !isJSONRPCNotification(message)) return;
      // A notification has no answer, so only the server's operator can be told.
      receive(message, extra?.authInfo).catch((error) => report(mcp, error));
    };
    return connect(transport);
  };
}
