const MAX_BYTES = 64 * 1024;
const MAX_LINES = 15;

/** The last lines that a program printed. */
export class OutputTail {
  #bytes = Buffer.alloc(0);
  #isCut = false;

  add(chunk: Uint8Array): void {
    const all = Buffer.concat([this.#bytes, chunk]);
    this.#isCut ||= all.length > MAX_BYTES;
    this.#bytes = all.subarray(-MAX_BYTES);
  }

  get text(): string {
    const lines = this.#bytes.toString().trimEnd().split(/\r?\n/);
    // A line without its start could hold the end of a secret, which nothing would recognize.
    return lines
      .slice(this.#isCut ? 1 : 0)
      .slice(-MAX_LINES)
      .join("\n");
  }
}
