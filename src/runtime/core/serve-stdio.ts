import type { McpServerFactory, Transport } from "@modelcontextprotocol/server";
import * as sdk from "@modelcontextprotocol/server/stdio";
import { isUndeclaredTaskSubscription, taskSubscriptionRefusal } from "./task-subscription.js";

/** The SDK's `serveStdio`, which also refuses notifications of tasks to a client without Tasks. */
export function serveStdio(factory: McpServerFactory, options: sdk.ServeStdioOptions = {}) {
  const transport: Transport = options.transport ?? new sdk.StdioServerTransport();
  const start = transport.start.bind(transport);
  // The SDK sets `onmessage` just before this, and messages can arrive during it.
  transport.start = () => {
    const deliver = transport.onmessage;
    transport.onmessage = async (message) => {
      if (!isUndeclaredTaskSubscription(message)) return deliver?.(message);
      try {
        const refusal = await taskSubscriptionRefusal(message, await factory({ era: "modern" }));
        if (refusal) return await transport.send(refusal);
      } catch (error) {
        options.onerror?.(error as Error);
      }
      deliver?.(message);
    };
    return start();
  };
  return sdk.serveStdio(factory, { ...options, transport });
}
