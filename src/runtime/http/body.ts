import { CLIENT_CAPABILITIES_META_KEY, readRequestBody } from "@modelcontextprotocol/server";
import { memoryOf } from "../core/json-memory.js";

/** What a client may declare in one request, by `memoryOf`. */
export const MAX_DECLARATION_BYTES = 1024 * 1024;

/** Leaves the request unread. Gives undefined for a body that the SDK refuses: too large, or not JSON. */
export async function parseBody(request: Request): Promise<unknown> {
  try {
    const body = await readRequestBody(request.clone());
    return body.tooLarge ? undefined : JSON.parse(body.text);
  } catch {
    return undefined;
  }
}

interface UncheckedMessage {
  method?: unknown;
  params?: { _meta?: Record<string, unknown>; capabilities?: unknown };
}

/** The SDK copies capabilities to check them. The copy of one request's could fill the heap. */
export function declaresTooMuch(body: unknown): boolean {
  const messages = [body].flat() as (UncheckedMessage | undefined)[];
  return messages.some((message) => {
    const { _meta, capabilities } = message?.params ?? {};
    const isInitialize = message?.method === "initialize";
    const declared = [_meta?.[CLIENT_CAPABILITIES_META_KEY], isInitialize && capabilities];
    return declared.some((value) => memoryOf(value) > MAX_DECLARATION_BYTES);
  });
}

export function declarationTooLarge(): Response {
  return new Response("The client declares too much", { status: 413 });
}
