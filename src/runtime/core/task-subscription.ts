import {
  CLIENT_CAPABILITIES_META_KEY,
  isJSONRPCRequest,
  type JSONRPCErrorResponse,
  type JSONRPCRequest,
  type McpServerFactory,
} from "@modelcontextprotocol/server";
import { missingExtension } from "./client-declaration.js";
import type { Capabilities } from "./negotiation.js";

const TASKS = "io.modelcontextprotocol/tasks";

/** Whether a client that has not declared Tasks asks for notifications about tasks. */
export function isUndeclaredTaskSubscription(message: unknown): message is JSONRPCRequest {
  if (!isJSONRPCRequest(message) || message.method !== "subscriptions/listen") return false;
  const filter = message.params?.notifications as { taskIds?: unknown } | undefined;
  const declared = message.params?._meta?.[CLIENT_CAPABILITIES_META_KEY] as
    | Capabilities
    | undefined;
  // The SDK refuses a request that has no capabilities at all.
  return filter?.taskIds !== undefined && !!declared && !declared.extensions?.[TASKS];
}

/**
 * A server with Tasks must answer that request with -32021. The SDK serves subscriptions itself,
 * past all middleware, so this runs in front of it on a server that is made only to be asked.
 */
export async function taskSubscriptionRefusal(
  { id }: JSONRPCRequest,
  product: Awaited<ReturnType<McpServerFactory>>,
): Promise<JSONRPCErrorResponse | undefined> {
  const { extensions } = ("server" in product ? product.server : product).getCapabilities();
  await product.close();
  if (!extensions?.[TASKS]) return undefined;
  const { code, message, data } = missingExtension(TASKS, `Notifications of tasks need ${TASKS}`);
  return { jsonrpc: "2.0", id, error: { code, message, data } };
}
