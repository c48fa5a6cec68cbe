import { CORE_REQUESTS, SERVER_MESSAGES } from "../mcp/core-requests.js";
import { isNotificationMethod } from "../mcp/names.js";
import type { Peer } from "../mcp/peers.js";

export const MESSAGE_PARTS = ["request", "result", "notification"] as const;

export type MessagePart = (typeof MESSAGE_PARTS)[number];

interface MetaPlaceRow {
  sender: Peer;
  description: string;
  /** The core messages that can carry an entry, by method. */
  messages: ReadonlyMap<string, unknown>;
  parts: MessagePart[];
}

/** Where an extension can put a `_meta` entry. One entry has one place. */
export const META_PLACES = {
  request: {
    sender: "client",
    description: "core requests",
    messages: CORE_REQUESTS,
    parts: ["request"],
  },
  result: {
    sender: "server",
    description: "core results",
    messages: CORE_REQUESTS,
    parts: ["result"],
  },
  message: {
    sender: "server",
    description: "what a server sends",
    messages: SERVER_MESSAGES,
    parts: ["request", "notification"],
  },
} satisfies Record<string, MetaPlaceRow>;

export type MetaPlace = keyof typeof META_PLACES;

export const META_PLACE_NAMES = Object.keys(META_PLACES) as MetaPlace[];

/** Undefined if that part of the method cannot carry an entry. */
export function findMetaPlace(method: string, part: MessagePart): MetaPlace | undefined {
  if (isNotificationMethod(method) !== (part === "notification")) return undefined;
  return META_PLACE_NAMES.find((place) => {
    const { messages, parts }: MetaPlaceRow = META_PLACES[place];
    return messages.has(method) && parts.includes(part);
  });
}
