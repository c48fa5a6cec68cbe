import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";

/** Prints each message that the client sends (→) or receives (←) on this transport. */
export function printWire(transport: Transport): Transport {
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    print("→", message);
    return send(message, options);
  };

  // The client installs its handlers later, and may wrap one that it has read back.
  const printed = new WeakSet<JSONRPCMessage>();
  let onmessage: Transport["onmessage"];
  return Object.defineProperty(transport, "onmessage", {
    get: () => onmessage,
    set(handler: Transport["onmessage"]) {
      onmessage = (message, extra) => {
        if (!printed.has(message)) print("←", message);
        printed.add(message);
        handler?.(message, extra);
      };
    },
  });
}

function print(arrow: string, message: JSONRPCMessage): void {
  console.log(`${arrow} ${JSON.stringify(message)}`);
}
