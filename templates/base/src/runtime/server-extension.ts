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
import {
  type ClientSettings,
  EXTENSION_ID,
  type Methods,
  type Notifications,
  type ServerSettings,
  type ToolResultMeta,
} from "../generated/types.js";
import { callerOf } from "./caller.js";
import {
  clientCapabilitiesOf,
  type Middleware,
  missingExtension,
  withdrawWithoutSession,
} from "./client-declaration.js";
import { errorForClient, report } from "./errors.js";
import {
  type MethodName,
  methodNames,
  methods,
  type NotificationName,
  notifications,
} from "./messages.js";
import { explainInactive, negotiate } from "./negotiation.js";
import { assertValid, validateWith } from "./validation.js";

/** One request from a client that has the extension active. */
export interface Call {
  /** Validated against the schema. */
  clientSettings: ClientSettings;
  /** Tells callers apart by their authorization. */
  caller: string;
  /** The SDK's context, with the abort signal and the HTTP request. */
  context: ServerContext;
  /** Await it before returning: after the result, no stream is left to carry a notification. */
  notify<Name extends NotificationName>(name: Name, params: Notifications[Name]): Promise<void>;
}

type Awaitable<Value> = Value | Promise<Value>;

export interface ServerDefinition {
  settings: ServerSettings;
  mandatory: boolean;
  /**
   * A handler for each request in the schema. To answer with an error, throw a `ProtocolError`.
   * Codes of your own belong outside -32768 to -32000.
   */
  methods: {
    [Name in MethodName]: (
      params: Methods[Name]["params"],
      call: Call,
    ) => Awaitable<Methods[Name]["result"]>;
  };
  /** Runs once for each finished tool call, and gives what its result carries in `_meta`, if any. */
  onToolResult(call: Call, result: Result): Awaitable<ToolResultMeta | undefined>;
}

const findProblem = validateWith(fromJsonSchema);
const anyObject = fromJsonSchema<Record<string, unknown>>({ type: "object" });

/** Adds negotiation, validation and fallback to the handlers. */
export function defineServerExtension(definition: ServerDefinition): ServerExtension {
  assertValid(findProblem("ServerSettings", definition.settings));
  return {
    id: EXTENSION_ID,
    // Runs for each connection or HTTP request, so `mcp` must not outlive this closure.
    setup({ mcp, capability, use, setRequestHandler }) {
      capability(definition.settings as JSONObject);
      use("initialize", withdrawWithoutSession(definition.mandatory));
      use("tools/call", wrapToolCalls(definition, mcp));
      for (const name of methodNames) {
        const { method } = methods[name];
        setRequestHandler(method, { params: anyObject }, (params, context) =>
          answer(definition, name, params, mcp, context),
        );
      }
    },
  };
}

/** Refusals happen in middleware: inside a tool, the SDK would turn them into text results. */
function wrapToolCalls(definition: ServerDefinition, mcp: McpServer): Middleware {
  return async (request, context, next) => {
    const call = openCall(mcp, context);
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
      return { ...result, _meta: { ...result._meta, [EXTENSION_ID]: meta } };
    } catch (error) {
      // The tool has run. Failing the call now would invite the client to run it again.
      report(mcp, error);
      return result;
    }
  };
}

async function answer<Name extends MethodName>(
  definition: ServerDefinition,
  name: Name,
  params: unknown,
  mcp: McpServer,
  context: ServerContext,
): Promise<Result> {
  const call = openCall(mcp, context);
  if ("refusal" in call) throw call.refusal;
  const { method, request, result: resultDefinition } = methods[name];
  const problem = findProblem(request, { method, params });
  if (problem) throw new ProtocolError(ProtocolErrorCode.InvalidParams, problem);
  try {
    const result = await definition.methods[name](params as Methods[Name]["params"], call);
    assertValid(findProblem(resultDefinition, result));
    return result as Result;
  } catch (error) {
    throw errorForClient(mcp, error);
  }
}

/** Whether the extension is active for this request, and with which settings. */
export function negotiateRequest(mcp: McpServer, context: ServerContext) {
  return negotiate<ClientSettings>(clientCapabilitiesOf(mcp, context), (settings) =>
    findProblem("ClientSettings", settings),
  );
}

function openCall(mcp: McpServer, context: ServerContext): Call | { refusal: Error } {
  const negotiation = negotiateRequest(mcp, context);
  if (negotiation.state !== "active") {
    const refusal = missingExtension(explainInactive("client", negotiation));
    if (negotiation.state === "invalid") report(mcp, refusal);
    return { refusal };
  }
  return {
    clientSettings: negotiation.settings,
    caller: callerOf(context.http?.authInfo),
    context,
    async notify(name, params) {
      const { method, notification } = notifications[name];
      assertValid(findProblem(notification, { method, params }));
      // Only the request's own stream reaches the client on every transport and revision.
      await context.mcpReq.notify({ method, params: params as JSONObject });
    },
  };
}
