export const PEERS = ["client", "server"] as const;

export type Peer = (typeof PEERS)[number];
