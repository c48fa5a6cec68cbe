import {
  type Client,
  type ClientExtension,
  fromJsonSchema,
  type JSONObject,
  type RequestOptions,
} from "@modelcontextprotocol/client";
import {
  type ClientSettings,
  EXTENSION_ID,
  type Methods,
  type Notifications,
  type ServerSettings,
  type ToolResultMeta,
} from "../generated/types.js";
import {
  type MethodName,
  methods,
  type NotificationName,
  notificationNames,
  notifications,
} from "./messages.js";
import { explainInactive, type Negotiation, negotiate } from "./negotiation.js";
import { assertValid, hasToolResultMeta, validateWith } from "./validation.js";

export interface ClientDefinition {
  settings: ClientSettings;
  /** A listener, or undefined, for each notification in the schema. */
  notifications: {
    [Name in NotificationName]: ((params: Notifications[Name]) => void) | undefined;
  };
}

export interface NegotiatingExtension extends ClientExtension {
  /** Whether the connected server supports the extension, and with which settings. */
  negotiation(): Negotiation<ServerSettings>;
  /** The extension's data on a tool result, if the extension is active and the data is valid. */
  metaOf(result: { _meta?: Record<string, unknown> }): ToolResultMeta | undefined;
}

export interface Link {
  extension: NegotiatingExtension;
  /** Rejects, without sending anything, unless the extension is active. */
  request<Name extends MethodName>(
    name: Name,
    params: Methods[Name]["params"],
    options?: RequestOptions,
  ): Promise<Methods[Name]["result"]>;
}

const findProblem = validateWith(fromJsonSchema);
const anyObject = fromJsonSchema<Record<string, unknown>>({ type: "object" });

/** Adds negotiation and validation to the listeners, and gives the means to send requests. */
export function defineClientExtension(definition: ClientDefinition): Link {
  assertValid(findProblem("ClientSettings", definition.settings));
  let client: Client | undefined;

  function negotiation(): Negotiation<ServerSettings> {
    return negotiate(client?.getServerCapabilities(), (settings) =>
      findProblem("ServerSettings", settings),
    );
  }

  /** Invalid data from the server goes to `client.onerror` and is otherwise ignored. */
  function isUsable(problem: string | undefined): boolean {
    if (negotiation().state !== "active") return false;
    if (problem) client?.onerror?.(new Error(problem));
    return !problem;
  }

  function listen<Name extends NotificationName>(target: Client, name: Name): void {
    const { method, notification } = notifications[name];
    target.setNotificationHandler(method, { params: anyObject }, (params) => {
      if (!isUsable(findProblem(notification, { method, params }))) return;
      return definition.notifications[name]?.(params as Notifications[Name]);
    });
  }

  const extension: NegotiatingExtension = {
    id: EXTENSION_ID,
    setup(context) {
      if (client) throw new Error(`Create a separate ${EXTENSION_ID} extension for each client`);
      client = context.client;
      context.capability(definition.settings as JSONObject);
      for (const name of notificationNames) listen(client, name);
    },
    negotiation,
    metaOf(result) {
      const meta = hasToolResultMeta ? result._meta?.[EXTENSION_ID] : undefined;
      if (meta === undefined || !isUsable(findProblem("ToolResultMeta", meta))) return undefined;
      return meta as ToolResultMeta;
    },
  };

  return {
    extension,
    async request<Name extends MethodName>(
      name: Name,
      params: Methods[Name]["params"],
      options?: RequestOptions,
    ) {
      if (!client) throw new Error(`Pass the ${EXTENSION_ID} extension to a Client first`);
      // Checked here, because each transport reports an unknown method in a different way.
      const server = negotiation();
      if (server.state !== "active") throw new Error(explainInactive("server", server));
      const { method, request, result: resultDefinition } = methods[name];
      const message = { method, params: params as JSONObject };
      assertValid(findProblem(request, message));
      const result = await client.request(message, anyObject, options);
      const problem = findProblem(resultDefinition, result);
      if (problem) throw new Error(`The server's answer to ${method} is unusable. ${problem}`);
      return result as Methods[Name]["result"];
    },
  };
}
