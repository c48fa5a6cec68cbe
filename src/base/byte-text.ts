import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/** A file as text that turns back into the same bytes, whatever its encoding. */
export interface ByteText {
  text: string;
  /** `text` with ASCII edits, in the file's encoding. */
  encode(edited: string): Buffer;
}

/** Undefined for a binary file. */
export function readByteText(bytes: Buffer): ByteText | undefined {
  const marked = getBOMEncoding(bytes);
  const isWide = marked !== null && marked !== "utf-8";
  if (isWide && bytes.length % 2 === 1) return undefined;
  const mark = bytes.subarray(0, isWide ? 2 : marked ? 3 : 0);
  // Latin-1 has a character for every byte, so it carries any legacy encoding through unharmed.
  const encoding = isWide ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
  const inOrder = (body: Buffer) => (marked === "utf-16be" ? Buffer.from(body).swap16() : body);
  const text = inOrder(bytes.subarray(mark.length)).toString(encoding);
  if (text.includes("\0")) return undefined;
  return {
    text,
    encode: (edited) => Buffer.concat([mark, inOrder(Buffer.from(edited, encoding))]),
  };
}
