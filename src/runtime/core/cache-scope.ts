import type { McpServer, ServerContext } from "@modelcontextprotocol/server";
import type { Middleware } from "./client-declaration.js";
import { isModern } from "./revision.js";

/** The core requests whose results have a `cacheScope`. */
export const CACHEABLE_METHODS = [
  "server/discover",
  "tools/list",
  "prompts/list",
  "resources/list",
  "resources/templates/list",
  "resources/read",
] as const;

const ON_CALLER_READ = Symbol("tells that a result depends on its caller");

interface WatchedContext extends ServerContext {
  [ON_CALLER_READ]?(): void;
}

/** Says that the answer to this request may differ with who asks, or with what they declared. */
export function noteCallerRead(context: WatchedContext): void {
  context[ON_CALLER_READ]?.();
}

/**
 * Makes a result private once anything has looked at its caller. That includes the plain result for
 * a client without the extension: a shared cache would give it to those that have the extension.
 */
export function keepPrivate(mcp: McpServer): Middleware {
  return async (request, context, next) => {
    let dependsOnCaller = false;
    const watched: WatchedContext = {
      ...context,
      [ON_CALLER_READ]() {
        dependsOnCaller = true;
      },
    };
    const result = await next(request, watched);
    const isCacheable = isModern(mcp) && (result.resultType ?? "complete") === "complete";
    return dependsOnCaller && isCacheable ? { ...result, cacheScope: "private" } : result;
  };
}
