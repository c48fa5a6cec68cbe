import { CORE_OBJECT_NAMES, CORE_OBJECTS, isCoreObject } from "../mcp/core-objects.js";
import {
  CORE_REQUESTS,
  isCapabilitiesMethod,
  isCoreMethod,
  SERVER_MESSAGES,
} from "../mcp/core-requests.js";
import { isNotificationMethod } from "../mcp/methods.js";
import { OFFICIAL_METHODS } from "../mcp/names.js";
import type { Peer } from "../mcp/peers.js";
import { revisionSince } from "../mcp/revisions/index.js";
import type { MethodExample } from "../mcp/revisions/revision.js";
import type { AttachmentKind, CoreCarrier } from "./features.js";

export const MESSAGE_PARTS = ["request", "result", "notification"] as const;

export type MessagePart = (typeof MESSAGE_PARTS)[number];

export const ANNOTATION_ADVICE =
  "An annotation is a member of its object, with the name `annotations.NAME`";

interface CorePlaceRow {
  sender: Peer;
  description: string;
  /** The core messages that are the place, by method. */
  messages(): ReadonlyMap<string, MethodExample>;
  parts: MessagePart[];
  kinds: AttachmentKind[];
}

/** Where an extension can attach a `_meta` entry or a member. Each has one place. */
export const CORE_PLACES = {
  request: {
    sender: "client",
    description: "core requests",
    messages: () => CORE_REQUESTS,
    parts: ["request"],
    kinds: ["meta", "member"],
  },
  result: {
    sender: "server",
    description: "core results",
    messages: () => CORE_REQUESTS,
    parts: ["result"],
    kinds: ["meta", "member"],
  },
  message: {
    sender: "server",
    description: "what a server sends",
    messages: () => SERVER_MESSAGES,
    parts: ["request", "notification"],
    kinds: ["meta"],
  },
  object: {
    sender: "server",
    description: "core objects",
    messages: () => new Map(),
    parts: [],
    kinds: ["meta", "member"],
  },
} satisfies Record<string, CorePlaceRow>;

export type CorePlace = keyof typeof CORE_PLACES;

export const CORE_PLACE_NAMES = Object.keys(CORE_PLACES) as CorePlace[];

export function placesFor(kind: AttachmentKind): CorePlace[] {
  return CORE_PLACE_NAMES.filter((place) => rowOf(place).kinds.includes(kind));
}

function rowOf(place: CorePlace): CorePlaceRow {
  return CORE_PLACES[place];
}

/** The carrier that `on` and `in` name, or why they name none and what to do. */
export function readCarrier(
  kind: AttachmentKind,
  on: string[],
  part: MessagePart | undefined,
): CoreCarrier | string {
  const names = [...new Set(on)];
  const objects = names.filter(isCoreObject);
  const unknown = names.find((name) => !isCoreObject(name) && !OFFICIAL_METHODS.has(name));
  if (unknown !== undefined && !unknown.includes("/")) {
    const problem = `\`${unknown}\` is neither a core method nor one of the objects ${CORE_OBJECT_NAMES.join(", ")}`;
    return /annotations$/i.test(unknown) ? `${problem}. ${ANNOTATION_ADVICE}` : problem;
  }
  if (objects.length > 0) {
    if (objects.length < names.length) return "objects and methods need a definition each";
    if (part) return `\`${objects[0]}\` is an object, which has no ${part}. Leave out \`in\``;
    const methods = objects.flatMap((object) => Object.keys(CORE_OBJECTS[object].paths));
    return { place: "object", part: "object", objects, methods };
  }
  if (!part) return '`in` must be "request", "result" or "notification"';
  const places = new Set<CorePlace>();
  for (const method of names) {
    const place = CORE_PLACE_NAMES.find((each) => partsOf(method, [each]).includes(part));
    if (!place) return explainNoPlace(method, part);
    if (!rowOf(place).kinds.includes(kind)) {
      return `a server's \`${method}\` takes no member. Use a \`_meta\` entry`;
    }
    places.add(place);
  }
  const [place, another] = places;
  return place && !another
    ? { place, part, methods: names }
    : "a client's requests and a server's need an entry each";
}

/** What its `on` lists: core objects, or core methods. */
export function targetsOf({
  objects,
  methods,
}: Pick<CoreCarrier, "objects" | "methods">): string[] {
  return objects ?? methods;
}

/** All that `on` can list. */
export function listTargets(kind: AttachmentKind): string[] {
  return [...listMethods(placesFor(kind)), ...CORE_OBJECT_NAMES];
}

function listMethods(places = CORE_PLACE_NAMES): string[] {
  return [...new Set(places.flatMap((place) => [...rowOf(place).messages().keys()]))];
}

/** The parts of a core method that are among the places. */
export function partsOf(method: string, places = CORE_PLACE_NAMES): MessagePart[] {
  return places
    .map(rowOf)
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
    return `\`${method}\` is not a core request or notification. Use ${listMethods().join(", ")}. A method of your own takes fields instead`;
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
