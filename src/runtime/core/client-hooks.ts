import type {
  Client,
  ClientExtensionContext,
  InputRequiredResult,
  RequestTypeMap,
  ResultTypeMap,
} from "@modelcontextprotocol/client";
import {
  type Awaitable,
  CLIENT_METHODS,
  type ClientMethod,
  type Extension,
  type ExtensionTypes,
  type MetaEntry,
  refuseUnwrappable,
  SERVER_METHODS,
  type ServerMethod,
} from "./extension.js";
import { entriesOn, entryValue, type MetaHolder, withEntry } from "./meta.js";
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
  /** Gives each `_meta` entry of a request. A value that the caller has put there is kept. */
  requestMeta?: {
    [Name in keyof Types["requestMeta"]]?: (
      request: RequestTypeMap[Types["requestMeta"][Name]["method"]],
    ) => Awaitable<Types["requestMeta"][Name]["value"] | undefined>;
  };
  /**
   * Gives an entry for the retry that answers an `input_required` result, in a modern revision.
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

  if (SERVER_METHODS.some((method) => hooked.includes(method))) {
    wrapResultSchemas(client, (method, schema) =>
      hooksOn(method).length > 0 ? keepingUnknownMembers(schema) : schema,
    );
  }

  if (hooked.length + Object.keys(extension.requestMeta ?? {}).length === 0) return;
  const entriesOf = ({ method }: CoreRequest) =>
    entriesOn(extension.requestMeta, method, isActive());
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
    if (hooksOn(request.method).length + entriesOf(request).length === 0) return send(request);
    const result = await runHooks(request, async (changed) =>
      send(await withRequestMeta(extension, handlers, entriesOf(changed), changed)),
    );
    // The next request may carry other `_meta`, so it must reach the server.
    return CACHED.test(request.method) ? { ...result, ttlMs: 0 } : result;
  });
}

/**
 * The SDK's middleware sees only incoming requests. `callTool`, `listTools` and the rest all send
 * through the public `request`, in every revision, so this client's own is replaced.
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

async function withRequestMeta<Types extends ExtensionTypes>(
  { schema }: Extension<Types>,
  handlers: ClientCoreHandlers<Types>,
  entries: [name: string, entry: MetaEntry][],
  request: CoreRequest,
): Promise<CoreRequest> {
  const sources = (handlers.requestMeta ?? {}) as Record<string, (request: CoreRequest) => unknown>;
  let { params } = request;
  for (const [name, entry] of entries) {
    const given = entryValue(params, entry.key);
    const value = given === undefined ? await sources[name]?.(request) : given;
    if (value !== undefined) params = withEntry(schema, params ?? {}, entry, value);
  }
  return params ? { ...request, params } : request;
}
