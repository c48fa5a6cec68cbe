import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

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

/**
 * The source with `change` applied to its text, and to that of each file that it opens.
 * @internal
 */
export function mapSource(source: Source, change: (text: string) => string): Source {
  return {
    name: source.name,
    text: change(source.text),
    openRelative(path) {
      const other = source.openRelative?.(path);
      return other && mapSource(other, change);
    },
  };
}

/** The WHATWG "decode" algorithm: UTF-8 or what a byte-order mark says, without the mark. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/**
 * `text` in the encoding of `original`, with a byte-order mark if that has one.
 * @internal
 */
export function encodeLike(original: Uint8Array, text: string): Buffer {
  const encoding = getBOMEncoding(original);
  if (!encoding) return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
