import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { codeOf, InputError } from "../../base/errors.js";
import type { HeaderChanges } from "./connection.js";

const MAX_REDIRECTS = 3;

export interface HttpRequest {
  method: "GET" | "POST" | "DELETE";
  headers: HeaderChanges;
  body?: string;
  /** Another address of the same origin. */
  url?: URL;
  signal?: AbortSignal;
}

/** Sends requests to one origin, and to no other. */
export class HttpEndpoint {
  readonly #module: typeof http | typeof https;
  readonly #agent: http.Agent;
  #isClosed = false;

  constructor(
    readonly url: URL,
    private readonly headers: Record<string, string>,
  ) {
    this.#module = url.protocol === "https:" ? https : http;
    // As a real client does, so that state which a server ties to a socket shows.
    this.#agent = new this.#module.Agent({ keepAlive: true });
  }

  async send(request: HttpRequest): Promise<IncomingMessage> {
    let url = request.url ?? this.url;
    for (let redirects = 0; ; redirects++) {
      if (url.origin !== this.url.origin) {
        throw new InputError(
          `The server redirects to ${url.origin}, another origin, which was not contacted. To test that server, give its URL.`,
        );
      }
      const response = await this.#sendOnce(url, request);
      const { statusCode = 0, headers } = response;
      const { location = "" } = headers;
      const isRedirect = statusCode >= 300 && statusCode < 400 && URL.canParse(location, url.href);
      if (!location || !isRedirect || redirects === MAX_REDIRECTS) return response;
      response.destroy();
      url = new URL(location, url);
    }
  }

  /** Ends every request that is under way. */
  close(): void {
    this.#isClosed = true;
    this.#agent.destroy();
  }

  #sendOnce(url: URL, request: HttpRequest): Promise<IncomingMessage> {
    const { method, body, signal } = request;
    const headers = Object.fromEntries(
      Object.entries({ ...this.headers, ...request.headers }).flatMap(([name, value]) =>
        value === null ? [] : [[name, value]],
      ),
    );
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw new Error("the connection is closed");
      let isAnswered = false;
      const outgoing = this.#module.request(url, { method, headers, signal, agent: this.#agent });
      outgoing.on("response", (response) => {
        isAnswered = true;
        resolve(response.on("error", () => {}));
      });
      outgoing.on("error", (error) => {
        // The server may close an idle socket just as it is used again.
        const wasIdle = !isAnswered && outgoing.reusedSocket && codeOf(error) === "ECONNRESET";
        if (wasIdle) resolve(this.#sendOnce(url, request));
        else reject(error);
      });
      outgoing.end(body);
    });
  }
}
