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
import { callerOf } from "./caller.js";
import {
  clientCapabilitiesOf,
  type Middleware,
  missingExtension,
  withdrawWithoutSession,
} from "./client-declaration.js";
import { errorForClient, report } from "./errors.js";
import {
  type AnyExtension,
  type Extension,
  type ExtensionTypes,
  type MethodName,
  type NotificationName,
  namesIn,
} from "./extension.js";
import { explainInactive, type Negotiation, negotiate } from "./negotiation.js";
import { assertValid, validatorFor } from "./validation.js";

/** One request from a client that has the extension active. */
export interface Call<Types extends ExtensionTypes> {
  /** Validated against the schema. */
  clientSettings: Types["clientSettings"];
  /** Tells callers apart by their authorization. */
  caller: string;
  /** The SDK's context, with the abort signal and the HTTP request. */
  context: ServerContext;
  /** Await it before returning: after the result, no stream is left to carry a notification. */
  notify<Name extends NotificationName<Types>>(
    name: Name,
    params: Types["notifications"][Name],
  ): Promise<void>;
}

type Awaitable<Value> = Value | Promise<Value>;

export interface ServerDefinition<Types extends ExtensionTypes> {
  settings: Types["serverSettings"];
  mandatory: boolean;
  /**
   * A handler for each request in the schema. To answer with an error, throw a `ProtocolError`.
   * Codes of your own belong outside -32768 to -32000.
   */
  methods: {
    [Name in MethodName<Types>]: (
      params: Types["methods"][Name]["params"],
      call: Call<Types>,
    ) => Awaitable<Types["methods"][Name]["result"]>;
  };
  /** Runs once for each finished tool call, and gives what its result carries in `_meta`, if any. */
  onToolResult(call: Call<Types>, result: Result): Awaitable<Types["toolResultMeta"] | undefined>;
}

const anyObject = fromJsonSchema<Record<string, unknown>>({ type: "object" });

/** Adds negotiation, validation and fallback to the handlers. */
export function serveExtension<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  definition: ServerDefinition<Types>,
): ServerExtension {
  const findProblem = validatorFor(extension.schema, fromJsonSchema);
  assertValid(findProblem("ServerSettings", definition.settings));
  return {
    id: extension.id,
    // Runs for each connection or HTTP request, so `mcp` must not outlive this closure.
    setup({ mcp, capability, use, setRequestHandler }) {
      capability(definition.settings as JSONObject);
      use("initialize", withdrawWithoutSession(extension.id, definition.mandatory));
      use("tools/call", wrapToolCalls(extension, definition, mcp));
      for (const name of namesIn(extension.methods)) {
        const { method } = extension.methods[name];
        setRequestHandler(method, { params: anyObject }, (params, context) =>
          answer(extension, definition, name, params, mcp, context),
        );
      }
    },
  };
}

/** Refusals happen in middleware: inside a tool, the SDK would turn them into text results. */
function wrapToolCalls<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  definition: ServerDefinition<Types>,
  mcp: McpServer,
): Middleware {
  const findProblem = validatorFor(extension.schema, fromJsonSchema);
  return async (request, context, next) => {
    const call = openCall(extension, mcp, context);
    if ("refusal" in call) {
      if (definition.mandatory) throw call.refusal;
      return next(request, context);
    }
    const result = await next(request, context);
    // A request for more input or a task handle is not yet the tool's result.
    if ((result.resultType ?? "complete") !== "complete") return result;
    try {
      const meta = await definition.onToolResult(call, result);
      if (meta === undefined) return result;
      assertValid(findProblem("ToolResultMeta", meta));
      return { ...result, _meta: { ...result._meta, [extension.id]: meta } };
    } catch (error) {
      // The tool has run. Failing the call now would invite the client to run it again.
      report(mcp, error);
      return result;
    }
  };
}

async function answer<Types extends ExtensionTypes, Name extends MethodName<Types>>(
  extension: Extension<Types>,
  definition: ServerDefinition<Types>,
  name: Name,
  params: unknown,
  mcp: McpServer,
  context: ServerContext,
): Promise<Result> {
  const findProblem = validatorFor(extension.schema, fromJsonSchema);
  const call = openCall(extension, mcp, context);
  if ("refusal" in call) throw call.refusal;
  const { method, request, result: resultDefinition } = extension.methods[name];
  const problem = findProblem(request, { method, params });
  if (problem) throw new ProtocolError(ProtocolErrorCode.InvalidParams, problem);
  try {
    const result = await definition.methods[name](params as Types["methods"][Name]["params"], call);
    assertValid(findProblem(resultDefinition, result));
    return result as Result;
  } catch (error) {
    throw errorForClient(mcp, error);
  }
}

/** Whether the extension is active for this request, and with which settings. */
export function negotiateRequest<Settings>(
  { id, schema }: AnyExtension,
  mcp: McpServer,
  context: ServerContext,
): Negotiation<Settings> {
  return negotiate(id, clientCapabilitiesOf(mcp, context), (settings) =>
    validatorFor(schema, fromJsonSchema)("ClientSettings", settings),
  );
}

function openCall<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  mcp: McpServer,
  context: ServerContext,
): Call<Types> | { refusal: Error } {
  const { id, schema } = extension;
  const findProblem = validatorFor(schema, fromJsonSchema);
  const negotiation = negotiateRequest<Types["clientSettings"]>(extension, mcp, context);
  if (negotiation.state !== "active") {
    const refusal = missingExtension(id, explainInactive(id, "client", negotiation));
    if (negotiation.state === "invalid") report(mcp, refusal);
    return { refusal };
  }
  return {
    clientSettings: negotiation.settings,
    caller: callerOf(context.http?.authInfo),
    context,
    async notify(name, params) {
      const { method, notification } = extension.notifications[name];
      assertValid(findProblem(notification, { method, params }));
      // Only the request's own stream reaches the client on every transport and revision.
      await context.mcpReq.notify({ method, params: params as JSONObject });
    },
  };
}
