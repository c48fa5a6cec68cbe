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
import { type Call, openCall } from "./call.js";
import { withdrawWithoutSession } from "./client-declaration.js";
import { errorForClient } from "./errors.js";
import {
  type Awaitable,
  type Extension,
  type ExtensionTypes,
  type MethodName,
  namesIn,
} from "./extension.js";
import { withInputRounds } from "./input-requests.js";
import { declarationOf } from "./negotiation.js";
import { type CoreBehavior, methodsToWrap, wrapCoreMethod } from "./server-hooks.js";
import { assertValid, findMessageProblem, findResultProblem, withDeclared } from "./validation.js";

export { type Call, negotiateRequest, type OpenCall, openCall } from "./call.js";

export interface ServerDefinition<Types extends ExtensionTypes> extends CoreBehavior<Types> {
  settings?: Types["serverSettings"];
  /**
   * A handler for each request in the schema. To answer with an error, throw an `extensionError`
   * or a `ProtocolError`.
   */
  methods?: {
    [Name in MethodName<Types>]: (
      params: Types["methods"][Name]["params"],
      call: Call<Types>,
    ) => Awaitable<Types["methods"][Name]["result"]>;
  };
  /** Makes `methods` answer clients without the extension too, as if they had declared this. */
  defaultClientSettings?: Types["clientSettings"];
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
      use("initialize", withdrawWithoutSession(extension.id, definition.mandatory ?? false));
      for (const method of coreMethods)
        use(method, withInputRounds(mcp, wrapCoreMethod(extension, definition, mcp)));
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
  extension: Extension<Types>,
  { methods, defaultClientSettings }: ServerDefinition<Types>,
  name: Name,
  received: object,
  mcp: McpServer,
  context: ServerContext,
): Promise<Result> {
  const { call, refusal } = openCall(extension, mcp, context);
  if (refusal && defaultClientSettings === undefined) throw refusal;
  const clientSettings = call.clientSettings ?? defaultClientSettings;
  const { method, request, result: resultDefinition } = extension.methods[name];
  const params = withDeclared(extension.schema, request, received, {
    inputResponses: context.mcpReq.inputResponses,
    requestState: context.mcpReq.requestState(),
  });
  const problem = findMessageProblem(extension.schema, request, method, params);
  if (problem) throw new ProtocolError(ProtocolErrorCode.InvalidParams, problem);
  try {
    if (!methods?.[name]) throw new TypeError(`The server has no handler for ${method}`);
    const result = await methods[name](params as Types["methods"][Name]["params"], {
      ...call,
      clientSettings,
    });
    assertValid(findResultProblem(extension.schema, resultDefinition, result));
    return result as Result;
  } catch (error) {
    throw errorForClient(mcp, error);
  }
}
