import type { Peer } from "../../mcp/peers.js";
import { introductionOf } from "../prose/blocks.js";
import { type JsonMember, namesAbove } from "./json-node.js";
import type { KeyUse } from "./keys.js";

/** The extension's own settings object in an example. */
export interface Settings {
  node: JsonMember;
  side?: Peer;
  /** Whether the text says that it shows a setting which receivers do not know. */
  showsUnknown: boolean;
}

export function readSettings(keyUses: KeyUse[], identifier: string | undefined): Settings[] {
  return keyUses.flatMap(({ name, role, member, example }) => {
    if (name !== identifier || role !== "extension" || member?.type !== "object" || !example)
      return [];
    const path = namesAbove(member);
    // An error lists what the client lacks; it declares nothing.
    if (path.includes("requiredCapabilities")) return [];
    const introduction = introductionOf(example.fence);
    const side = sideOfPath(path) ?? sideNamedIn(introduction);
    return {
      node: member,
      side,
      showsUnknown: /\b(?:unknown|unrecogni[sz]ed|ignor)/i.test(introduction),
    };
  });
}

export function sideOfPath(path: string[]): Peer | undefined {
  if (path.some((name) => /^params$|clientCapabilities$/.test(name))) return "client";
  return path.some((name) => /^result$|serverCapabilities$/.test(name)) ? "server" : undefined;
}

/** The side that a text names, if it names only one. */
export function sideNamedIn(text: string): Peer | undefined {
  const client = /client|\bhost/i.test(text);
  if (client === /server/i.test(text)) return undefined;
  return client ? "client" : "server";
}
