import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** A text, with the name under which findings report it. */
export interface Source {
  name: string;
  text: string;
  /**
   * Opens a file by its path relative to this one, from the same folder or git revision.
   * Gives undefined where there is none.
   */
  openRelative?(path: string): Source | undefined;
}

/** The WHATWG "decode" algorithm: UTF-8 or what a byte-order mark says, without the mark. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
