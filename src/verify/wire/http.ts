import { isUtf8 } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import { codeOf, InputError, messageOf } from "../../base/errors.js";
import type { JsonObject } from "../../base/json.js";
import { Connection, type ConnectionOptions, type HeaderChanges } from "./connection.js";
import { type Exchange, memberOf } from "./exchange.js";
import {
  ACCEPTED,
  bareType,
  EVENT_STREAM,
  JSON_TYPE,
  routingHeadersOf,
  SESSION_HEADER,
  VERSION_HEADER,
} from "./headers.js";
import type { HttpEndpoint } from "./http-endpoint.js";
import { MAX_MESSAGE_BYTES, MESSAGE_TOO_LARGE } from "./limits.js";
import { parseMessage } from "./message.js";
import { OutputTail } from "./output-tail.js";

const CLOSE_MS = 1000;
const DEFAULT_RETRY_MS = 100;
const NOT_FOUND = 404;
const TOO_MANY_REQUESTS = 429;

/** Streamable HTTP, with one session if the revision has sessions. */
export class HttpConnection extends Connection {
  readonly #output = new OutputTail();
  readonly #openStreams = new Set<Exchange | "standalone">();
  readonly #aborts = new WeakMap<Exchange, AbortController>();
  #session: string | undefined;

  constructor(
    private readonly endpoint: HttpEndpoint,
    options: ConnectionOptions,
  ) {
    super(options);
  }

  get lastOutput(): string {
    return this.#output.text;
  }

  get hasSession(): boolean {
    return this.#session !== undefined;
  }

  async openSessionStream(ms: number): Promise<void> {
    if (this.#openStreams.has("standalone")) return;
    this.#openStreams.add("standalone");
    const opening = this.endpoint.send({ method: "GET", headers: this.#headers(EVENT_STREAM) });
    let isOpen = false;
    const reading = async () => {
      const response = await opening;
      if (typeOf(response) !== EVENT_STREAM) return void response.destroy();
      isOpen = true;
      this.changed();
      await this.#readEvents(response, "standalone");
    };
    // The stream is optional, so its failure says nothing.
    reading()
      .catch(() => {})
      .finally(() => {
        this.#openStreams.delete("standalone");
        this.changed();
      });
    // Some servers send a stream's headers only with its first event.
    await this.until(() => isOpen || !this.isListening(), ms);
  }

  /** Fetches a document of the server's origin, without the headers of `--header` that are named. */
  async fetchDocument(url: URL, headers: HeaderChanges): Promise<Exchange> {
    const request = { method: "GET", url: url.href };
    const exchange: Exchange = { method: "GET", request, notifications: [], faults: [] };
    const fetching = async () => {
      const response = await this.endpoint.send({ method: "GET", url, headers });
      exchange.status = response.statusCode;
      const document = parseMessage((await this.#readBody(response)).toString());
      if (typeof document !== "string") exchange.response = document;
    };
    await this.finish(fetching(), this.timeoutMs);
    return exchange;
  }

  async close(): Promise<void> {
    try {
      if (this.#session === undefined || this.options.signal.aborted) return;
      const headers = this.#headers(JSON_TYPE);
      await this.finish(this.endpoint.send({ method: "DELETE", headers }), CLOSE_MS);
    } finally {
      this.hangUp();
      this.endpoint.close();
    }
  }

  protected async withdraw(exchange: Exchange): Promise<void> {
    // Where a stream can be resumed, its end cancels nothing.
    if (this.options.revision.http.resumesStreams) await this.sendCancellation(exchange);
    this.#aborts.get(exchange)?.abort();
  }

  protected isListening(exchange?: Exchange): boolean {
    return this.#openStreams.has(exchange ?? "standalone") || this.#openStreams.has("standalone");
  }

  protected async transmit(message: JsonObject, exchange: Exchange, changes?: HeaderChanges) {
    const headers: HeaderChanges = {
      ...this.#headers(`${JSON_TYPE}, ${EVENT_STREAM}`),
      "content-type": JSON_TYPE,
      ...routingHeadersOf(message, this.options.revision),
      ...(message.method === "initialize" && { [VERSION_HEADER]: null }),
      ...changes,
    };
    const abort = new AbortController();
    const body = JSON.stringify(message);
    const sending = this.endpoint
      .send({ method: "POST", headers, body, signal: abort.signal })
      .then((response) => {
        this.options.received.isThrottled ||= response.statusCode === TOO_MANY_REQUESTS;
        return response;
      });
    const endsSession = (status?: number) =>
      status === NOT_FOUND && headers[SESSION_HEADER] === this.#session;
    if (message !== exchange.request) {
      const response = (await sending).resume();
      const { statusCode = 0 } = response;
      if (!message.method || statusCode === TOO_MANY_REQUESTS || endsSession(statusCode)) return;
      const fault = (answer: string) =>
        exchange.faults.push({
          message: `The server answered \`${message.method}\` with ${answer}.`,
        });
      if (statusCode !== ACCEPTED) fault(`HTTP status ${statusCode}, not ${ACCEPTED}`);
      else
        response.once("data", () => fault(`a body, which HTTP status ${ACCEPTED} must not have`));
      return;
    }
    this.#openStreams.add(exchange);
    this.#aborts.set(exchange, abort);
    try {
      const response = await sending;
      exchange.hasSessionEnded = endsSession(response.statusCode);
      await this.#readAnswer(response, exchange);
    } catch (error) {
      if (error instanceof InputError) {
        // Nobody may be waiting any more for a request that is kept open.
        if (exchange.stream) exchange.noResponseReason ??= "redirected to another origin";
        throw error;
      }
      if (exchange.stream && !exchange.response)
        exchange.noResponseReason ??= "closed the connection";
      const isSettled = exchange.response || exchange.isAcknowledged || exchange.stream;
      if (isSettled || exchange !== this.latest) return;
      const cause = codeOf(error) ?? messageOf(error);
      const isCutOff = exchange.status !== undefined || cause === "ECONNRESET";
      this.breakOff(isCutOff ? "closed the connection" : `could not be reached (${cause})`);
    } finally {
      this.#openStreams.delete(exchange);
      this.changed();
    }
  }

  #headers(accept: string): HeaderChanges {
    const session = this.#session ?? null;
    return { accept, [VERSION_HEADER]: this.options.revision.date, [SESSION_HEADER]: session };
  }

  async #readAnswer(response: IncomingMessage, exchange: Exchange): Promise<void> {
    const status = response.statusCode ?? 0;
    const type = typeOf(response);
    exchange.status = status;
    exchange.headers = Object.fromEntries(
      Object.entries(response.headers).map(([name, value]) => [name, String(value)]),
    );
    if (this.options.revision.http.hasSessions && exchange.method === "initialize")
      this.#session ??= exchange.headers[SESSION_HEADER];

    if (type === EVENT_STREAM) {
      await this.#readEvents(response, exchange);
    } else {
      const body = await this.#readBody(response);
      const text = body.toString();
      const fault = (message: string) => exchange.faults.push({ message, content: text });
      // The body of an HTTP error may be anything, such as a page or an OAuth error.
      if (status < 300 ? text : memberOf(parseMessage(text), "error", "code") !== undefined) {
        if (status < 300 && type !== JSON_TYPE) fault(`The server sent the type \`${type}\`.`);
        if (!isUtf8(body)) fault("The server sent text that is not UTF-8.");
        this.receive(text, exchange);
      }
      if (!exchange.response) this.#output.add(Buffer.from(`${text}\n`));
    }
    if (!exchange.response)
      exchange.noResponseReason ??= `sent HTTP status ${status} without a response`;
    else if (status !== 200 && "result" in exchange.response) {
      exchange.faults.push({ message: `The server sent a result with HTTP status ${status}.` });
    }
  }

  async #readBody(response: IncomingMessage): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response) {
      size += chunk.length;
      if (size > MAX_MESSAGE_BYTES) this.breakOff(MESSAGE_TOO_LARGE);
      if (!this.admits(chunk)) return Buffer.alloc(0);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }

  async #readEvents(first: IncomingMessage, stream: Exchange | "standalone"): Promise<void> {
    const { resumesStreams } = this.options.revision.http;
    let lastId: string | undefined;
    let retryMs = DEFAULT_RETRY_MS;
    for (let response = first; typeOf(response) === EVENT_STREAM; ) {
      let size = 0;
      const decoder = new TextDecoder();
      const parser = createParser({
        onRetry: (ms) => {
          retryMs = ms;
        },
        onEvent: ({ id, event = "message", data }) => {
          size = 0;
          lastId = id ?? lastId;
          if (data && event === "message") this.receive(data, stream);
        },
      });
      try {
        for await (const chunk of response) {
          size += chunk.length;
          if (size > MAX_MESSAGE_BYTES) this.breakOff(MESSAGE_TOO_LARGE);
          if (!this.admits(chunk)) return;
          parser.feed(decoder.decode(chunk, { stream: true }));
        }
      } catch (error) {
        // The connection of a stream that can be resumed may drop at any time.
        if (!resumesStreams || !lastId) throw error;
      }
      if (stream === "standalone" || stream.response || !resumesStreams || !lastId) return;
      await this.until(() => false, Math.min(Math.max(retryMs, 10), this.timeoutMs));
      if (this.isBroken || stream.isCancelled) return;
      const headers = { ...this.#headers(EVENT_STREAM), "last-event-id": lastId };
      const signal = this.#aborts.get(stream)?.signal;
      response = await this.endpoint.send({ method: "GET", headers, signal });
      if (response.statusCode === NOT_FOUND && this.#session) stream.hasSessionEnded = true;
    }
  }
}

function typeOf({ headers }: IncomingMessage): string {
  return bareType(headers["content-type"]);
}
