import { isUtf8 } from "node:buffer";
import type { IncomingHttpHeaders } from "node:http";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { isCapabilitiesMethod } from "../../mcp/core-requests.js";
import { INVALID_REQUEST, PARSE_ERROR } from "../../mcp/error-codes.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { asObject } from "../../schema/example.js";
import type { MessageBody } from "../attachments.js";
import type { WireLine } from "../results.js";
import { envelopeProblem, NOT_JSON, parseMessage } from "../wire/message.js";
import type { Reply } from "./replies.js";

/** Something that is wrong with a client's message. */
export interface MessageFault {
  text: string;
  /** The error that a correct server answers with, if it does not go on. */
  refusal?: { code: number; data?: JsonObject; status?: number };
}

/** A line on stdio, or the body of a POST. */
export interface Incoming {
  /** The text, if it is no message. */
  body: JsonObject | string;
  /** Undefined on stdio. */
  headers?: IncomingHttpHeaders;
  fault?: MessageFault;
}

/** One message from the client, and what the mock made of it. */
export interface MockExchange {
  /** Or text that is none. */
  message: JsonValue;
  /** Empty if it has none. */
  method: string;
  params: JsonObject;
  headers: IncomingHttpHeaders;
  /** The one that the mock answers in. */
  revision: Revision;
  /** When it came, in milliseconds. The mock answers at once. */
  at: number;
  /** The client's settings that hold for it. */
  declaration?: JsonValue;
  /** Those of the transport, and then those that the mock's script finds. */
  faults: MessageFault[];
  /** It is in a protocol revision that the mock does not speak, as when a client probes for one. */
  isOtherRevision?: boolean;
  reply?: Reply;
  /** Notifications, and then the response. */
  sent: JsonObject[];
  status: number;
  /** That of the session which it opened. */
  sessionId?: string;
}

/** A fault for which a server refuses the message as a whole. */
export function malformed(text: string, status = 400, code = INVALID_REQUEST): MessageFault {
  return { text, refusal: { code, status } };
}

export function readIncoming(bytes: Buffer, headers?: IncomingHttpHeaders): Incoming {
  const text = bytes.toString();
  const body = parseMessage(text);
  if (typeof body === "string") {
    const code = body === NOT_JSON ? PARSE_ERROR : INVALID_REQUEST;
    return { body: text, headers, fault: malformed(`The client sent ${body}.`, 400, code) };
  }
  const problem = [
    !isUtf8(bytes) && "text that is not UTF-8",
    envelopeProblem(body),
    !body.method && "a message without a `method`, though the server has asked nothing",
  ].find(Boolean);
  return { body, headers, fault: problem ? malformed(`The client sent ${problem}.`) : undefined };
}

export function isHandshake({ method }: MockExchange): boolean {
  return isCapabilitiesMethod(method);
}

export function isRequest({ message }: MockExchange): boolean {
  return isJsonObject(message) && "id" in message && "method" in message;
}

export function bodyOf({ method, params }: MockExchange): MessageBody {
  return { sender: "client", method, body: params };
}

export function metaOf({ params }: Pick<MockExchange, "params">): JsonObject {
  return asObject(params._meta);
}

export function mockLinesOf(...exchanges: Array<MockExchange | undefined>): WireLine[] {
  return [...new Set(exchanges)].flatMap((exchange): WireLine[] =>
    exchange
      ? [
          { direction: "received", content: exchange.message },
          ...exchange.sent.map((content): WireLine => ({ direction: "sent", content })),
        ]
      : [],
  );
}
