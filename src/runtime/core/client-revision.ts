import type { Client, JSONRPCMessage } from "@modelcontextprotocol/client";
import type { AnyExtension } from "./extension.js";
import { without } from "./meta.js";
import type { Capabilities } from "./negotiation.js";
import { isUnclaimed, mayEndInClaimed } from "./revision.js";

const REVISION_KEY = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";

type Members = Record<string, unknown>;

/** The SDK has one set of capabilities for all protocol versions, so this changes what its transport sends. */
export function declareOnlyWhereClaimed(extension: AnyExtension, client: Client): void {
  const connect = client.connect.bind(client);
  client.connect = (transport, options) => {
    const send = transport.send.bind(transport);
    transport.send = (message, ...rest) => send(withClaimedOnly(extension, message), ...rest);
    return connect(transport, options);
  };
}

function withClaimedOnly(extension: AnyExtension, message: JSONRPCMessage): JSONRPCMessage {
  if (!("method" in message && message.params)) return message;
  const { params } = message;
  if (message.method === "initialize") {
    if (mayEndInClaimed(extension, String(params.protocolVersion))) return message;
    return { ...message, params: withdraw(extension, params, "capabilities") };
  }
  const _meta: Members = params._meta ?? {};
  if (!isUnclaimed(extension, _meta[REVISION_KEY] as string | undefined)) return message;
  return { ...message, params: { ...params, _meta: withdraw(extension, _meta, CAPABILITIES_KEY) } };
}

function withdraw({ id }: AnyExtension, holder: Members, key: string): Members {
  const capabilities = holder[key] as Capabilities | undefined;
  if (!capabilities?.extensions) return holder;
  return {
    ...holder,
    [key]: { ...capabilities, extensions: without(capabilities.extensions, id) },
  };
}
