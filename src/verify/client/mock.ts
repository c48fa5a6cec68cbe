import { randomUUID } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { CORE_OBJECT_NAMES, CORE_OBJECTS, objectsIn, pathTo } from "../../mcp/core-objects.js";
import { CORE_REQUESTS, isCapabilitiesMethod } from "../../mcp/core-requests.js";
import { INVALID_REQUEST, UNSUPPORTED_VERSION } from "../../mcp/error-codes.js";
import { PROTOCOL_VERSION_KEY } from "../../mcp/names.js";
import { type Revision, resultMembersOf } from "../../mcp/revisions/revision.js";
import { asObject } from "../../schema/example.js";
import { type MessageBody, withValue } from "../attachments.js";
import type { TestPlan } from "../plan.js";
import type { WireLine } from "../results.js";
import { SESSION_HEADER, VERSION_HEADER } from "../wire/headers.js";
import { UNKNOWN_METHOD_ERROR } from "../wire/message.js";
import { findHeaderFault } from "./headers.js";
import type { HttpReply, Post } from "./listen.js";
import type { Samples } from "./samples.js";
import type { Reply, Scenario } from "./scenarios.js";

/** One message from the client, and what the mock made of it. */
export interface MockExchange {
  /** Or text that is none. */
  message: JsonValue;
  /** Empty if it has none. */
  method: string;
  params: JsonObject;
  headers: IncomingHttpHeaders;
  /** When it came, in milliseconds. The mock answers at once. */
  at: number;
  /** The client's settings that hold for it. */
  declaration?: JsonValue;
  /** What is wrong with it as a message of this transport. */
  fault?: string;
  /** It is in another protocol revision, as when a client probes for one. */
  isOtherRevision?: boolean;
  reply?: Reply;
  sent: JsonObject[];
}

interface MockSession {
  id: string;
  opening: MockExchange;
  isInitialized?: true;
  requestIds: Set<JsonValue>;
}

const SERVER_INFO = { name: "mcp-extension-mock", version: "1.0.0" };

/** An MCP server in one revision. It answers a faulty message where it can, to see more. */
export class Mock {
  readonly exchanges: MockExchange[] = [];
  readonly #sessions: MockSession[] = [];

  constructor(
    private readonly plan: TestPlan,
    private readonly samples: Samples,
    private readonly revision: Revision,
    private readonly scenario: Scenario,
  ) {}

  answer({ body, headers, fault }: Post): HttpReply {
    const { method, params, id } = asObject(body);
    const exchange: MockExchange = {
      message: body,
      method: typeof method === "string" ? method : "",
      params: asObject(params),
      headers,
      at: performance.now(),
      fault,
      sent: [],
    };
    this.exchanges.push(exchange);
    const respond = (status: number, outcome: JsonObject, before: JsonObject[] = []): HttpReply => {
      exchange.sent = [...before, { jsonrpc: "2.0", id: id ?? null, ...outcome }];
      return { status, messages: exchange.sent };
    };
    if (!exchange.method) {
      return respond(400, {
        error: { code: INVALID_REQUEST, message: exchange.fault ?? "No method" },
      });
    }
    const refusal = this.#refuseRevision(exchange);
    if (refusal) {
      exchange.isOtherRevision = true;
      return respond(400, { error: refusal });
    }

    const { hasHandshake, envelope } = this.revision;
    const session = hasHandshake ? this.#enterSession(exchange, id) : undefined;
    exchange.fault ??= findHeaderFault(headers, asObject(body), this.revision, session?.id);
    const capabilities = envelope
      ? metaOf(exchange)[envelope.clientCapabilities]
      : session?.opening.params.capabilities;
    exchange.declaration = asObject(asObject(capabilities).extensions)[this.plan.identifier];
    if (id === undefined) return { status: 202, messages: [] };
    if (exchange.method === this.revision.capabilitiesMethod) {
      return { ...respond(200, { result: this.#describeServer() }), sessionId: session?.id };
    }

    const reply = this.scenario.reply(exchange);
    exchange.reply = reply;
    const notifications = (reply.notifications ?? notificationsIn(reply)).map((each) => ({
      jsonrpc: "2.0",
      ...each,
    }));
    const result = reply.error ? undefined : this.#resultOf(exchange.method, reply);
    if (result) return respond(200, { result }, notifications);
    const error = reply.error ?? UNKNOWN_METHOD_ERROR;
    return respond(
      this.revision.http.errorStatuses[Number(error.code)] ?? 200,
      { error },
      notifications,
    );
  }

  /** Settles what only the end of the run shows. */
  close(): void {
    for (const { opening, isInitialized, requestIds } of this.#sessions) {
      const wasUsed = requestIds.size > 1;
      if (wasUsed && !isInitialized) {
        opening.fault ??= "The client never sent `notifications/initialized`.";
      }
      const askedForAnother = opening.params.protocolVersion !== this.revision.date;
      opening.isOtherRevision = askedForAnother && !wasUsed && !isInitialized;
    }
  }

  #refuseRevision(exchange: MockExchange): JsonObject | undefined {
    const { method, params, headers } = exchange;
    const { date, envelope, capabilitiesMethod } = this.revision;
    const opensAnother = isHandshake(exchange) && method !== capabilitiesMethod;
    if (!envelope) return opensAnother ? UNKNOWN_METHOD_ERROR : undefined;
    const requested =
      method === "initialize"
        ? params.protocolVersion
        : (metaOf(exchange)[envelope.protocolVersion] ?? headers[VERSION_HEADER]);
    if (!opensAnother && (requested ?? date) === date) return undefined;
    const data = { requested: requested ?? "", supported: [date] };
    return { code: UNSUPPORTED_VERSION, message: "Unsupported protocol version", data };
  }

  #enterSession(exchange: MockExchange, requestId: JsonValue | undefined): MockSession | undefined {
    const { method, headers } = exchange;
    if (method === "initialize") {
      this.#sessions.push({ id: randomUUID(), opening: exchange, requestIds: new Set() });
    }
    const named = this.#sessions.find(({ id }) => id === headers[SESSION_HEADER]);
    const session = (method !== "initialize" && named) || this.#sessions.at(-1);
    if (!session) {
      exchange.isOtherRevision = metaOf(exchange)[PROTOCOL_VERSION_KEY] !== undefined;
      if (method !== "ping") exchange.fault ??= `\`${method}\` came before \`initialize\`.`;
      return undefined;
    }
    if (method === "notifications/initialized") session.isInitialized = true;
    if (requestId === undefined) return session;
    if (session.requestIds.has(requestId)) {
      exchange.fault ??= `The id ${JSON.stringify(requestId)} appears twice in one session.`;
    }
    session.requestIds.add(requestId);
    return session;
  }

  #describeServer(): JsonObject {
    const { plan, revision, samples, scenario } = this;
    const extensions: JsonObject = Object.fromEntries(
      plan.extension.required.map(({ id }) => [id, {}]),
    );
    Object.assign(extensions, plan.capabilities.extensions);
    if (scenario.declaration !== undefined) extensions[plan.identifier] = scenario.declaration;
    const capabilities: JsonObject = Object.keys(extensions).length > 0 ? { extensions } : {};
    for (const { method } of [...samples.calls, ...scenario.calls]) {
      for (const [name, value] of Object.entries(CORE_REQUESTS.get(method)?.capabilities ?? {})) {
        capabilities[name] = { ...asObject(capabilities[name]), ...asObject(value) };
      }
    }
    const { date, envelope, capabilitiesMethod } = revision;
    if (!envelope) return { protocolVersion: date, capabilities, serverInfo: SERVER_INFO };
    const _meta = { [envelope.serverInfo]: SERVER_INFO };
    return {
      ...resultMembersOf(revision, capabilitiesMethod),
      supportedVersions: [date],
      capabilities,
      _meta,
    };
  }

  #resultOf(method: string, { data, members }: Reply): JsonObject | undefined {
    const core = CORE_REQUESTS.get(method);
    const own = data.find(({ source }) => source.kind === "result");
    if (!own && !members && !(core && this.revision.methods.has(method))) return undefined;
    const result = {
      ...resultMembersOf(this.revision, method),
      ...structuredClone(exampleResultOf(method)),
      ...asObject(own?.value),
    };
    for (const tool of objectsIn(result, method, "Tool")) tool.name = this.samples.tool;
    for (const { source, value } of data) {
      const { kind, name, on } = source;
      if (kind !== "meta" && kind !== "member") continue;
      for (const holder of on ? objectsIn(result, method, on) : [result]) {
        Object.assign(holder, withValue(holder, { kind, name }, value));
      }
    }
    return { ...result, ...members };
  }
}

/** A core result, with one of the objects that it can have. */
function exampleResultOf(method: string): JsonObject {
  const lists = CORE_OBJECT_NAMES.flatMap((object) => {
    const [list, member] = pathTo(object, method) ?? [];
    const { example } = CORE_OBJECTS[object];
    // Only a prompt's message has its object in a member.
    return list ? [[list, [member ? { role: "user", [member]: example } : example]]] : [];
  });
  return { ...CORE_REQUESTS.get(method)?.result, ...Object.fromEntries(lists) };
}

function notificationsIn({ data }: Reply): JsonObject[] {
  return data
    .filter(({ source }) => source.kind === "notification")
    .map(({ source, value }) => ({ method: source.name, params: value }));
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
