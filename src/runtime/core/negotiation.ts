/** What the peer has declared. The extension is in use only in the state `active`. */
export type Negotiation<Settings> =
  | { state: "active"; settings: Settings }
  | { state: "absent" }
  | { state: "invalid"; problem: string }
  /** The peer's capabilities are not at hand: before connecting, or without a legacy session. */
  | { state: "unknown" };

export interface Capabilities {
  extensions?: Record<string, unknown>;
}

/** The SDK passes declarations on unchecked, so each side negotiates for itself. */
export function negotiate<Settings>(
  id: string,
  peer: Capabilities | undefined,
  findProblem: (settings: unknown) => string | undefined,
  required: readonly string[] = [],
): Negotiation<Settings> {
  if (!peer) return { state: "unknown" };
  const settings = peer.extensions?.[id];
  if (settings === undefined) return { state: "absent" };
  const lacking = required.find((other) => peer.extensions?.[other] === undefined);
  const problem = lacking ? `It needs ${lacking}, which is not declared` : findProblem(settings);
  if (problem) return { state: "invalid", problem };
  return { state: "active", settings: settings as Settings };
}

/** Says why the extension is not in use with this peer. */
export function explainInactive(
  id: string,
  peer: "client" | "server",
  negotiation: Exclude<Negotiation<unknown>, { state: "active" }>,
): string {
  switch (negotiation.state) {
    case "absent":
      return `The ${peer} has not declared the extension ${id}`;
    case "invalid":
      return `The ${peer}'s settings for ${id} are unusable. ${negotiation.problem}`;
    case "unknown":
      return `It is not known whether the ${peer} supports ${id}`;
  }
}
