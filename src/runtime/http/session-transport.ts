import {
  isJSONRPCRequest,
  type JSONRPCMessage,
  type McpHandlerRequestOptions,
  type McpServerFactory,
  ProtocolErrorCode,
  type RequestId,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";

/** The SDK's transport for one legacy session, which ends when it is idle and leaves no call open. */
export class SessionTransport extends WebStandardStreamableHTTPServerTransport {
  /** The HTTP request that waits for each answer. */
  private readonly unanswered = new Map<RequestId, Request>();
  private readonly expiry: NodeJS.Timeout;
  lastUsed = 0;

  constructor(id: string, idleMs: number) {
    super({ sessionIdGenerator: () => id });
    const expire = () => (this.isBusy ? this.expiry.refresh() : this.close());
    // A longer delay would overflow, and fire at once.
    this.expiry = setTimeout(expire, Math.min(idleMs, 2 ** 31 - 1)).unref();
  }

  /** Whether a client is waiting for an answer. */
  get isBusy(): boolean {
    return [...this.unanswered.values()].some(({ signal }) => !signal.aborted);
  }

  async serve(server: Awaited<ReturnType<McpServerFactory>>): Promise<void> {
    await server.connect(this);
    const deliver = this.onmessage;
    this.onmessage = (message, extra) => {
      if (isJSONRPCRequest(message) && extra?.request) {
        this.unanswered.set(message.id, extra.request);
      }
      deliver?.(message, extra);
      if ("method" in message && message.method === "notifications/cancelled") {
        // By then the server has stopped the call, or has sent its answer after all.
        setImmediate(() => this.forget(message.params?.requestId as RequestId));
      }
    };
  }

  override async handleRequest(request: Request, options?: McpHandlerRequestOptions) {
    this.markUsed();
    if (request.method !== "GET") return super.handleRequest(request, options);
    // A client can learn that its stream has dropped long before the server does.
    this.closeStandaloneSSEStream();
    const response = await super.handleRequest(request, options);
    if (!response.ok) return response;
    // Node sends the headers only with the first bytes, and the next are due in 15 seconds.
    const opened = new TransformStream({
      start: (stream) => stream.enqueue(new TextEncoder().encode(": open\n\n")),
    });
    return new Response(response.body?.pipeThrough(opened, { signal: request.signal }), response);
  }

  override send(message: JSONRPCMessage, options?: { relatedRequestId?: RequestId }) {
    if (!("method" in message) && message.id !== undefined && this.unanswered.delete(message.id)) {
      this.markUsed();
    }
    return super.send(message, options);
  }

  override async close(): Promise<void> {
    // The SDK would only close the streams, and each call would wait for its timeout.
    for (const id of this.unanswered.keys()) this.fail(id, "The session has ended");
    clearTimeout(this.expiry);
    await super.close();
  }

  private markUsed(): void {
    this.lastUsed = performance.now();
    this.expiry.refresh();
  }

  /** A cancelled call gets no answer, so the SDK would keep its stream and its id for good. */
  private forget(id: RequestId): void {
    const request = this.unanswered.get(id);
    if (!request) return;
    const inSameBatch = [...this.unanswered.values()].filter((other) => other === request);
    if (inSameBatch.length === 1) this.closeSSEStream(id);
    this.fail(id, "The request was cancelled");
  }

  /** Only an answer makes the SDK drop a request. That it may reach nobody is no error here. */
  private fail(id: RequestId, message: string): void {
    const { onerror } = this;
    this.onerror = undefined;
    const error = { code: ProtocolErrorCode.InternalError, message };
    this.send({ jsonrpc: "2.0", id, error }).catch(onerror ?? (() => {}));
    this.onerror = onerror;
  }
}
