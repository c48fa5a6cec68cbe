import type { JsonObject, JsonValue } from "../../base/json.js";
import { readOwnPackageJson } from "../../base/package-info.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { envelopeOf } from "../../mcp/revisions/revision.js";
import { asObject } from "../../schema/example.js";
import { canonical } from "../../schema/values.js";
import type { VerifyHost } from "../host.js";
import type {
  Connection,
  ConnectionOptions,
  HeaderChanges,
  RequestOptions,
} from "../wire/connection.js";
import { type Exchange, resultOf, type Stream } from "../wire/exchange.js";
import { HttpConnection } from "../wire/http.js";
import { HttpEndpoint } from "../wire/http-endpoint.js";
import { MAX_RUN_BYTES } from "../wire/limits.js";
import { StdioConnection } from "../wire/stdio.js";
import type { RequestValues } from "./request-values.js";

export type ServerTarget =
  | { transport: "stdio"; command: string[] }
  | {
      transport: "http";
      url: URL;
      headers: Record<string, string>;
      /** The headers of each further caller, by role. */
      callers: ReadonlyMap<string, Record<string, string>>;
    };

export interface DriverOptions {
  host: VerifyHost;
  timeoutMs: number;
  /** Whether the extension has notifications, which could come late or on the wrong stream. */
  expectsNotifications: boolean;
  requestValues: RequestValues;
}

export interface ClientDeclaration {
  capabilities: JsonObject;
  /** Whether a correct server beyond doubt treats the extension as declared. */
  isValid?: boolean;
}

export interface SentRequest extends Exchange {
  declaration: ClientDeclaration;
  /** Sent only to learn something, so that its answer is not the extension's concern. */
  isAuxiliary?: boolean;
  /** Sent with changed headers, so that an HTTP error alone is a fair answer. */
  testsHttp?: boolean;
  /** Sent again unchanged, it got another answer, so that nothing can be compared with it. */
  isUnrepeatable?: boolean;
}

/** Going on would only repeat a timeout or burden the server. The message says why. */
export class RunAbandoned extends Error {}

const MAX_BREAKDOWNS = 2;
/** How long the session's stream gets to open: just in case, and where a step relies on it. */
const STREAM_OPENING_MS = { usual: 100, needed: 1000 };

/** What the callers of one run have in common. */
interface RunState {
  log: SentRequest[];
  lastOutputs: Map<Exchange, string>;
  received: ConnectionOptions["received"];
}

/** Speaks one protocol revision to one server, with one process or session at a time. */
export class Driver {
  #run: RunState = { log: [], lastOutputs: new Map(), received: { bytes: 0, isThrottled: false } };
  readonly #clientInfo: JsonObject;
  /** Whether the answer to a request was too large, by its method and params. */
  readonly #weighed = new Map<string, boolean>();
  #connection: Connection | undefined;
  #declaration: ClientDeclaration = { capabilities: {} };
  /** That of the present connection, if the revision has one. */
  #handshake: SentRequest | undefined;

  constructor(
    readonly target: ServerTarget,
    readonly revision: Revision,
    readonly options: DriverOptions,
  ) {
    this.#clientInfo = { name: "mcp-extension-verify", version: readOwnPackageJson().version };
  }

  get lastOutput(): string {
    return this.#connection?.lastOutput ?? "";
  }

  /** Every request of the run. */
  get log(): SentRequest[] {
    return this.#run.log;
  }

  /** What the server printed before each breakdown. */
  get lastOutputs(): Map<Exchange, string> {
    return this.#run.lastOutputs;
  }

  /** Another caller in the same run. It starts with the present declaration. */
  forCaller(target: ServerTarget): Driver {
    const other = new Driver(target, this.revision, this.options);
    other.#run = this.#run;
    other.#declaration = this.#declaration;
    return other;
  }

  /** Holds for the requests that follow. */
  async declare(declaration: ClientDeclaration): Promise<void> {
    const isSame =
      canonical(declaration.capabilities) === canonical(this.#declaration.capabilities);
    if (this.revision.hasHandshake && !isSame) await this.disconnect();
    this.#declaration = declaration;
  }

  /** The exchange in which the server states its capabilities. */
  async negotiate(): Promise<SentRequest> {
    const { date, hasHandshake, capabilitiesMethod } = this.revision;
    if (!hasHandshake) return this.request(capabilitiesMethod);
    const connection = await this.#connect();
    if (this.#handshake) return this.#handshake;
    const handshake = await this.#send(connection, capabilitiesMethod, {
      protocolVersion: date,
      capabilities: this.#declaration.capabilities,
      clientInfo: this.#clientInfo,
    });
    this.#handshake = handshake;
    if (resultOf(handshake)?.protocolVersion !== date) return handshake;
    await connection.sendOneWay({ method: "notifications/initialized" });
    const hasSession = connection instanceof HttpConnection && connection.hasSession;
    if (hasSession && this.options.expectsNotifications) {
      await connection.openSessionStream(STREAM_OPENING_MS.usual);
    }
    return handshake;
  }

  /** In a revision with a handshake, opens the channel for what belongs to no request. */
  async openSessionStream(): Promise<void> {
    if (!this.revision.hasHandshake || !resultOf(await this.negotiate())) return;
    await this.#connection?.openSessionStream(STREAM_OPENING_MS.needed);
  }

  /** Collects the notifications of the present session from here on. */
  async watchSession(): Promise<Stream> {
    await this.openSessionStream();
    return (await this.#connect()).watch();
  }

  /**
   * It gets the required entries and members, except the definitions named in `without`. If the
   * server refuses the handshake, that refusal is the answer to every request.
   */
  async request(
    method: string,
    given: JsonObject = {},
    { without = [], ...options }: RequestOptions & { without?: string[] } = {},
  ): Promise<SentRequest> {
    const { capabilities } = this.#declaration;
    const params = this.options.requestValues.complete(method, given, capabilities, without);
    if (!this.revision.hasHandshake) {
      return this.#send(await this.#connect(), method, this.#withEnvelope(params), options);
    }
    const sent = await this.#inSession((connection) => connection.request(method, params, options));
    return sent ? this.#record(sent) : this.negotiate();
  }

  /**
   * Asks once, and keeps nothing of the answer. A correct server may have more than `verify` reads,
   * so this is no breakdown and not in the log.
   */
  async answersWithMoreThan(maxBytes: number, method: string, given: JsonObject): Promise<boolean> {
    const key = canonical([method, given]);
    const known = this.#weighed.get(key);
    if (known !== undefined) return known;
    const { hasHandshake } = this.revision;
    if (hasHandshake && !resultOf(await this.negotiate())) return false;
    const { capabilities } = this.#declaration;
    const params = this.options.requestValues.complete(method, given, capabilities, []);
    const sent = hasHandshake ? params : this.#withEnvelope(params);
    const answer = await (await this.#connect()).weigh(method, sent, maxBytes);
    if (answer && (answer.isBroken || answer.status === 429)) this.#record(answer);
    // A request that is refused may be served under another declaration.
    if (!answer?.response?.error) this.#weighed.set(key, !answer);
    return !answer;
  }

  /** Undefined if the server refuses the handshake. It is no request, and so not in the log. */
  async notify(method: string, params: JsonObject): Promise<Exchange | undefined> {
    const sent = this.revision.hasHandshake
      ? await this.#inSession((connection) => connection.notify(method, params))
      : await (await this.#connect()).notify(method, this.#withEnvelope(params));
    this.#stopAtLimit();
    return sent;
  }

  async awaitNotifications(
    exchange: Exchange,
    ms: number,
    isEnough?: () => boolean,
  ): Promise<void> {
    await this.#connection?.awaitNotifications(exchange, ms, isEnough);
  }

  async fetchDocument(url: URL, headers: HeaderChanges): Promise<Exchange | undefined> {
    const connection = await this.#connect();
    if (connection instanceof HttpConnection) return connection.fetchDocument(url, headers);
  }

  async disconnect(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    this.#handshake = undefined;
    const last = this.log.at(-1);
    if (connection && last?.isBroken) this.lastOutputs.set(last, connection.lastOutput);
    await connection?.close();
  }

  /** Once more in a new session if the server has ended this one. Undefined if it refuses the handshake. */
  async #inSession(send: (connection: Connection) => Promise<Exchange>) {
    const attempt = async () =>
      resultOf(await this.negotiate()) && this.#connection && send(this.#connection);
    const first = await attempt();
    if (!first?.hasSessionEnded) return first;
    await this.disconnect();
    return attempt();
  }

  #withEnvelope(params: JsonObject): JsonObject {
    const envelope = envelopeOf(this.revision, this.#declaration.capabilities, this.#clientInfo);
    return { ...params, _meta: { ...envelope, ...asObject(params._meta) } };
  }

  async #connect(): Promise<Connection> {
    this.#stopAtLimit();
    if (this.#connection?.isBroken) await this.disconnect();
    if (this.#connection) return this.#connection;
    if (this.lastOutputs.size >= MAX_BREAKDOWNS) {
      throw new RunAbandoned("The rest was left out, because the server kept failing to answer.");
    }
    const { target } = this;
    const { host, timeoutMs } = this.options;
    host.signal.throwIfAborted();
    const options = {
      revision: this.revision,
      timeoutMs,
      signal: host.signal,
      received: this.#run.received,
    };
    this.#connection =
      target.transport === "stdio"
        ? new StdioConnection(host.launch(target.command), options)
        : new HttpConnection(new HttpEndpoint(target.url, target.headers), options);
    return this.#connection;
  }

  async #send(
    connection: Connection,
    method: string,
    params: JsonObject,
    options?: RequestOptions,
  ) {
    return this.#record(await connection.request(method, params, options));
  }

  #stopAtLimit(): void {
    if (this.#run.received.isThrottled) {
      throw new RunAbandoned("The rest was left out, because the server sent HTTP status 429.");
    }
    if (this.#run.received.bytes > MAX_RUN_BYTES) {
      throw new RunAbandoned(
        `The rest was left out, because \`verify\` reads at most ${MAX_RUN_BYTES / 2 ** 20} MiB in one revision. Name tools with smaller results.`,
      );
    }
  }

  #record(exchange: Exchange): SentRequest {
    this.#stopAtLimit();
    // The connection goes on adding to this very object what arrives late.
    const sent: SentRequest = Object.assign(exchange, { declaration: this.#declaration });
    this.log.push(sent);
    return sent;
  }
}

/** `capabilities` with the extension declared. */
export function withExtension(capabilities: JsonObject, id: string, settings: JsonValue) {
  return { ...capabilities, extensions: { ...asObject(capabilities.extensions), [id]: settings } };
}
