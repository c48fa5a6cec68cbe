import type { FetchLike, Transport } from "@modelcontextprotocol/client";

/** The time before which the server wants no further request. */
interface Pause {
  until: number;
}

const pauses = new WeakMap<Transport, Pause>();

/**
 * Follows the `Retry-After` of this transport's responses from now on. The SDK's error has no
 * headers, and only the code that made the transport could pass it a `fetch`. So this wraps the one
 * that it holds.
 */
export function watchRetryAfter(transport: Transport | undefined): Pause {
  if (!transport || !("_fetch" in transport)) return { until: 0 };
  const known = pauses.get(transport);
  if (known) return known;

  const pause = { until: 0 };
  const given = transport._fetch as FetchLike | undefined;
  transport._fetch = (async (url, init) => {
    const response = await (given ?? fetch)(url, init);
    if (!response.ok) pause.until = Date.now() + delayOf(response.headers);
    return response;
  }) satisfies FetchLike;
  pauses.set(transport, pause);
  return pause;
}

/** The header holds seconds, or a date by the server's clock (RFC 9110, section 10.2.3). */
function delayOf(headers: Headers): number {
  const value = headers.get("retry-after") ?? "";
  if (/^\d+$/.test(value)) return Number(value) * 1000;
  const now = Date.parse(headers.get("date") ?? "") || Date.now();
  return Date.parse(value) - now || 0;
}
