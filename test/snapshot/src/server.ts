import { EXAMPLES } from "./generated/examples.js";
import { type AddonOptions, defineServerExtension } from "./generated/server.js";
import type { ServerSettings } from "./generated/types.js";

export interface ServerOptions extends AddonOptions {
  /** What the server declares to its clients. */
  settings?: ServerSettings;
}

/**
 * The server side of the extension. Create it once, outside the server factory, and opt in with
 * `new McpServer(info, { extensions: [extension] })`.
 */
export function createServerExtension(options: ServerOptions = {}) {
  return defineServerExtension({
    // TODO(author): give `quota` a default here, or leave it to whoever passes the settings.
    settings: options.settings ?? {},
    addons: options,

    methods: {
      // TODO(author): answer the request. The schema defines its params and its result.
      search: (_params, _call) => EXAMPLES.methods.search.result,
    },

    resultMeta: {
      // TODO(author): give the real value, or undefined to leave it off this result.
      cost: (_call, _request, _result) => EXAMPLES.resultMeta.cost,
    },

    objectMeta: {
      // TODO(author): give a value for each object that has none from `metaFor`, or delete this.
      price: (_call, _object) => undefined,
    },

    // TODO(author): act on `call.clientSettings.region` in a hook or a method.

    // TODO(author): `await call.notify("changed", params)` in a hook or a method, where it applies.
    // A server's own tool gets `call` from `callOf(mcp, context)`.

    // TODO(author): act on `call.meta.trace` in a hook, such as
    // hooks: { "tools/call": (request, next, call) => next(request) }

    // TODO(author): send `call.withMessageMeta(message, "origin", value)` as notifications/progress.
    // A hook gets `call`, and a tool makes it with `callOf(mcp, context)`.

    // TODO(author): act on `call.meta.budget` in a hook, such as
    // hooks: { "tools/call": (request, next, call) => next(request) }

    // TODO(author): `throw extensionError("busy", data)` in a hook or a method.
    // Import it beside defineServerExtension. A client recognizes the error with `errorOf`.
  });
}
