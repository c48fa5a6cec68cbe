import { EventEmitter } from "node:events";
import type { JsonObject } from "../../base/json.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { type Exchange, memberOf, type ReceivedNotification, type Stream } from "./exchange.js";
import { MAX_MESSAGES_PER_REQUEST, MAX_RUN_BYTES } from "./limits.js";
import { envelopeProblem, parseMessage, UNKNOWN_METHOD_ERROR } from "./message.js";

/** null removes a header that would be sent otherwise. */
export type HeaderChanges = Record<string, string | null>;

export interface RequestOptions {
  headers?: HeaderChanges;
  /** The result for each request that the server may send meanwhile, by its method. */
  answers?: JsonObject;
  /** Gives the exchange a `stream`, and does not wait for its response. */
  keepsOpen?: boolean;
}

/** The head start of a request that is kept open, so that the next one does not overtake it. */
const HEAD_START_MS = 100;
/** The `_meta` key with which a notification names the open request that it belongs to. */
const SUBSCRIPTION_ID = "io.modelcontextprotocol/subscriptionId";

export interface ConnectionOptions {
  revision: Revision;
  timeoutMs: number;
  signal: AbortSignal;
  /** Shared by the connections of one run. */
  received: { bytes: number; isThrottled: boolean };
}

/**
 * JSON-RPC over one process or one HTTP session, waiting for one request at a time. It keeps
 * what a library would hide: stray text, wrong ids, and the order of messages.
 */
export abstract class Connection {
  /** The newest request. What comes on a shared stream is put down to it. */
  protected latest: Exchange | undefined;
  /** Why nothing more is read. Completes "The server …". */
  #breakdown: string | undefined;
  readonly #sent = new Map<unknown, Exchange>();
  /** Those that are looked at, each with its request unless it is the whole session's. */
  readonly #streams = new Map<Stream, Exchange | undefined>();
  /** Those of the newest request. */
  #answers: JsonObject | undefined;
  readonly #changes = new EventEmitter();
  #messagesSinceRequest = 0;
  /** How many more bytes are read, while an answer is being weighed. */
  #allowance: number | undefined;

  constructor(protected readonly options: ConnectionOptions) {}

  /** Sends a message. `exchange` is the request's, or for any other message the newest one. */
  protected abstract transmit(
    message: JsonObject,
    exchange: Exchange,
    headers?: HeaderChanges,
  ): Promise<void>;
  /** Whether a notification for this request, or without one for the session, can still arrive. */
  protected abstract isListening(exchange?: Exchange): boolean;
  /** Tells the server that a request's response is no longer wanted. */
  protected abstract withdraw(exchange: Exchange): Promise<void>;
  /** Opens the channel for what belongs to no request, and waits at most `ms` for that. */
  abstract openSessionStream(ms: number): Promise<void>;
  abstract close(): Promise<void>;
  /** The end of what the server printed, or of an answer that was no message. */
  abstract get lastOutput(): string;

  get isBroken(): boolean {
    return this.#breakdown !== undefined;
  }

  protected get timeoutMs(): number {
    return this.options.timeoutMs;
  }

  async request(
    method: string,
    params: JsonObject,
    options: RequestOptions = {},
  ): Promise<Exchange> {
    const { headers, answers, keepsOpen } = options;
    const previous = this.#sent.get(this.#sent.size);
    if (previous?.isAcknowledged && !previous.stream) await this.#cancel(previous);
    const id = this.#sent.size + 1;
    const request = { jsonrpc: "2.0", id, method, params };
    const exchange: Exchange = { method, request, notifications: [], faults: [] };
    if (keepsOpen) exchange.stream = this.watch(exchange);
    this.#sent.set(id, exchange);
    this.#answers = answers;
    this.latest = exchange;
    this.#messagesSinceRequest = 0;
    const { timeoutMs } = this;
    let refusal: unknown;
    if (!this.isBroken) {
      this.transmit(request, exchange, headers).catch((error) => {
        refusal = error;
        this.changed();
      });
    }
    const isOver = () =>
      Boolean(exchange.response ?? exchange.isAcknowledged ?? exchange.noResponseReason ?? refusal);
    if (keepsOpen && !this.#isSubscription(exchange)) {
      await this.until(() => isOver() || exchange.notifications.length > 0, HEAD_START_MS);
    } else if (!(await this.until(isOver, timeoutMs))) {
      this.breakOff(`did not answer within ${timeoutMs / 1000} s`);
    }
    if (refusal) throw refusal;
    return exchange;
  }

  /** Collects a request's notifications from here on or, without one, all of the session's. */
  watch(exchange?: Exchange): Stream {
    const stream: Stream = {
      notifications: [],
      state: () => {
        if (this.isBroken) return "disconnected";
        const isOver = exchange?.response && this.#isSubscription(exchange);
        return !isOver && this.isListening(exchange) ? "open" : "ended";
      },
      wait: async (ms, isEnough) => {
        await this.until(() => isEnough() || stream.state() !== "open", ms);
      },
      cancel: async () => {
        this.#streams.delete(stream);
        if (exchange) await this.#cancel(exchange);
      },
    };
    this.#streams.set(stream, exchange);
    return stream;
  }

  /**
   * Makes a request whose answer is not kept. Gives undefined, and hangs up, if more than
   * `maxBytes` come for it.
   */
  async weigh(method: string, params: JsonObject, maxBytes: number): Promise<Exchange | undefined> {
    this.#allowance = maxBytes;
    const exchange = await this.request(method, params);
    const isTooLarge = this.#allowance < 0;
    this.#allowance = undefined;
    return isTooLarge ? undefined : exchange;
  }

  /** Sends a notification that is under test, and keeps what comes back for it. */
  async notify(method: string, params: JsonObject): Promise<Exchange> {
    const request = { jsonrpc: "2.0", method, params };
    const exchange: Exchange = { method, request, notifications: [], faults: [] };
    this.latest = exchange;
    await this.finish(this.transmit(request, exchange), this.timeoutMs);
    return exchange;
  }

  /** Sends a notification or a response, and waits until it is delivered. */
  async sendOneWay(message: JsonObject): Promise<void> {
    if (!this.latest || this.isBroken) return;
    await this.finish(this.transmit({ jsonrpc: "2.0", ...message }, this.latest), this.timeoutMs);
  }

  /** Gives late notifications time to arrive, unless `isEnough` or none can. */
  async awaitNotifications(exchange: Exchange, ms: number, isEnough = () => false): Promise<void> {
    await this.until(() => isEnough() || !this.isListening(exchange), ms);
  }

  protected sendCancellation({ request: { id: requestId = null } }: Exchange): Promise<void> {
    return this.sendOneWay({ method: "notifications/cancelled", params: { requestId } });
  }

  /** Waits for work whose failure or delay does not matter. */
  protected async finish(work: Promise<unknown>, ms: number): Promise<void> {
    let isDone = false;
    const done = () => {
      isDone = true;
      this.changed();
    };
    work.then(done, done);
    await this.until(() => isDone, ms);
  }

  /** Resolves to whether the condition came true. Ctrl-C makes it throw. */
  protected async until(condition: () => boolean, ms: number): Promise<boolean> {
    const { signal } = this.options;
    if (!signal.aborted && !this.isBroken && !condition()) {
      await new Promise<void>((resolve) => {
        const stop = () => {
          clearTimeout(timer);
          this.#changes.off("change", check);
          signal.removeEventListener("abort", stop);
          resolve();
        };
        const check = () => (this.isBroken || condition()) && stop();
        const timer = setTimeout(stop, ms);
        this.#changes.on("change", check);
        signal.addEventListener("abort", stop);
      });
    }
    signal.throwIfAborted();
    return condition();
  }

  protected changed(): void {
    this.#changes.emit("change");
  }

  protected breakOff(reason: string): void {
    this.#breakdown ??= reason;
    const { latest } = this;
    if (latest && !latest.isBroken) {
      latest.isBroken = true;
      latest.noResponseReason ??= this.#breakdown;
    }
    this.changed();
  }

  /** Stops reading without blaming the server. */
  protected hangUp(): void {
    this.latest = undefined;
    this.breakOff("was disconnected");
  }

  /** Whether a chunk may be read. */
  protected admits({ length }: Uint8Array): boolean {
    if (this.#allowance !== undefined) {
      this.#allowance -= length;
      if (this.#allowance < 0) this.hangUp();
      return !this.isBroken;
    }
    this.options.received.bytes += length;
    // How much is asked for in all is not the server's doing.
    if (this.options.received.bytes > MAX_RUN_BYTES) this.hangUp();
    return !this.isBroken;
  }

  /** Takes one message. `stream` is the request whose own stream it came on. */
  protected receive(text: string, stream?: Exchange | "standalone"): void {
    const exchange = typeof stream === "object" ? stream : this.latest;
    if (!exchange || this.isBroken) return;
    if (++this.#messagesSinceRequest > MAX_MESSAGES_PER_REQUEST) {
      this.breakOff(`sent more than ${MAX_MESSAGES_PER_REQUEST} messages for one request`);
      return;
    }
    const message = parseMessage(text);
    const problem = typeof message === "string" ? message : envelopeProblem(message);
    if (problem) exchange.faults.push({ message: `The server sent ${problem}.`, content: text });
    if (typeof message === "string") return;
    const { method, id } = message;
    const { date, hasServerRequests } = this.options.revision;
    if (typeof method !== "string") {
      if ("result" in message || "error" in message || "jsonrpc" in message) {
        this.#takeResponse(message, exchange);
      }
    } else if (id === undefined || id === null) {
      this.#takeNotification(message, method, exchange, stream);
    } else if (!hasServerRequests) {
      const fault = `The server sent a request, which ${date} does not allow.`;
      exchange.faults.push({ message: fault, content: message });
    } else {
      // Unless a step plays a model or a user, a tool that asks for one gets an error and can end.
      const result = memberOf(this.#answers, method) ?? (method === "ping" ? {} : undefined);
      const answer: JsonObject = result ? { result } : { error: UNKNOWN_METHOD_ERROR };
      const response = { jsonrpc: "2.0", id, ...answer };
      exchange.serverRequests ??= [];
      exchange.serverRequests.push({ request: message, response });
      this.transmit(response, exchange).catch(() => {});
    }
    this.changed();
  }

  #isSubscription({ method }: Exchange): boolean {
    return this.options.revision.acknowledgments?.has(method) === true;
  }

  async #cancel(exchange: Exchange): Promise<void> {
    if (exchange.response || exchange.isCancelled) return;
    exchange.isCancelled = true;
    await this.withdraw(exchange);
  }

  #takeNotification(
    message: JsonObject,
    method: string,
    pending: Exchange,
    channel?: Exchange | "standalone",
  ): void {
    const { acknowledgments } = this.options.revision;
    const named = this.#sent.get(memberOf(message, "params", "_meta", SUBSCRIPTION_ID));
    const staysOpen = named && (named.stream || this.#isSubscription(named));
    const owner = typeof channel === "object" ? channel : staysOpen ? named : undefined;
    const exchange = owner ?? pending;
    const own = exchange.response ? "after the result" : "before the result";
    const arrival = channel === "standalone" ? "on another stream" : own;
    const notification: ReceivedNotification = { message, method, arrival };
    exchange.notifications.push(notification);
    if (acknowledgments?.get(exchange.method) === method) exchange.isAcknowledged = true;
    for (const [stream, request] of this.#streams) {
      // On a shared channel, what names no request may be for any but a subscription.
      const isFor = !request || (owner ? owner === request : !this.#isSubscription(request));
      if (isFor) stream.notifications.push(notification);
    }
  }

  #takeResponse(response: JsonObject, pending: Exchange): void {
    const owner = this.#sent.get(response.id);
    const fault = (message: string) => pending.faults.push({ message, content: response });
    if (owner?.response) {
      fault("The server answered one request twice.");
      return;
    }
    // An HTTP error may come before the body was read, and then has no id.
    const mayLackId = (pending.status ?? 0) >= 400 && (response.id ?? null) === null;
    if (!owner && !mayLackId) fault("The server sent a response whose `id` is not the request's.");
    // Taking it as the answer spares a timeout for each request, and lets the other checks run.
    (owner ?? pending).response ??= response;
  }
}
