import { randomUUID } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { CLIENT_CAPABILITIES_KEY, PROTOCOL_VERSION_KEY, SERVER_INFO_KEY } from "../../mcp/names.js";
import { eraOf } from "../../mcp/revisions.js";
import type { ShapeRevision } from "../../mcp/shape-differences.js";
import { asObject } from "../../schema/example.js";
import type { Plan } from "../plan.js";
import type { WireLine } from "../results.js";
import { SESSION_HEADER, VERSION_HEADER } from "../wire/headers.js";
import { METHOD_NOT_FOUND, NOT_CACHED } from "../wire/message.js";
import { findHeaderFault } from "./headers.js";
import type { Answer, Post } from "./listen.js";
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
  isForeign?: boolean;
  reply?: Reply;
  sent: JsonObject[];
}

interface Session {
  id: string;
  opening: MockExchange;
  isInitialized?: true;
  requestIds: Set<JsonValue>;
}

const SERVER_INFO = { name: "mcp-extension-mock", version: "1.0.0" };

/** An MCP server in one revision. It answers a faulty message where it can, to see more. */
export class Mock {
  readonly exchanges: MockExchange[] = [];
  readonly #sessions: Session[] = [];
  readonly #isModern: boolean;

  constructor(
    private readonly plan: Plan,
    private readonly samples: Samples,
    private readonly revision: ShapeRevision,
    private readonly scenario: Scenario,
  ) {
    this.#isModern = eraOf(revision) === "modern";
  }

  answer({ body, headers, fault }: Post): Answer {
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
    const respond = (status: number, outcome: JsonObject, before: JsonObject[] = []): Answer => {
      exchange.sent = [...before, { jsonrpc: "2.0", id: id ?? null, ...outcome }];
      return { status, messages: exchange.sent };
    };
    if (!exchange.method) {
      return respond(400, { error: { code: -32600, message: exchange.fault ?? "No method" } });
    }
    const refusal = this.#refuseRevision(exchange);
    if (refusal) {
      exchange.isForeign = true;
      return respond(400, { error: refusal });
    }

    const session = this.#isModern ? undefined : this.#enterSession(exchange, id);
    exchange.fault ??= findHeaderFault(headers, asObject(body), this.revision, session?.id);
    const capabilities = this.#isModern
      ? metaOf(exchange)[CLIENT_CAPABILITIES_KEY]
      : session?.opening.params.capabilities;
    exchange.declaration = asObject(asObject(capabilities).extensions)[this.plan.identifier];
    if (id === undefined) return { status: 202, messages: [] };
    if (isHandshake(exchange)) {
      return { ...respond(200, { result: this.#describeServer() }), sessionId: session?.id };
    }

    const reply = this.scenario.reply(exchange);
    exchange.reply = reply;
    const notifications = (reply.notifications ?? notificationsIn(reply)).map((own) => ({
      jsonrpc: "2.0",
      ...own,
    }));
    const result = reply.error ? undefined : this.#resultOf(exchange.method, reply);
    if (result) return respond(200, { result }, notifications);
    const error = reply.error ?? METHOD_NOT_FOUND;
    return respond(this.#statusOf(error), { error }, notifications);
  }

  /** Settles what only the end of the run shows. */
  close(): void {
    for (const { opening, isInitialized, requestIds } of this.#sessions) {
      const wasUsed = requestIds.size > 1;
      if (wasUsed && !isInitialized) {
        opening.fault ??= "The client never sent `notifications/initialized`.";
      }
      const askedForAnother = opening.params.protocolVersion !== this.revision;
      opening.isForeign = askedForAnother && !wasUsed && !isInitialized;
    }
  }

  #refuseRevision(exchange: MockExchange): JsonObject | undefined {
    const { method, params, headers } = exchange;
    if (!this.#isModern) return method === "server/discover" ? METHOD_NOT_FOUND : undefined;
    const requested =
      method === "initialize"
        ? params.protocolVersion
        : (metaOf(exchange)[PROTOCOL_VERSION_KEY] ?? headers[VERSION_HEADER]);
    if (method !== "initialize" && (requested ?? this.revision) === this.revision) return undefined;
    const data = { requested: requested ?? "", supported: [this.revision] };
    return { code: -32022, message: "Unsupported protocol version", data };
  }

  #enterSession(exchange: MockExchange, requestId: JsonValue | undefined): Session | undefined {
    const { method, headers } = exchange;
    if (method === "initialize") {
      this.#sessions.push({ id: randomUUID(), opening: exchange, requestIds: new Set() });
    }
    const named = this.#sessions.find(({ id }) => id === headers[SESSION_HEADER]);
    const session = (method !== "initialize" && named) || this.#sessions.at(-1);
    if (!session) {
      exchange.isForeign = metaOf(exchange)[PROTOCOL_VERSION_KEY] !== undefined;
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
    if (!this.#isModern)
      return { protocolVersion: revision, capabilities, serverInfo: SERVER_INFO };
    const _meta = { [SERVER_INFO_KEY]: SERVER_INFO };
    const supportedVersions = [revision];
    return { resultType: "complete", supportedVersions, capabilities, ...NOT_CACHED, _meta };
  }

  #resultOf(method: string, { data, members }: Reply): JsonObject | undefined {
    const core = CORE_REQUESTS.get(method);
    const own = data.find(({ source }) => source.kind === "result");
    if (!own && !members && (!core || (core.isLegacy && this.#isModern))) return undefined;
    const tools = [{ name: this.samples.tool, inputSchema: { type: "object" } }];
    const entries = data
      .filter(({ source }) => source.kind === "meta")
      .map(({ source, value }) => [source.name, value]);
    return {
      ...(this.#isModern && { resultType: "complete", ...(core?.isCacheable && NOT_CACHED) }),
      ...(method === "tools/list" ? { tools } : core?.result),
      ...asObject(own?.value),
      ...(entries.length > 0 && { _meta: Object.fromEntries(entries) }),
      ...members,
    };
  }

  #statusOf({ code }: JsonObject): number {
    if (!this.#isModern) return 200;
    if (code === METHOD_NOT_FOUND.code) return 404;
    return code === -32020 || code === -32021 || code === -32022 ? 400 : 200;
  }
}

function notificationsIn({ data }: Reply): JsonObject[] {
  return data
    .filter(({ source }) => source.kind === "notification")
    .map(({ source, value }) => ({ method: source.name, params: value }));
}

export function isHandshake({ method }: MockExchange): boolean {
  return method === "initialize" || method === "server/discover";
}

export function isRequest({ message }: MockExchange): boolean {
  return isJsonObject(message) && "id" in message && "method" in message;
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
