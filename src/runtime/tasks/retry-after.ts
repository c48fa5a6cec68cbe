import type { Transport } from "@modelcontextprotocol/client";
import { wrapFetch } from "../core/sdk-internals.js";

/** The time before which the server wants no further request. */
interface Pause {
  until: number;
}

const pauses = new WeakMap<Transport, Pause>();

/** Follows the `Retry-After` of this transport's responses from now on. The SDK's errors lack it. */
export function watchRetryAfter(transport: Transport | undefined): Pause {
  // Only the HTTP transport has this method. `instanceof` would miss that of the SDK's CommonJS build.
  if (!transport || !("terminateSession" in transport)) return { until: 0 };
  const known = pauses.get(transport);
  if (known) return known;

  const pause = { until: 0 };
  wrapFetch(transport, (given) => async (url, init) => {
    const response = await given(url, init);
    if (!response.ok) pause.until = Date.now() + delayOf(response.headers);
    return response;
  });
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
