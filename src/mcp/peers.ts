export const PEERS = ["client", "server"] as const;

export type Peer = (typeof PEERS)[number];

export function otherPeer(peer: Peer): Peer {
  return peer === "client" ? "server" : "client";
}
