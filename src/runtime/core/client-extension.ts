import {
  type Client,
  type ClientExtension,
  fromJsonSchema,
  type JSONObject,
  type RequestOptions,
} from "@modelcontextprotocol/client";
import {
  type Extension,
  type ExtensionTypes,
  type MethodName,
  type NotificationName,
  namesIn,
} from "./extension.js";
import { explainInactive, type Negotiation, negotiate } from "./negotiation.js";
import { assertValid, validatorFor } from "./validation.js";

export interface ClientDefinition<Types extends ExtensionTypes> {
  settings: Types["clientSettings"];
  /** A listener, or undefined, for each notification in the schema. */
  notifications: {
    [Name in NotificationName<Types>]: ((params: Types["notifications"][Name]) => void) | undefined;
  };
}

export interface NegotiatingExtension<Types extends ExtensionTypes> extends ClientExtension {
  /** Whether the connected server supports the extension, and with which settings. */
  negotiation(): Negotiation<Types["serverSettings"]>;
  /** The extension's data on a tool result, if the extension is active and the data is valid. */
  metaOf(result: { _meta?: Record<string, unknown> }): Types["toolResultMeta"] | undefined;
}

export interface Link<Types extends ExtensionTypes> {
  extension: NegotiatingExtension<Types>;
  /** Rejects, without sending anything, unless the extension is active. */
  request<Name extends MethodName<Types>>(
    name: Name,
    params: Types["methods"][Name]["params"],
    options?: RequestOptions,
  ): Promise<Types["methods"][Name]["result"]>;
}

const anyObject = fromJsonSchema<Record<string, unknown>>({ type: "object" });

/** Adds negotiation and validation to the listeners, and gives the means to send requests. */
export function createLink<Types extends ExtensionTypes>(
  { id, schema, methods, notifications }: Extension<Types>,
  definition: ClientDefinition<Types>,
): Link<Types> {
  const findProblem = validatorFor(schema, fromJsonSchema);
  assertValid(findProblem("ClientSettings", definition.settings));
  let client: Client | undefined;

  function negotiation(): Negotiation<Types["serverSettings"]> {
    return negotiate(id, client?.getServerCapabilities(), (settings) =>
      findProblem("ServerSettings", settings),
    );
  }

  /** Invalid data from the server goes to `client.onerror` and is otherwise ignored. */
  function isUsable(problem: string | undefined): boolean {
    if (negotiation().state !== "active") return false;
    if (problem) client?.onerror?.(new Error(problem));
    return !problem;
  }

  function listen<Name extends NotificationName<Types>>(target: Client, name: Name): void {
    const { method, notification } = notifications[name];
    target.setNotificationHandler(method, { params: anyObject }, (params) => {
      if (!isUsable(findProblem(notification, { method, params }))) return;
      return definition.notifications[name]?.(params as Types["notifications"][Name]);
    });
  }

  const extension: NegotiatingExtension<Types> = {
    id,
    setup(context) {
      if (client) throw new Error(`Create a separate ${id} extension for each client`);
      client = context.client;
      context.capability(definition.settings as JSONObject);
      for (const name of namesIn(notifications)) listen(client, name);
    },
    negotiation,
    metaOf(result) {
      const meta = "ToolResultMeta" in schema.$defs ? result._meta?.[id] : undefined;
      if (meta === undefined || !isUsable(findProblem("ToolResultMeta", meta))) return undefined;
      return meta as Types["toolResultMeta"];
    },
  };

  return {
    extension,
    async request<Name extends MethodName<Types>>(
      name: Name,
      params: Types["methods"][Name]["params"],
      options?: RequestOptions,
    ) {
      if (!client) throw new Error(`Pass the ${id} extension to a Client first`);
      // Checked here, because each transport reports an unknown method in a different way.
      const server = negotiation();
      if (server.state !== "active") throw new Error(explainInactive(id, "server", server));
      const { method, request, result: resultDefinition } = methods[name];
      const message = { method, params: params as JSONObject };
      assertValid(findProblem(request, message));
      const result = await client.request(message, anyObject, options);
      const problem = findProblem(resultDefinition, result);
      if (problem) throw new Error(`The server's answer to ${method} is unusable. ${problem}`);
      return result as Types["methods"][Name]["result"];
    },
  };
}
