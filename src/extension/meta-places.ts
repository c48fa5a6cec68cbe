import {
  CORE_REQUESTS,
  isCapabilitiesMethod,
  isCoreMethod,
  SERVER_MESSAGES,
} from "../mcp/core-requests.js";
import { isNotificationMethod } from "../mcp/methods.js";
import type { Peer } from "../mcp/peers.js";
import { revisionSince } from "../mcp/revisions/index.js";
import type { MethodExample } from "../mcp/revisions/revision.js";
import type { MetaCarrier } from "./features.js";

export const MESSAGE_PARTS = ["request", "result", "notification"] as const;

export type MessagePart = (typeof MESSAGE_PARTS)[number];

interface MetaPlaceRow {
  sender: Peer;
  description: string;
  /** The core messages that can carry an entry, by method. */
  messages(): ReadonlyMap<string, MethodExample>;
  parts: MessagePart[];
}

/** Where an extension can put a `_meta` entry. One entry has one place. */
export const META_PLACES = {
  request: {
    sender: "client",
    description: "core requests",
    messages: () => CORE_REQUESTS,
    parts: ["request"],
  },
  result: {
    sender: "server",
    description: "core results",
    messages: () => CORE_REQUESTS,
    parts: ["result"],
  },
  message: {
    sender: "server",
    description: "what a server sends",
    messages: () => SERVER_MESSAGES,
    parts: ["request", "notification"],
  },
} satisfies Record<string, MetaPlaceRow>;

export type MetaPlace = keyof typeof META_PLACES;

export const META_PLACE_NAMES = Object.keys(META_PLACES) as MetaPlace[];

/** That part of these methods as the carrier of one entry, or why it cannot be and what to do. */
export function readMetaCarrier(methods: string[], part: MessagePart): MetaCarrier | string {
  const places = new Set<MetaPlace>();
  for (const method of methods) {
    const place = META_PLACE_NAMES.find((each) => partsOf(method, [each]).includes(part));
    if (!place) return explainNoPlace(method, part);
    places.add(place);
  }
  const [place, another] = places;
  return place && !another
    ? { place, part, methods: [...new Set(methods)] }
    : "a client's requests and a server's need an entry each";
}

/** The core methods that can carry an entry. */
export function listMetaMethods(): string[] {
  return [
    ...new Set(META_PLACE_NAMES.flatMap((place) => [...META_PLACES[place].messages().keys()])),
  ];
}

/** The parts of a core method that can carry an entry. */
export function partsOf(method: string, places = META_PLACE_NAMES): MessagePart[] {
  return places
    .map((place): MetaPlaceRow => META_PLACES[place])
    .flatMap(({ messages, parts }) => (messages().has(method) ? parts : []))
    .filter((part) => isNotificationMethod(method) === (part === "notification"));
}

function explainNoPlace(method: string, part: MessagePart): string {
  if (partsOf(method).length > 0) {
    return part === "result" && !isNotificationMethod(method)
      ? `a client's answer to \`${method}\` takes no declared entry. Set \`_meta\` in the client's \`hooks\``
      : `\`${method}\` has no ${part}`;
  }
  if (method === "tasks/get") {
    return "a task stands for the result of `tools/call`. Put the entry there, and add it to the task in the server's `onTask`";
  }
  if (!isCoreMethod(method)) {
    return `\`${method}\` is not a core request or notification. Use ${listMetaMethods().join(", ")}. A method of your own takes fields instead`;
  }
  if (isCapabilitiesMethod(method)) {
    return `\`${method}\` is sent before the extension is negotiated. Use a setting`;
  }
  if (method === "sampling/createMessage") {
    return `in ${revisionSince(({ hasServerRequests }) => !hasServerRequests).date}, the params of \`sampling/createMessage\` have no \`_meta\``;
  }
  if (method === "subscriptions/listen") {
    return "the SDK answers `subscriptions/listen` before any extension sees it";
  }
  return `the SDK sends \`${method}\` itself`;
}
