import { Client, type ClientExtension, type Transport } from "@modelcontextprotocol/client";

export const REVISIONS = ["2026-07-28", "2025-11-25", "2025-06-18"] as const;

export type Revision = (typeof REVISIONS)[number];

/** Connects a client that speaks the given protocol revision. */
export async function connectClient(
  transport: Transport,
  extensions: ClientExtension[],
  revision: Revision = "2026-07-28",
): Promise<Client> {
  // Without `versionNegotiation`, a client never tries 2026-07-28.
  const versions =
    revision === "2026-07-28"
      ? { versionNegotiation: { mode: "auto" as const } }
      : { supportedProtocolVersions: [revision] };
  const client = new Client(
    { name: "example-client", version: "0.1.0" },
    { extensions, ...versions },
  );
  await client.connect(transport);
  return client;
}
