import { createHash } from "node:crypto";

/** The short hash by which an accepted finding knows its change. */
export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
