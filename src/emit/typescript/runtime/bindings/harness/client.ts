import { Client, type ClientExtension, type Transport } from "@modelcontextprotocol/client";
import { HANDSHAKE_REVISIONS, PROTOCOL_REVISIONS } from "../types.js";

/** Those that the header of the specification claims, the newest first. */
export const REVISIONS = PROTOCOL_REVISIONS;

export type Revision = (typeof REVISIONS)[number];

/** Connects a client that speaks the given protocol version. */
export async function connectClient(
  transport: Transport,
  extensions: ClientExtension[],
  revision: Revision = REVISIONS[0],
): Promise<Client> {
  // Without `versionNegotiation`, a client tries only the protocol versions that have a handshake.
  const mode = HANDSHAKE_REVISIONS.includes(revision) ? "legacy" : "auto";
  const client = new Client(
    { name: "example-client", version: "0.1.0" },
    { extensions, supportedProtocolVersions: [revision], versionNegotiation: { mode } },
  );
  await client.connect(transport);
  return client;
}
