import {
  type Client,
  type ClientExtension,
  fromJsonSchema,
  type JSONObject,
  ProtocolError,
  type RequestOptions,
  type SpecTypes,
} from "@modelcontextprotocol/client";
import { type ClientCoreHandlers, wrapCoreMethods } from "./client-hooks.js";
import { declareOnlyWhereClaimed } from "./client-revision.js";
import {
  type ClientNotificationName,
  type Entry,
  type Extension,
  type ExtensionTypes,
  type MethodName,
  type NamesOn,
  type NotificationName,
  namesIn,
  type PlacesIn,
} from "./extension.js";
import { describeEntry, entriesOn, entryValue, type Message, type MetaHolder } from "./meta.js";
import { declarationOf, explainInactive, type Negotiation, negotiate } from "./negotiation.js";
import { createPendingMeta, type PendingMeta } from "./outgoing-meta.js";
import { requiredOfBoth } from "./required.js";
import { isUnclaimed } from "./revision.js";
import { assertValid, findMessageProblem, findResultProblem, validatorFor } from "./validation.js";

export interface ClientDefinition<Types extends ExtensionTypes> extends ClientCoreHandlers<Types> {
  settings?: Types["clientSettings"];
  /** A listener, or undefined, for each notification that the schema has a server send. */
  notifications?: {
    [Name in NotificationName<Types>]: ((params: Types["notifications"][Name]) => void) | undefined;
  };
}

/** One of the schema's errors. `name` tells which, and so the type of `data`. */
export type ExtensionError<Types extends ExtensionTypes> = {
  [Name in keyof Types["errors"]]: { name: Name; message: string; data: Types["errors"][Name] };
}[keyof Types["errors"]];

export interface NegotiatingExtension<Types extends ExtensionTypes> extends ClientExtension {
  /** Whether the connected server supports the extension, and with which settings. */
  negotiation(): Negotiation<Types["serverSettings"]>;
  /** The extension's data on a tool result, if the extension is active and the data is valid. */
  metaOf(result: MetaHolder): Types["toolResultMeta"] | undefined;
  /** A result's or a task's `_meta` entry or member by its name in the code, on the same terms. */
  metaOf<Name extends keyof Types["resultMeta"] & string>(
    // The SDK's type of a task does not name `_meta`.
    result: MetaHolder | { taskId: string },
    name: Name,
  ): Types["resultMeta"][Name]["value"] | undefined;
  /** An entry of a core request or notification from the server, on the same terms. */
  messageMetaOf<Name extends keyof Types["messageMeta"] & string>(
    message: Message,
    name: Name,
  ): Types["messageMeta"][Name]["value"] | undefined;
  /** An entry or member of a tool, a content block or another core object, on the same terms. */
  objectMetaOf<Name extends keyof Types["objectMeta"] & string>(
    object: SpecTypes[Types["objectMeta"][Name]["object"]],
    name: Name,
  ): Types["objectMeta"][Name]["value"] | undefined;
  /** Makes the `_meta` of one request. The runtime moves a member from there to its place. */
  metaFor<Method extends PlacesIn<Types["requestMeta"]>>(
    method: Method,
    values: {
      [Name in NamesOn<Types["requestMeta"], Method>]?: Types["requestMeta"][Name]["value"];
    },
  ): PendingMeta;
  /** Which of the schema's errors a request was rejected with, if any and if its data is valid. */
  errorOf(error: unknown): ExtensionError<Types> | undefined;
}

export interface ClientBinding<Types extends ExtensionTypes> {
  extension: NegotiatingExtension<Types>;
  /** Rejects, without sending anything, unless the extension is active. */
  request<Name extends MethodName<Types>>(
    name: Name,
    params: Types["methods"][Name]["params"],
    options?: RequestOptions,
  ): Promise<Types["methods"][Name]["result"]>;
  /** Sends nothing unless the extension is active. The server does not say whether it has acted. */
  notify<Name extends ClientNotificationName<Types>>(
    name: Name,
    params: Types["clientNotifications"][Name],
  ): Promise<void>;
  /** `request` for one method. */
  requester<Name extends MethodName<Types>>(
    name: Name,
  ): (
    ...args: Sending<Types["methods"][Name]["params"], [options?: RequestOptions]>
  ) => Promise<Types["methods"][Name]["result"]>;
  /** `notify` for one notification. */
  notifier<Name extends ClientNotificationName<Types>>(
    name: Name,
  ): (...args: Sending<Types["clientNotifications"][Name], []>) => Promise<void>;
}

/** The params may be left out for as long as the schema requires none. */
type Sending<Params, Rest extends unknown[]> =
  Record<never, never> extends Params ? [params?: Params, ...Rest] : [params: Params, ...Rest];

const anyObject = fromJsonSchema<Record<string, unknown>>({ type: "object" });

/** Adds negotiation and validation to the listeners, and gives the means to send messages. */
export function bindClient<Types extends ExtensionTypes>(
  model: Extension<Types>,
  definition: ClientDefinition<Types>,
): ClientBinding<Types> {
  const { id, schema, methods, notifications, resultMeta = {}, errors = {} } = model;
  const { settings = {} } = definition;
  const declaration = declarationOf(schema, "ClientSettings", settings);
  const findProblem = validatorFor(schema);
  let client: Client | undefined;

  function negotiation(): Negotiation<Types["serverSettings"]> {
    const revision = client?.getNegotiatedProtocolVersion();
    return negotiate(model, "ServerSettings", client?.getServerCapabilities(), revision);
  }

  /** Invalid data from the server goes to `client.onerror` and is otherwise ignored. */
  function isUsable(problem: string | undefined, undeclared = false): boolean {
    if (isUnclaimed(model, client?.getNegotiatedProtocolVersion())) return false;
    if (!undeclared && negotiation().state !== "active") return false;
    if (problem) client?.onerror?.(new Error(problem));
    return !problem;
  }

  function readEntry(holder: MetaHolder | undefined, entry: Entry): unknown {
    const value = entryValue(holder, entry);
    if (value !== undefined) {
      return isUsable(findProblem(entry.definition, value), entry.undeclared) ? value : undefined;
    }
    // A task is not yet the result that must have it.
    const isDue = entry.required && !(holder && "taskId" in holder);
    if (isDue) isUsable(`The server has left out the required ${describeEntry(entry)}`);
    return undefined;
  }

  function listen<Name extends NotificationName<Types>>(target: Client, name: Name): void {
    const { method, notification } = notifications[name];
    target.setNotificationHandler(method, { params: anyObject }, (params) => {
      if (!isUsable(findMessageProblem(schema, notification, method, params))) return;
      return definition.notifications?.[name]?.(params as Types["notifications"][Name]);
    });
  }

  const extension: NegotiatingExtension<Types> = {
    id,
    setup(context) {
      if (client) throw new Error(`Create a separate ${id} extension for each client`);
      for (const other of requiredOfBoth(model.required)) context.require(other);
      client = context.client;
      context.capability(declaration as JSONObject);
      declareOnlyWhereClaimed(model, client);
      wrapCoreMethods(model, definition, context, () => negotiation().state === "active");
      for (const name of namesIn(notifications)) listen(client, name);
    },
    negotiation,
    metaOf(result: MetaHolder, name?: string) {
      const entry =
        name === undefined ? { key: id, definition: "ToolResultMeta" } : resultMeta[name];
      return entry && entry.definition in schema.$defs ? readEntry(result, entry) : undefined;
    },
    messageMetaOf({ method, params }, name) {
      const entry = model.messageMeta?.[name];
      return entry?.methods.includes(method) ? readEntry(params, entry) : undefined;
    },
    objectMetaOf(object, name) {
      const entry = model.objectMeta?.[name];
      return entry && readEntry(object, entry);
    },
    metaFor: (method, values) =>
      createPendingMeta(model, entriesOn(model.requestMeta, method), method, values),
    errorOf(error) {
      if (!(error instanceof ProtocolError) || negotiation().state !== "active") return undefined;
      const { code, message, data = {} } = error;
      const fitting = Object.entries(errors).filter(
        ([, entry]) => entry.code === code && !findProblem(entry.definition, data),
      );
      // Any failure may have one of JSON-RPC's own codes, so there the code alone proves nothing.
      const isOwnCode = code < -32768 || code > -32000;
      const [name] =
        fitting.find(([, entry]) => entry.message === message) ??
        fitting.find(([, entry]) => isOwnCode || findProblem(entry.definition, {})) ??
        [];
      return name === undefined ? undefined : ({ name, message, data } as ExtensionError<Types>);
    },
  };

  const link: ClientBinding<Types> = {
    extension,
    requester:
      (name) =>
      (...[params = {}, options]) =>
        link.request(name, params as never, options as RequestOptions | undefined),
    notifier:
      (name) =>
      (...[params = {}]) =>
        link.notify(name, params as never),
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
      assertValid(findMessageProblem(schema, request, method, params));
      const result = await client.request(message, anyObject, options);
      const problem = findResultProblem(schema, resultDefinition, result);
      if (problem) throw new Error(`The server's answer to ${method} is unusable. ${problem}`);
      return result as Types["methods"][Name]["result"];
    },
    async notify(name, params) {
      if (!client) throw new Error(`Pass the ${id} extension to a Client first`);
      const entry = model.clientNotifications?.[name];
      if (!entry)
        throw new TypeError(`The schema has no notification ${name} for a client to send`);
      const { method, notification } = entry;
      assertValid(findMessageProblem(schema, notification, method, params));
      if (negotiation().state !== "active") return;
      // Where there is no handshake, the SDK puts the client's capabilities into `_meta`.
      await client.notification({ method, params: params as JSONObject });
    },
  };
  return link;
}
