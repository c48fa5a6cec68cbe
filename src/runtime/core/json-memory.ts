/**
 * A generous estimate of the bytes that a JSON value takes once the SDK has parsed and copied it. Its
 * length says little: `{}` takes some 60 bytes, and `{"1000":0}` gets an array with 1,500 slots.
 */
export function memoryOf(value: unknown): number {
  let json: string;
  try {
    json = JSON.stringify(value ?? null);
  } catch {
    // Nested too deeply for the stack.
    return Infinity;
  }
  const keysAndValues = json.replace(/[^[{,:]+/g, "").length;
  const indexKeys = json.match(/"\d{1,10}":/g)?.length ?? 0;
  return 2 * json.length + 128 * keysAndValues + 16_384 * indexKeys;
}
