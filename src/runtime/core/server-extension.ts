import {
  fromJsonSchema,
  type JSONObject,
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type Result,
  type ServerContext,
  type ServerExtension,
} from "@modelcontextprotocol/server";
import { CACHEABLE_METHODS, keepPrivate } from "./cache-scope.js";
import { type CallContextFor, createCallContext } from "./call.js";
import { withdrawIfUnclaimed, withdrawWithoutSession } from "./client-declaration.js";
import { type Listeners, listenToClient } from "./client-notifications.js";
import { errorForClient } from "./errors.js";
import {
  type Awaitable,
  type Extension,
  type ExtensionTypes,
  HANDSHAKE_METHODS,
  type MethodName,
  namesIn,
} from "./extension.js";
import { withInputRounds } from "./input-requests.js";
import { declarationOf } from "./negotiation.js";
import { methodsToWrap, type ServerCoreHandlers, wrapCoreMethod } from "./server-hooks.js";
import type { TaskHook } from "./task-hook.js";
import { keepObjectMeta } from "./tool-meta.js";
import { assertValid, findMessageProblem, findResultProblem, withDeclared } from "./validation.js";

export {
  type ActiveCallContext,
  type CallContext,
  createCallContext,
  negotiateRequest,
} from "./call.js";
export type { Listener } from "./client-notifications.js";
export { bindMetaFor, type ServerMetaFor } from "./server-meta.js";

export interface ServerDefinition<Types extends ExtensionTypes> extends ServerCoreHandlers<Types> {
  settings?: Types["serverSettings"];
  /**
   * A handler for each request that the schema has a client send. To answer with an error, throw an
   * `extensionError` or a `ProtocolError`.
   */
  methods?: {
    [Name in MethodName<Types>]: (
      params: Types["methods"][Name]["params"],
      call: CallContextFor<Types, Types["methods"][Name]>,
    ) => Awaitable<Types["methods"][Name]["result"]>;
  };
  /** A listener, or undefined, for each notification that the schema has a client send. */
  notifications?: Listeners<Types>;
  /** Can change each task that a client is sent: its handle, and each result of `tasks/get`. */
  onTask?: TaskHook<Types>;
}

const anyObject = fromJsonSchema<Record<string, unknown>>({ type: "object" });

/** Adds negotiation, validation and fallback to the handlers. */
export function serveExtension<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  definition: ServerDefinition<Types>,
): ServerExtension {
  const { settings = {} } = definition;
  const declaration = declarationOf(extension.schema, "ServerSettings", settings);
  const coreMethods = methodsToWrap(extension, definition);
  return {
    id: extension.id,
    // Runs for each connection or HTTP request, so `mcp` must not outlive this closure.
    setup({ mcp, capability, require, use, setRequestHandler }) {
      for (const { id } of extension.required ?? []) {
        // An add-on declares its extension without being in the server's list.
        if (!mcp.server.getCapabilities().extensions?.[id]) require(id);
      }
      capability(declaration as JSONObject);
      for (const method of HANDSHAKE_METHODS) use(method, withdrawIfUnclaimed(extension, mcp));
      use("initialize", withdrawWithoutSession(extension.id, definition.mandatory ?? false));
      for (const method of CACHEABLE_METHODS) use(method, keepPrivate(mcp));
      for (const method of coreMethods)
        use(method, withInputRounds(mcp, wrapCoreMethod(extension, definition, mcp)));
      keepObjectMeta(extension, mcp, definition.objectMeta);
      listenToClient(extension, definition.notifications, mcp);
      for (const name of namesIn(extension.methods)) {
        const { method } = extension.methods[name];
        setRequestHandler(method, { params: anyObject }, (params, context) =>
          answer(extension, definition, name, params, mcp, context),
        );
      }
    },
  };
}

async function answer<Types extends ExtensionTypes, Name extends MethodName<Types>>(
  whole: Extension<Types>,
  { methods }: ServerDefinition<Types>,
  name: Name,
  received: object,
  mcp: McpServer,
  context: ServerContext,
): Promise<Result> {
  const { call, extension, refusal } = createCallContext(whole, mcp, context);
  const { method, request, result: resultDefinition, undeclared } = extension.methods[name];
  if (refusal && !undeclared) throw refusal;
  const params = withDeclared(extension.schema, request, received, {
    inputResponses: context.mcpReq.inputResponses,
    requestState: context.mcpReq.requestState(),
  });
  const problem = findMessageProblem(extension.schema, request, method, params);
  if (problem) throw new ProtocolError(ProtocolErrorCode.InvalidParams, problem);
  try {
    if (!methods?.[name]) throw new TypeError(`The server has no handler for ${method}`);
    const result = await methods[name](
      params as Types["methods"][Name]["params"],
      call as CallContextFor<Types, Types["methods"][Name]>,
    );
    assertValid(findResultProblem(extension.schema, resultDefinition, result));
    return result as Result;
  } catch (error) {
    throw errorForClient(mcp, error);
  }
}
