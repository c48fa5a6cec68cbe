import {
  type InputRequiredResult,
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type RequestTypeMap,
  type Result,
  type ResultTypeMap,
} from "@modelcontextprotocol/server";
import {
  type ActiveCallContext,
  type CallContext,
  type CallContextFor,
  createCallContext,
} from "./call.js";
import type { Middleware } from "./client-declaration.js";
import { errorForClient, report } from "./errors.js";
import {
  type Awaitable,
  type Extension,
  type ExtensionTypes,
  HANDSHAKE_METHODS,
  type HandshakeMethod,
  type MetaEntry,
  refuseUnwrappable,
  SERVER_METHODS,
  type ServerMethod,
  TASK_METHODS,
  type TaskMethod,
} from "./extension.js";
import { entriesOn, entryValue, type MetaHolder, withEntry } from "./meta.js";
import { type Capabilities, declarationOf } from "./negotiation.js";
import { validatorFor } from "./validation.js";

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
export type ServerHooks<Context> = {
  [Method in Wrappable]?: (
    request: RequestTypeMap[Method],
    next: (request: RequestTypeMap[Method]) => Promise<ResultOf<Method>>,
    call: Context,
  ) => Awaitable<ResultOf<Method>>;
} & {
  [Method in TaskMethod]?: (
    request: TaskRequest<Method>,
    next: (request: TaskRequest<Method>) => Promise<Result>,
    call: Context,
  ) => Awaitable<Result>;
};

interface TaskRequest<Method> {
  method: Method;
  params: { taskId: string; [member: string]: unknown };
}

/** What an extension does with the core protocol's requests. */
export interface ServerCoreHandlers<Types extends ExtensionTypes> {
  /** Refuse tool calls from clients without the extension, instead of falling back. */
  mandatory?: boolean;
  /** Gives one client other settings than `settings`, when it connects. */
  settingsFor?(call: CallContext<Types>): Awaitable<Types["serverSettings"]>;
  /** For clients that have the extension active. */
  hooks?: ServerHooks<ActiveCallContext<Types>>;
  /** For every client. These run around `hooks`. */
  hooksForAllClients?: ServerHooks<CallContext<Types>>;
  /** Gives each `_meta` entry of a finished result, for the clients that it serves. */
  resultMeta?: {
    [Name in keyof Types["resultMeta"]]?: (
      call: CallContextFor<Types, Types["resultMeta"][Name]>,
      request: RequestTypeMap[Types["resultMeta"][Name]["method"]],
      result: ResultTypeMap[Types["resultMeta"][Name]["method"]],
    ) => Awaitable<Types["resultMeta"][Name]["value"] | undefined>;
  };
  /** Runs once for each finished tool call, and gives its result's `ToolResultMeta`, if any. */
  onToolResult?(
    call: ActiveCallContext<Types>,
    result: Result,
  ): Awaitable<Types["toolResultMeta"] | undefined>;
}

type IncomingRequest = Parameters<Middleware>[0];
type ServerStep = (request: IncomingRequest) => Promise<Result>;
type AnyServerHook = (
  request: IncomingRequest,
  next: ServerStep,
  call: unknown,
) => Awaitable<Result>;
type AnyMetaHandler = (call: unknown, request: IncomingRequest, result: Result) => unknown;

/** The core methods that the extension has anything to do with. */
export function methodsToWrap<Types extends ExtensionTypes>(
  { requestMeta = {}, resultMeta = {} }: Extension<Types>,
  handlers: ServerCoreHandlers<Types>,
): Set<string> {
  const hooked = Object.keys({ ...handlers.hooks, ...handlers.hooksForAllClients });
  refuseUnwrappable("server", hooked, [...SERVER_METHODS, ...HANDSHAKE_METHODS, ...TASK_METHODS]);
  return new Set([
    ...hooked,
    ...[requestMeta, resultMeta].flatMap(Object.values).flatMap(({ methods }) => methods),
    ...(handlers.mandatory || handlers.onToolResult ? ["tools/call"] : []),
    ...(handlers.settingsFor ? HANDSHAKE_METHODS : []),
  ]);
}

/** Refusals happen in middleware: inside a tool, the SDK would turn them into text results. */
export function wrapCoreMethod<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  handlers: ServerCoreHandlers<Types>,
  mcp: McpServer,
): Middleware {
  return async (request, context, next) => {
    const method = request.method as Wrappable;
    // The SDK has not yet taken note of the capabilities in `initialize`.
    const declared = method === "initialize" ? request.params?.capabilities : undefined;
    const { call, refusal } = createCallContext(extension, mcp, context, declared as Capabilities);
    if (refusal && handlers.mandatory && method === "tools/call") throw refusal;
    const hooks = [
      handlers.hooksForAllClients?.[method],
      refusal ? undefined : handlers.hooks?.[method],
    ].filter(Boolean) as unknown as AnyServerHook[];
    const entries = entriesOn(extension.requestMeta, method, !refusal || hooks.length > 0);
    readMeta(extension, entries, request, call, mcp);

    // What the server itself throws reaches the client as it would without the extension.
    const passedOn = new Set<unknown>();
    const serve: ServerStep = async (changed) => {
      try {
        return await next(changed, context);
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
      if ((result.resultType ?? "complete") !== "complete") return result;
      return await withResultMeta(extension, handlers, call, request, result, mcp);
    } catch (error) {
      throw passedOn.has(error) ? error : errorForClient(mcp, error);
    }
  };
}

function readMeta<Types extends ExtensionTypes>(
  { schema }: Extension<Types>,
  entries: [name: string, entry: MetaEntry][],
  { params }: IncomingRequest,
  call: CallContext<Types>,
  mcp: McpServer,
): void {
  for (const [name, { key, definition, ignoreInvalid }] of entries) {
    const value = entryValue(params as MetaHolder | undefined, key);
    if (value === undefined) continue;
    const problem = validatorFor(schema)(definition, value);
    if (!problem) Object.assign(call.meta, { [name]: value });
    else if (ignoreInvalid) report(mcp, problem);
    else throw new ProtocolError(ProtocolErrorCode.InvalidParams, `_meta["${key}"]: ${problem}`);
  }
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

async function withResultMeta<Types extends ExtensionTypes>(
  { id, schema, resultMeta }: Extension<Types>,
  handlers: ServerCoreHandlers<Types>,
  call: CallContext<Types>,
  request: IncomingRequest,
  result: Result,
  mcp: McpServer,
): Promise<Result> {
  const isActive = call.clientSettings !== undefined;
  const given = (handlers.resultMeta ?? {}) as Record<string, AnyMetaHandler | undefined>;
  const sources = entriesOn(resultMeta, request.method, isActive).map(
    ([name, { key, definition }]) => ({
      entry: { key, definition },
      give: () => given[name]?.(call, request, result),
    }),
  );
  if (isActive && request.method === "tools/call") {
    const entry = { key: id, definition: "ToolResultMeta" };
    sources.push({
      entry,
      give: () => handlers.onToolResult?.(call as ActiveCallContext<Types>, result),
    });
  }
  let extended = result;
  for (const { entry, give } of sources) {
    try {
      extended = withEntry(schema, extended, entry, await give());
    } catch (error) {
      // The request has run. Failing it now would invite the client to run it again.
      report(mcp, error);
    }
  }
  return extended;
}
