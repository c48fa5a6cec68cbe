import type { McpHandlerRequestOptions, McpServerFactory } from "@modelcontextprotocol/server";
import {
  isUndeclaredTaskSubscription,
  taskSubscriptionRefusal,
} from "../core/task-subscription.js";
import { parseBody } from "./body.js";

/** Goes in front of `createMcpHandler`. Refuses notifications of tasks to a client without Tasks. */
export async function refuseTaskSubscription(
  request: Request,
  factory: McpServerFactory,
  { authInfo, parsedBody }: McpHandlerRequestOptions = {},
): Promise<Response | undefined> {
  // The SDK refuses a request whose header differs from its body, and a body that is not JSON.
  if (request.headers.get("mcp-method") !== "subscriptions/listen") return undefined;
  const message = parsedBody ?? (await parseBody(request));
  if (!isUndeclaredTaskSubscription(message)) return undefined;
  const server = await factory({ era: "modern", authInfo, requestInfo: request });
  const refusal = await taskSubscriptionRefusal(message, server);
  return refusal && Response.json(refusal, { status: 400 });
}
