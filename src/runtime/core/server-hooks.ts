import type {
  InputRequiredResult,
  McpServer,
  RequestTypeMap,
  Result,
  ResultTypeMap,
} from "@modelcontextprotocol/server";
import {
  type ActiveCallContext,
  type CallContext,
  createCallContext,
  type Handshake,
  withRequestMeta,
} from "./call.js";
import type { Middleware } from "./client-declaration.js";
import { errorForClient } from "./errors.js";
import {
  type Awaitable,
  type Extension,
  type ExtensionTypes,
  HANDSHAKE_METHODS,
  type HandshakeMethod,
  type NamesOn,
  refuseUnwrappable,
  SERVER_METHODS,
  type ServerMethod,
  TASK_METHODS,
  type TaskMethod,
} from "./extension.js";
import { entriesOn } from "./meta.js";
import { type Capabilities, declarationOf } from "./negotiation.js";
import {
  methodsWithMeta,
  ResultWriter,
  readRequestMeta,
  type ServerMetaHandlers,
} from "./server-meta.js";

type Wrappable = ServerMethod | HandshakeMethod;

/** These three may ask the client for more input instead of answering. */
type ResultOf<Method extends Wrappable> = Method extends
  | "tools/call"
  | "prompts/get"
  | "resources/read"
  ? ResultTypeMap[Method] | InputRequiredResult
  : ResultTypeMap[Method];

/**
 * Runs around a core method. `next` gives the server's own answer to the request that it is given.
 * A hook runs before the SDK has validated the core params, so their types are not yet certain.
 */
export type ServerHooks<Context, RequestMeta = unknown> = {
  [Method in Wrappable]?: (
    request: RequestTypeMap[Method],
    next: (request: RequestTypeMap[Method]) => Promise<ResultOf<Method>>,
    call: Context & { meta: RequiredOn<RequestMeta, Method> },
  ) => Awaitable<ResultOf<Method>>;
} & {
  [Method in TaskMethod]?: (
    request: TaskRequest<Method>,
    next: (request: TaskRequest<Method>) => Promise<Result>,
    call: Context,
  ) => Awaitable<Result>;
};

/** The values without which a request is refused before any hook. */
type RequiredOn<Table, Method> = {
  [Name in NamesOn<Table, Method> as Table[Name] extends { required: true }
    ? Name
    : never]: Table[Name]["value" & keyof Table[Name]];
};

interface TaskRequest<Method> {
  method: Method;
  params: { taskId: string; [member: string]: unknown };
}

/** What an extension does with the core protocol's requests. */
export interface ServerCoreHandlers<Types extends ExtensionTypes>
  extends ServerMetaHandlers<Types> {
  /** Refuse tool calls from clients without the extension, instead of falling back. */
  mandatory?: boolean;
  /** Gives one client other settings than `settings`, when it connects. */
  settingsFor?(call: CallContext<Types>): Awaitable<Types["serverSettings"]>;
  /** For clients that have the extension active. */
  hooks?: ServerHooks<ActiveCallContext<Types>, Types["requestMeta"]>;
  /** For every client. These run around `hooks`. */
  hooksForAllClients?: ServerHooks<CallContext<Types>>;
}

type IncomingRequest = Parameters<Middleware>[0];
type ServerStep = (request: IncomingRequest) => Promise<Result>;
type AnyServerHook = (
  request: IncomingRequest,
  next: ServerStep,
  call: unknown,
) => Awaitable<Result>;

/** The core methods that the extension has anything to do with. */
export function methodsToWrap<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  handlers: ServerCoreHandlers<Types>,
): Set<string> {
  const hooked = Object.keys({ ...handlers.hooks, ...handlers.hooksForAllClients });
  refuseUnwrappable("server", hooked, [...SERVER_METHODS, ...HANDSHAKE_METHODS, ...TASK_METHODS]);
  return new Set([
    ...hooked,
    ...methodsWithMeta(extension),
    ...(handlers.mandatory || handlers.onToolResult ? ["tools/call"] : []),
    ...(handlers.settingsFor ? HANDSHAKE_METHODS : []),
  ]);
}

/** Refusals happen in middleware: inside a tool, the SDK would turn them into text results. */
export function wrapCoreMethod<Types extends ExtensionTypes>(
  whole: Extension<Types>,
  handlers: ServerCoreHandlers<Types>,
  mcp: McpServer,
): Middleware {
  return async (request, context, next) => {
    const method = request.method as Wrappable;
    const handshake = method === "initialize" ? (request.params as Handshake) : undefined;
    const { call, extension, refusal } = createCallContext(whole, mcp, context, handshake);
    if (refusal && handlers.mandatory && method === "tools/call") throw refusal;
    const hooks = [
      handlers.hooksForAllClients?.[method],
      refusal ? undefined : handlers.hooks?.[method],
    ].filter(Boolean) as unknown as AnyServerHook[];
    const entries = entriesOn(extension.requestMeta, method, !refusal || hooks.length > 0);
    readRequestMeta(extension, entries, request, call, mcp);
    const writer = new ResultWriter(extension, request, call, mcp);

    // What the server itself throws reaches the client as it would without the extension.
    const passedOn = new Set<unknown>();
    const serve: ServerStep = async (changed) => {
      try {
        return await writer.unpack(await next(changed, withRequestMeta(extension, call)));
      } catch (error) {
        passedOn.add(error);
        throw error;
      }
    };
    const chain = hooks.reduceRight<ServerStep>(
      (inner, hook) => async (changed) => hook(changed, inner, call),
      serve,
    );
    try {
      const result = await chain(request);
      if (method === "initialize" || method === "server/discover") {
        return await withOwnSettings(extension, handlers, call, result);
      }
      // A request for more input or a task handle is not yet the result.
      if ((result.resultType ?? "complete") !== "complete") return await writer.unpack(result);
      return await writer.complete(result, handlers);
    } catch (error) {
      throw passedOn.has(error) ? error : errorForClient(mcp, error);
    }
  };
}

async function withOwnSettings<Types extends ExtensionTypes>(
  { id, schema }: Extension<Types>,
  handlers: ServerCoreHandlers<Types>,
  call: CallContext<Types>,
  result: Result,
): Promise<Result> {
  if (!handlers.settingsFor) return result;
  const settings = declarationOf(schema, "ServerSettings", await handlers.settingsFor(call));
  const capabilities = result.capabilities as Capabilities;
  const extensions = { ...capabilities.extensions, [id]: settings };
  return { ...result, capabilities: { ...capabilities, extensions } };
}
