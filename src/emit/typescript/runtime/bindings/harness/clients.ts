import {
  type Client,
  type ClientExtension,
  fromJsonSchema,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { expect, onTestFinished } from "vitest";
import { connectClient, type Revision } from "./client.js";

export function connectTo(url: URL, extensions: ClientExtension[], revision: Revision) {
  return connectOver(new StreamableHTTPClientTransport(url), extensions, revision);
}

export async function connectOver(
  transport: Transport,
  extensions: ClientExtension[],
  revision: Revision,
): Promise<Client> {
  const client = await connectClient(transport, extensions, revision);
  onTestFinished(() => client.close());
  // The SDK may silently settle on an earlier protocol version, and leave this one untested.
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  return client;
}

/** Sends a request without the checks of the client handler. */
export function sendUnchecked(client: Client, method: string, params = {}) {
  return client.request({ method, params }, fromJsonSchema({ type: "object" }));
}
