import type { IncomingHttpHeaders } from "node:http";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { CORE_REQUESTS, SERVER_MESSAGES } from "../../mcp/core-requests.js";
import { UNSUPPORTED_VERSION } from "../../mcp/error-codes.js";
import { PROTOCOL_VERSION_KEY } from "../../mcp/names.js";
import { datesOf, NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { type Revision, resultMembersOf } from "../../mcp/revisions/revision.js";
import { asObject } from "../../schema/example.js";
import type { TestPlan } from "../plan.js";
import { memberOf } from "../wire/exchange.js";
import { ACCEPTED, VERSION_HEADER } from "../wire/headers.js";
import { UNKNOWN_METHOD_ERROR } from "../wire/message.js";
import {
  type Incoming,
  isHandshake,
  isRequest,
  type MessageFault,
  type MockExchange,
  metaOf,
} from "./exchange.js";
import { findHeaderFault } from "./headers.js";
import { notificationsOf, type Reply, resultFor } from "./replies.js";
import type { Samples } from "./samples.js";
import { MockSessions } from "./sessions.js";

/** What the mock does, beyond the core protocol. */
export interface MockScript {
  /** The server's settings. Undefined if it does not declare the extension. */
  declaration: JsonValue | undefined;
  /** The mock declares the capabilities that these messages need. */
  calls: ReadonlyArray<{ method: string }>;
  /**
   * With this, the mock refuses a faulty message as a correct server does. Without, it answers
   * where it can, to see more of the client.
   */
  findFaults?(exchange: MockExchange): MessageFault[];
  /** Called once for each request that is not refused, except the handshake, in order. */
  reply(request: MockExchange): Reply;
}

interface MockAnswer {
  result?: JsonObject;
  error?: JsonObject;
  /** They come first. */
  notifications?: JsonObject[];
  /** Where it is not the revision's usual one. */
  status?: number;
}

const SERVER_INFO = { name: "mcp-extension-mock", version: "1.0.0" };

/** An MCP server on any transport. It keeps no messages, except those that a session needs. */
export class MockServer {
  readonly #sessions = new MockSessions();

  /** `revisions` has the newest first. */
  constructor(
    private readonly plan: TestPlan,
    private readonly samples: Samples,
    private readonly revisions: readonly Revision[],
    private readonly script: MockScript,
  ) {}

  answer({ body, headers, fault }: Incoming): MockExchange {
    const { method, params, id } = asObject(body);
    const exchange: MockExchange = {
      message: body,
      method: typeof method === "string" ? method : "",
      params: asObject(params),
      headers: headers ?? {},
      revision: this.revisions[0] ?? NEWEST_REVISION,
      at: performance.now(),
      faults: fault ? [fault] : [],
      sent: [],
      status: ACCEPTED,
    };
    const answer = this.#answerTo(exchange, headers !== undefined);
    // Only HTTP has a way to refuse a notification or a response.
    const isAnswerable = headers || !isJsonObject(body) || isRequest(exchange);
    if (!answer || !isAnswerable) return exchange;
    const { status, notifications = [], ...outcome } = answer;
    const response = { id: typeof id === "object" ? null : (id ?? null), ...outcome };
    exchange.sent = [...notifications, response].map((each) => ({ jsonrpc: "2.0", ...each }));
    exchange.status =
      status ?? exchange.revision.http.errorStatuses[Number(answer.error?.code)] ?? 200;
    return exchange;
  }

  /** Whether the headers name a session, which has ended now. */
  endSession(headers: IncomingHttpHeaders): boolean {
    const session = this.#sessions.namedBy({ headers });
    if (session) this.#sessions.end(session);
    return session !== undefined;
  }

  #answerTo(exchange: MockExchange, isHttp: boolean): MockAnswer | undefined {
    const { script } = this;
    const { method, faults } = exchange;
    if (!method) return refusalOf(faults);
    const revision = this.#revisionOf(exchange, isHttp);
    if (!revision) return this.#refuseRevision(exchange);
    exchange.revision = revision;
    const capabilities = this.#capabilitiesOf(exchange, isHttp);
    exchange.declaration = memberOf(capabilities, "extensions", this.plan.identifier);
    const headerFault = isHttp && findHeaderFault(exchange);
    if (headerFault) faults.push(headerFault);
    if (script.findFaults) {
      faults.push(...script.findFaults(exchange));
      const refusal = refusalOf(faults);
      if (refusal) return refusal;
    }
    if (!isRequest(exchange)) return undefined;
    if (isHandshake(exchange)) {
      if (revision.hasHandshake) exchange.sessionId = this.#sessions.open(exchange).id;
      return { result: this.#describeServer(revision) };
    }
    const reply = script.reply(exchange);
    exchange.reply = reply;
    const result = reply.error ? undefined : resultFor(exchange, reply, this.samples);
    const outcome = result ? { result } : { error: reply.error ?? UNKNOWN_METHOD_ERROR };
    return { ...outcome, notifications: notificationsOf(reply) };
  }

  /** Undefined if the message is in one that the mock does not speak. */
  #revisionOf(exchange: MockExchange, isHttp: boolean): Revision | undefined {
    const { method, params, headers } = exchange;
    const withSessions = this.revisions.filter(({ hasHandshake }) => hasHandshake);
    const stateless = this.revisions.filter(({ hasHandshake }) => !hasHandshake);
    const dated = (all: Revision[], date: unknown) => all.find((each) => each.date === date);
    if (method === "initialize")
      return dated(withSessions, params.protocolVersion) ?? withSessions[0];
    const inBody = metaOf(exchange)[PROTOCOL_VERSION_KEY];
    const inHeader = headers[VERSION_HEADER];
    const sessions = this.#sessions;
    const own = isHttp ? sessions.namedBy(exchange) : inBody === undefined && sessions.latest;
    if (!isHandshake(exchange)) {
      if (own) return own.opening.revision;
      if (stateless.length === 0) return withSessions[0];
      // A request that names no revision lacks its session. A notification need not name one.
      const unnamed = inHeader === undefined && isRequest(exchange) ? withSessions[0] : undefined;
      const lost = inBody === undefined && (dated(withSessions, inHeader) ?? unnamed);
      if (lost) return lost;
    }
    const asked = inBody ?? inHeader;
    return asked === undefined ? stateless[0] : dated(stateless, asked);
  }

  #refuseRevision(exchange: MockExchange): MockAnswer {
    const { method, params, headers } = exchange;
    const requested =
      method === "initialize"
        ? params.protocolVersion
        : (metaOf(exchange)[PROTOCOL_VERSION_KEY] ?? headers[VERSION_HEADER]);
    const data = { requested: requested ?? "", supported: datesOf(this.revisions) };
    const error = this.revisions.every(({ hasHandshake }) => hasHandshake)
      ? UNKNOWN_METHOD_ERROR
      : { code: UNSUPPORTED_VERSION, message: "Unsupported protocol version", data };
    exchange.isOtherRevision = true;
    return { error, status: 400 };
  }

  #capabilitiesOf(exchange: MockExchange, isHttp: boolean): JsonValue | undefined {
    const { envelope } = exchange.revision;
    if (envelope) return metaOf(exchange)[envelope.clientCapabilities];
    if (isHandshake(exchange)) return exchange.params.capabilities;
    const session = this.#sessions.enter(exchange, isHttp);
    if (session) return session.opening.params.capabilities;
    exchange.isOtherRevision = metaOf(exchange)[PROTOCOL_VERSION_KEY] !== undefined;
    const stateless = this.revisions.find(({ hasHandshake }) => !hasHandshake);
    if (stateless && exchange.faults.length > 0) {
      const text = `To speak ${stateless.date}, put \`${PROTOCOL_VERSION_KEY}\` into \`_meta\`.`;
      exchange.faults.push({ text });
    }
    return undefined;
  }

  #describeServer(revision: Revision): JsonObject {
    const { plan, samples, script } = this;
    const extensions: JsonObject = Object.fromEntries(
      plan.extension.required.map(({ id }) => [id, {}]),
    );
    Object.assign(extensions, plan.capabilities.extensions);
    if (script.declaration !== undefined) extensions[plan.identifier] = script.declaration;
    const capabilities: JsonObject = Object.keys(extensions).length > 0 ? { extensions } : {};
    for (const { method } of [...samples.calls, ...script.calls]) {
      const example = CORE_REQUESTS.get(method) ?? SERVER_MESSAGES.get(method);
      for (const [name, value] of Object.entries(example?.capabilities ?? {})) {
        capabilities[name] = { ...asObject(capabilities[name]), ...asObject(value) };
      }
    }
    const { date, envelope, capabilitiesMethod } = revision;
    if (!envelope) return { protocolVersion: date, capabilities, serverInfo: SERVER_INFO };
    return {
      ...resultMembersOf(revision, capabilitiesMethod),
      supportedVersions: datesOf(this.revisions),
      capabilities,
      _meta: { [envelope.serverInfo]: SERVER_INFO },
    };
  }
}

/** The error for the first fault that has one. */
function refusalOf(faults: MessageFault[]): MockAnswer | undefined {
  const { text = "", refusal } = faults.find((fault) => fault.refusal) ?? {};
  if (!refusal) return undefined;
  const { status, ...error } = refusal;
  return { error: { ...error, message: text }, status };
}
