import type { JSONObject, McpServer, Result, ServerContext } from "@modelcontextprotocol/server";
import { callerOf } from "./caller.js";
import {
  clientCapabilitiesOf,
  missingExtension,
  protocolRevisionOf,
} from "./client-declaration.js";
import { report } from "./errors.js";
import type { AnyExtension, Extension, ExtensionTypes, NotificationName } from "./extension.js";
import { type Message, withEntry } from "./meta.js";
import { type Capabilities, explainInactive, type Negotiation, negotiate } from "./negotiation.js";
import { requiredOfBoth } from "./required.js";
import { extensionIn, mayEndInClaimed } from "./revision.js";
import { readToolMeta, type ToolMeta } from "./tool-meta.js";
import { assertValid, findMessageProblem } from "./validation.js";

/** One request from any client. */
export interface CallContext<Types extends ExtensionTypes> {
  /** Validated against the schema. Undefined unless the client has the extension active. */
  clientSettings: Types["clientSettings"] | undefined;
  /** The request's `_meta` entries and members, validated, by their names in the code. */
  meta: { [Name in keyof Types["requestMeta"]]?: Types["requestMeta"][Name]["value"] };
  /**
   * The entries and members of a registered tool, by their names in the code, or undefined for an
   * unknown tool. A value that a function gives is there only if this client would be sent it.
   */
  toolMeta(tool: string): Promise<ToolMeta<Types> | undefined>;
  /** Tells callers apart by their authorization. */
  caller: string;
  /** The SDK's context, with the abort signal and the HTTP request. */
  context: ServerContext;
  /**
   * Await it before returning: after the result, no stream is left to carry a notification. A client
   * that does not have the extension active gets none.
   */
  notify<Name extends NotificationName<Types>>(
    name: Name,
    params: Types["notifications"][Name],
  ): Promise<void>;
  /** A copy of the result with one of the schema's `_meta` entries or members, validated. */
  withMeta<Holder extends Result, Name extends keyof Types["resultMeta"] & string>(
    result: Holder,
    name: Name,
    value: Types["resultMeta"][Name]["value"] | undefined,
  ): Holder;
  /**
   * The same for a core request or notification that the server is about to send. A client that
   * does not have the extension active gets the message as it is, unless the entry is for all.
   */
  withMessageMeta<Name extends keyof Types["messageMeta"] & string, Sent extends Message>(
    message: Sent,
    name: Name,
    value: Types["messageMeta"][Name]["value"] | undefined,
  ): Sent;
}

/** One request from a client that has the extension active. */
export interface ActiveCallContext<Types extends ExtensionTypes> extends CallContext<Types> {
  /** Validated against the schema. */
  clientSettings: Types["clientSettings"];
}

/** What the handler of a method or of a `_meta` entry gets. */
export type CallContextFor<Types extends ExtensionTypes, Entry> = Entry extends { undeclared: true }
  ? CallContext<Types>
  : ActiveCallContext<Types>;

/** Whether the extension is active for this request, and with which settings. */
export function negotiateRequest<Settings>(
  extension: AnyExtension,
  mcp: McpServer,
  context: ServerContext,
): Negotiation<Settings> {
  const capabilities = clientCapabilitiesOf(mcp, context);
  return negotiate(extension, "ClientSettings", capabilities, protocolRevisionOf(mcp, context));
}

/** The context for the handler behind a hook, from which `createCallContext` has the same `meta`. */
export function withRequestMeta<Types extends ExtensionTypes>(
  { id }: AnyExtension,
  { context, meta }: CallContext<Types>,
): ServerContext {
  return { ...context, [requestMetaKey(id)]: meta };
}

function requestMetaKey(id: string): symbol {
  return Symbol.for(`${id} request meta`);
}

/** The params of `initialize`, of which the SDK takes note only after the middleware. */
export interface Handshake {
  capabilities?: Capabilities;
  protocolVersion?: string;
}

function revisionAskedIn(
  extension: AnyExtension,
  { protocolVersion }: Handshake,
): string | undefined {
  return mayEndInClaimed(extension, String(protocolVersion)) ? undefined : protocolVersion;
}

/**
 * `refusal` is there unless the extension is active. `extension` is what the request's protocol version has
 * of it.
 */
export function createCallContext<Types extends ExtensionTypes>(
  whole: Extension<Types>,
  mcp: McpServer,
  context: ServerContext,
  handshake?: Handshake,
): { call: CallContext<Types>; extension: Extension<Types>; refusal?: Error } {
  const capabilities = handshake ? handshake.capabilities : clientCapabilitiesOf(mcp, context);
  const protocolRevision = handshake
    ? revisionAskedIn(whole, handshake)
    : protocolRevisionOf(mcp, context);
  const extension = extensionIn(whole, protocolRevision);
  const { id, schema } = extension;
  const negotiation = negotiate<Types["clientSettings"]>(
    extension,
    "ClientSettings",
    capabilities,
    protocolRevision,
  );
  const call: CallContext<Types> = {
    clientSettings: negotiation.state === "active" ? negotiation.settings : undefined,
    meta: { ...Reflect.get(context, requestMetaKey(id)) },
    toolMeta: (tool) => readToolMeta(extension, call, mcp, tool),
    caller: callerOf(context.http?.authInfo),
    context,
    async notify(name, params) {
      const { method, notification } = extension.notifications[name];
      assertValid(findMessageProblem(schema, notification, method, params));
      if (negotiation.state !== "active") return;
      // Only the request's own stream reaches the client on every transport and protocol version.
      await context.mcpReq.notify({ method, params: params as JSONObject });
    },
    withMeta(result, name, value) {
      const entry = extension.resultMeta?.[name];
      // A task stands for the result of its tool call.
      const method = context.mcpReq.method.replace("tasks/get", "tools/call");
      if (!entry?.methods.includes(method)) {
        throw new TypeError(`The schema does not put ${name} on the result of ${method}`);
      }
      return withEntry(schema, result, entry, value);
    },
    withMessageMeta(message, name, value) {
      const entry = extension.messageMeta?.[name];
      if (!entry?.methods.includes(message.method)) {
        throw new TypeError(`The schema does not put ${name} on ${message.method}`);
      }
      const isSent = negotiation.state === "active" || entry.undeclared;
      if (value === undefined && entry.required && negotiation.state === "active") {
        throw new TypeError(`The schema requires ${name} on ${message.method}`);
      }
      if (!isSent || value === undefined) return message;
      return { ...message, params: withEntry(schema, message.params ?? {}, entry, value) };
    },
  };
  if (negotiation.state === "active") return { call, extension };
  const refusal = missingExtension(
    id,
    explainInactive(id, "client", negotiation),
    requiredOfBoth(extension.required),
  );
  if (negotiation.state === "invalid") report(mcp, refusal);
  return { call, extension, refusal };
}
