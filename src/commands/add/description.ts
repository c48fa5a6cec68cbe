/** One line that ends as a sentence does. Undefined if it is blank. */
export function readDescription(typed: string | undefined): string | undefined {
  const line = typed?.trim().replace(/\s+/g, " ");
  return line?.replace(/[A-Za-z0-9`]$/, "$&.") || undefined;
}
