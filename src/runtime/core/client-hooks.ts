import type {
  Client,
  ClientExtensionContext,
  InputRequiredResult,
  RequestTypeMap,
  ResultTypeMap,
} from "@modelcontextprotocol/client";
import { methodsWith } from "./core-objects.js";
import {
  type Awaitable,
  CLIENT_METHODS,
  type ClientMethod,
  type Extension,
  type ExtensionTypes,
  refuseUnwrappable,
  SERVER_METHODS,
  type ServerMethod,
} from "./extension.js";
import { entriesOn, type MetaHolder, withEntry } from "./meta.js";
import { assertRequired, completeMeta, rethrow, type Sender, unpackMeta } from "./outgoing-meta.js";
import { extensionIn } from "./revision.js";
import { wrapResultSchemas, wrapRetries } from "./sdk-internals.js";
import { keepingUnknownMembers } from "./unknown-members.js";

/** Runs around a core request that the client sends or answers. `next` does the usual. */
type ClientHooks = {
  [Method in ServerMethod | ClientMethod]?: (
    request: RequestTypeMap[Method],
    next: (request: RequestTypeMap[Method]) => Promise<ResultTypeMap[Method]>,
  ) => Awaitable<ResultTypeMap[Method]>;
};

/** What an extension does with the core protocol's requests, while it is active. */
export interface ClientCoreHandlers<Types extends ExtensionTypes> {
  /** Gives each `_meta` entry or member to a request that has none from its caller. */
  requestMeta?: {
    [Name in keyof Types["requestMeta"]]?: (
      request: RequestTypeMap[Types["requestMeta"][Name]["method"]],
    ) => Awaitable<Types["requestMeta"][Name]["value"] | undefined>;
  };
  /**
   * Gives an entry for the retry that answers an `input_required` result, in a modern protocol version.
   * With undefined, the retry has what the first request had.
   */
  retryMeta?: {
    [Name in keyof Types["requestMeta"]]?: (
      request: RequestTypeMap[Types["requestMeta"][Name]["method"]],
      result: InputRequiredResult,
    ) => Awaitable<Types["requestMeta"][Name]["value"] | undefined>;
  };
  hooks?: ClientHooks;
  /** These run around `hooks`, and also with a server that does not have the extension. */
  hooksForAllServers?: ClientHooks;
}

interface CoreRequest {
  method: string;
  params?: MetaHolder;
}

type ClientStep = (request: CoreRequest) => Promise<object>;
type AnyClientHook = (request: CoreRequest, next: ClientStep) => Awaitable<object>;
type AnyRetryHandler = (request: CoreRequest, result: object) => unknown;

/** The SDK caches the results of these by method and URI alone. */
const CACHED = /\/list$|^resources\/read$/;

export function wrapCoreMethods<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  handlers: ClientCoreHandlers<Types>,
  { client, use }: ClientExtensionContext,
  isActive: () => boolean,
): void {
  const hooked = Object.keys({ ...handlers.hooks, ...handlers.hooksForAllServers });
  refuseUnwrappable("client", hooked, [...SERVER_METHODS, ...CLIENT_METHODS]);
  const hooksOn = (method: string) =>
    [handlers.hooksForAllServers, isActive() ? handlers.hooks : undefined].flatMap(
      (hooks) => (hooks as Record<string, AnyClientHook> | undefined)?.[method] ?? [],
    );
  const runHooks: AnyClientHook = (request, last) =>
    hooksOn(request.method).reduceRight<ClientStep>(
      (inner, hook) => async (changed) => hook(changed, inner),
      last,
    )(request);

  for (const method of CLIENT_METHODS.filter((name) => hooked.includes(name))) {
    use(method, async (request, context, next) => ({
      ...(await runHooks(request, (changed) => next(changed as typeof request, context))),
    }));
  }

  if (SERVER_METHODS.some((method) => hooked.includes(method) || hasMembers(extension, method))) {
    wrapResultSchemas(client, (method, schema) =>
      hooksOn(method).length > 0 || hasMembers(extension, method)
        ? keepingUnknownMembers(schema, resultMembersOf(extension, method))
        : schema,
    );
  }

  if (hooked.length + Object.keys(extension.requestMeta ?? {}).length === 0) return;
  const negotiated = () => extensionIn(extension, client.getNegotiatedProtocolVersion());
  const entriesOf = ({ method }: CoreRequest) =>
    entriesOn(negotiated().requestMeta, method, isActive());
  if (handlers.retryMeta) {
    const sources = handlers.retryMeta as Record<string, AnyRetryHandler | undefined>;
    wrapRetries(client, async (request: CoreRequest, result) => {
      let { params } = request;
      for (const [name, entry] of entriesOf(request)) {
        const value = await sources[name]?.(request, result);
        params = withEntry(extension.schema, params ?? {}, entry, value);
      }
      return params;
    });
  }
  wrapOutgoing(client, async (request, send) => {
    const own = negotiated();
    const entries = entriesOn(own.requestMeta, request.method);
    if (hooksOn(request.method).length + entries.length === 0) return send(request);
    const sender: Sender = { extension: own, isActive: isActive(), onProblem: rethrow };
    const unpacked = await changeParams(request, (params) => unpackMeta(sender, params, entries));
    const result = await runHooks(unpacked, async (changed) =>
      send(await withRequestMeta(own, handlers, sender, changed)),
    );
    if (hooksOn(request.method).length + entriesOf(request).length === 0) return result;
    // The next request may carry other `_meta`, so it must reach the server.
    return CACHED.test(request.method) ? { ...result, ttlMs: 0 } : result;
  });
}

/**
 * The SDK's middleware sees only incoming requests. `callTool`, `listTools` and the rest all send
 * through the public `request`, in every protocol version, so this client's own is replaced.
 */
function wrapOutgoing(client: Client, around: AnyClientHook): void {
  const send = client.request.bind(client) as (
    request: CoreRequest,
    ...rest: unknown[]
  ) => Promise<object>;
  const request = (message: CoreRequest, ...rest: unknown[]) =>
    around(message, (changed) => send(changed, ...rest));
  client.request = request as Client["request"];
}

function withRequestMeta<Types extends ExtensionTypes>(
  { requestMeta }: Extension<Types>,
  handlers: ClientCoreHandlers<Types>,
  sender: Sender,
  request: CoreRequest,
): Promise<CoreRequest> {
  const sources = (handlers.requestMeta ?? {}) as Record<string, (request: CoreRequest) => unknown>;
  const entries = entriesOn(requestMeta, request.method);
  return changeParams(request, async (params) => {
    const whole = await completeMeta(sender, params, entries, (name) => sources[name]?.(request));
    const subject = `The request ${request.method}`;
    assertRequired(sender, whole, entries, { subject, table: "requestMeta" });
    return whole;
  });
}

/** A request that has no params gets none, unless there is something to put in them. */
async function changeParams(
  request: CoreRequest,
  change: (params: MetaHolder) => Promise<MetaHolder>,
): Promise<CoreRequest> {
  const given = request.params ?? {};
  const params = await change(given);
  return params === given ? request : { ...request, params };
}

/** Whether the method's result, or a core object in it, has a member that the SDK would drop. */
function hasMembers<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  method: string,
): boolean {
  return (
    resultMembersOf(extension, method).length > 0 ||
    Object.values(extension.objectMeta ?? {}).some(
      ({ member, objects }) => member && objects.flatMap(methodsWith).includes(method),
    )
  );
}

function resultMembersOf<Types extends ExtensionTypes>(
  { resultMeta }: Extension<Types>,
  method: string,
): string[] {
  return entriesOn(resultMeta, method).flatMap(([, { member, key }]) => (member ? key : []));
}
