import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import type { WireLine } from "../results.js";

export interface ReceivedNotification {
  message: JsonObject;
  method: string;
  arrival: "before the result" | "after the result" | "on another stream";
}

/** A breach of JSON-RPC or of the transport. */
export interface WireFault {
  message: string;
  /** What was received. */
  content?: JsonValue;
}

/** A request that the server sent, with what `verify` answered. */
export interface ServerRequest {
  request: JsonObject;
  response: JsonObject;
}

/** Notifications that steps look at while they go on. */
export interface Stream {
  /** It grows as they come. */
  readonly notifications: ReceivedNotification[];
  /** `disconnected` is for one that has ended with its process or session. */
  state(): "open" | "ended" | "disconnected";
  /** Returns early if nothing more can come. */
  wait(ms: number, isEnough: () => boolean): Promise<void>;
  cancel(): Promise<void>;
}

/** One request, with all that came back for it. */
export interface Exchange {
  method: string;
  request: JsonObject;
  response?: JsonObject;
  status?: number;
  headers?: Record<string, string>;
  /** Why there is no response. Completes "The server …". */
  noResponseReason?: string;
  /** Whether the server hung, died or passed a limit, so that the connection is of no more use. */
  isBroken?: boolean;
  /** Whether the server has accepted a request that stays open, and so owes no response yet. */
  isAcknowledged?: boolean;
  /** Whether the server said that the session has ended, which it may do at any time. */
  hasSessionEnded?: boolean;
  /** Present if the request was kept open, and so may stay without a response. */
  stream?: Stream;
  /** Whether `verify` has ended it before its response. */
  isCancelled?: boolean;
  /** The role of the caller who sent it, unless that is the first. */
  caller?: string;
  serverRequests?: ServerRequest[];
  notifications: ReceivedNotification[];
  faults: WireFault[];
}

/** The value at a path of own members, if every step is an object. */
export function memberOf(value: JsonValue | undefined, ...path: string[]): JsonValue | undefined {
  return path.reduce<JsonValue | undefined>(
    (outer, name) => (isJsonObject(outer) && Object.hasOwn(outer, name) ? outer[name] : undefined),
    value,
  );
}

export function resultOf(exchange: Exchange | undefined): JsonObject | undefined {
  const result = exchange?.response?.result;
  return isJsonObject(result) ? result : undefined;
}

export function errorCodeOf(exchange: Exchange | undefined): JsonValue | undefined {
  return memberOf(exchange?.response, "error", "code");
}

/** Completes "It got …". */
export function describeAnswer(exchange: Exchange): string {
  if (!exchange.response && exchange.isAcknowledged) return "an acknowledgment";
  if (!exchange.response && !exchange.noResponseReason) return "no answer";
  if (!exchange.response) return `no answer, as the server ${exchange.noResponseReason}`;
  if (exchange.response.error === undefined) return "a result";
  return `error \`${JSON.stringify(errorCodeOf(exchange))}\``;
}

const MAX_NOTIFICATIONS_SHOWN = 3;

export function wireLinesOf(...exchanges: Exchange[]): WireLine[] {
  return [...new Set(exchanges)].flatMap((exchange) => {
    const { request, response, status, notifications, caller, serverRequests = [] } = exchange;
    const received = (content: JsonValue, note?: string): WireLine => ({
      direction: "received",
      content,
      note,
    });
    const shown = notifications.slice(0, MAX_NOTIFICATIONS_SHOWN);
    const early = shown.filter(({ arrival }) => arrival === "before the result");
    const note = status === undefined || status === 200 ? undefined : `HTTP ${status}`;
    return [
      { direction: "sent" as const, content: request, note: caller && `as the caller ${caller}` },
      ...early.map(({ message }) => received(message)),
      ...serverRequests
        .slice(0, MAX_NOTIFICATIONS_SHOWN)
        .flatMap((own) => [
          received(own.request),
          { direction: "sent" as const, content: own.response },
        ]),
      ...(response || note ? [received(response ?? "", note)] : []),
      ...shown
        .filter((notification) => !early.includes(notification))
        .map(({ message, arrival }) => received(message, arrival)),
    ];
  });
}
