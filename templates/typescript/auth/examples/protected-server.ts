import { type Listener, type SessionLimits, serveHttp } from "../src/generated/http.js";
import { createServerExtension } from "../src/server.js";
import { createServerAuth, type ServerAuthOptions } from "../src/server-auth.js";
import { createServerFactory } from "./server.js";

export interface ProtectedOptions extends ServerAuthOptions, SessionLimits {
  /** 0, the default, takes a free port. */
  port?: number;
  /** The URL at which clients reach the server, if a proxy makes it another than the local one. */
  resource?: string;
}

/** Serves the example server over HTTP, to callers with a token from the issuer. */
export async function serveProtected(
  options: ProtectedOptions,
  extension = createServerExtension(),
): Promise<Listener> {
  const auth = await createServerAuth(options);
  let gate = options.resource ? auth.gate(options.resource) : undefined;
  return serveHttp(createServerFactory(auth.protect(extension)), {
    ...options,
    authorize(request, endpoint) {
      // The local URL is known only once the server listens.
      gate ??= auth.gate(endpoint);
      return gate(request);
    },
  });
}
