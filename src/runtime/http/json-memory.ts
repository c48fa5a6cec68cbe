/** What a client may declare in one request, by `memoryOf`. */
export const MAX_DECLARATION_BYTES = 1024 * 1024;

/**
 * A generous estimate of the bytes that this JSON takes once the SDK has parsed and copied it. Its
 * length says little: `{}` takes some 60 bytes, and `{"1000":0}` gets an array with 1,500 slots.
 */
export function memoryOf(json: string): number {
  const keysAndValues = json.replace(/[^[{,:]+/g, "").length;
  const indexKeys = json.match(/"(?:\d|\\u003\d){1,10}"\s*:/g)?.length ?? 0;
  return 2 * json.length + 128 * keysAndValues + 16_384 * indexKeys;
}

/** The same, for JSON that has been parsed already. */
export function memoryOfValue(value: unknown): number {
  try {
    return memoryOf(JSON.stringify(value ?? null));
  } catch {
    // Nested too deeply for the stack.
    return Infinity;
  }
}

export function declarationTooLarge(): Response {
  return new Response("The client declares too much", { status: 413 });
}
