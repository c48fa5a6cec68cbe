import { MAX_MESSAGE_BYTES } from "./limits.js";

const NEWLINE = 0x0a;

/** Cuts a stream into lines, and keeps no more than one message may have. */
export class LineReader {
  #partial: Buffer[] = [];
  #bytes = 0;

  /** The lines that `chunk` ends. Undefined stands for one that is too long, as soon as it is. */
  *read(chunk: Buffer): Iterable<Buffer | undefined> {
    for (let start = 0; start < chunk.length; ) {
      const lineEnd = chunk.indexOf(NEWLINE, start);
      const piece = chunk.subarray(start, lineEnd < 0 ? undefined : lineEnd);
      start += piece.length + 1;
      const wasTooLong = this.#bytes > MAX_MESSAGE_BYTES;
      this.#bytes += piece.length;
      const isTooLong = this.#bytes > MAX_MESSAGE_BYTES;
      if (!isTooLong) this.#partial.push(piece);
      else if (!wasTooLong) yield undefined;
      if (lineEnd < 0) return;
      const pieces = this.#partial;
      this.#partial = [];
      this.#bytes = 0;
      if (!isTooLong) yield Buffer.concat(pieces);
    }
  }
}
