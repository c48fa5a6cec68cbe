import { EventEmitter } from "node:events";
import type { JsonObject } from "../../base/json.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import type { Exchange } from "./exchange.js";
import { MAX_MESSAGES_PER_REQUEST, MAX_RUN_BYTES } from "./limits.js";
import { envelopeProblem, parseMessage, UNKNOWN_METHOD_ERROR } from "./message.js";

/** null removes a header that would be sent otherwise. */
export type HeaderChanges = Record<string, string | null>;

export interface ConnectionOptions {
  revision: Revision;
  timeoutMs: number;
  signal: AbortSignal;
  /** Shared by the connections of one run. */
  received: { bytes: number };
}

/**
 * JSON-RPC over one process or one HTTP session, with one request under way at a time. It keeps
 * what a library would hide: stray text, wrong ids, and the order of messages.
 */
export abstract class Connection {
  /** The newest request. What comes on a shared stream is put down to it. */
  protected latest: Exchange | undefined;
  /** Why nothing more is read. Completes "The server …". */
  #breakdown: string | undefined;
  readonly #sent = new Map<unknown, Exchange>();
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
  /** Whether a notification for this request can still arrive. */
  protected abstract isListening(exchange: Exchange): boolean;
  /** Ends a request that stays open. */
  protected abstract cancel(exchange: Exchange): void;
  abstract close(): Promise<void>;
  /** The end of what the server printed, or of an answer that was no message. */
  abstract get lastOutput(): string;

  get isBroken(): boolean {
    return this.#breakdown !== undefined;
  }

  protected get timeoutMs(): number {
    return this.options.timeoutMs;
  }

  async request(method: string, params: JsonObject, headers?: HeaderChanges): Promise<Exchange> {
    const previous = this.#sent.get(this.#sent.size);
    if (previous?.isAcknowledged && !previous.response) this.cancel(previous);
    const id = this.#sent.size + 1;
    const request = { jsonrpc: "2.0", id, method, params };
    const exchange: Exchange = { method, request, notifications: [], faults: [] };
    this.#sent.set(id, exchange);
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
    if (!(await this.until(isOver, timeoutMs))) {
      this.breakOff(`did not answer within ${timeoutMs / 1000} s`);
    }
    if (refusal) throw refusal;
    return exchange;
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
    const { date, hasServerRequests, acknowledgments } = this.options.revision;
    if (typeof method !== "string") {
      if ("result" in message || "error" in message || "jsonrpc" in message) {
        this.#takeResponse(message, exchange);
      }
    } else if (id === undefined || id === null) {
      const own = exchange.response ? "after the result" : "before the result";
      const arrival = stream === "standalone" ? "on another stream" : own;
      exchange.notifications.push({ message, method, arrival });
      if (acknowledgments?.get(exchange.method) === method) exchange.isAcknowledged = true;
    } else if (!hasServerRequests) {
      const fault = `The server sent a request, which ${date} does not allow.`;
      exchange.faults.push({ message: fault, content: message });
    } else {
      // No check plays a model or a user, so a tool that asks for one gets an error and can end.
      const answer: JsonObject =
        method === "ping" ? { result: {} } : { error: UNKNOWN_METHOD_ERROR };
      this.transmit({ jsonrpc: "2.0", id, ...answer }, exchange).catch(() => {});
    }
    this.changed();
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
