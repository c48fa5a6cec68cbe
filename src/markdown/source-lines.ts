import { OffsetMap } from "./offset-map.js";

/** markdown-it gives only the lines of a block. This finds the block's content within them. */
export class SourceLines {
  private readonly starts = [0];
  private readonly ends: number[] = [];

  constructor(private readonly text: string) {
    for (const lineBreak of text.matchAll(/\r\n?|\n/g)) {
      this.ends.push(lineBreak.index);
      this.starts.push(lineBreak.index + lineBreak[0].length);
    }
  }

  start(line: number): number {
    return this.starts[line] ?? this.text.length;
  }

  end(line: number): number {
    return this.ends[line] ?? this.text.length;
  }

  /** For paragraphs and code, each of whose lines is the tail of a source line. */
  mapTails(content: string, firstLine: number): OffsetMap {
    const map = new OffsetMap();
    let index = 0;
    content.split("\n").forEach((part, count) => {
      const line = firstLine + count;
      const source = this.text.slice(this.start(line), this.end(line));
      map.addRun(index, this.start(line) + source.trimEnd().length - part.trimEnd().length);
      index += part.length + 1;
    });
    return map;
  }

  mapHeading(content: string, line: number, hashes: string): OffsetMap {
    const map = new OffsetMap();
    const afterHashes = this.text.indexOf(hashes, this.start(line)) + hashes.length;
    map.addRun(0, this.text.indexOf(content.charAt(0), afterHashes));
    return map;
  }

  /** `from` is the end of the cell before. In the source, each `|` of a cell has a backslash. */
  mapCell(content: string, from: number): OffsetMap {
    const map = new OffsetMap();
    let offset = Math.max(from, this.text.indexOf(content.replaceAll("|", "\\|"), from));
    let index = 0;
    for (const part of content.split(/(?=\|)/)) {
      if (part.startsWith("|")) offset++;
      map.addRun(index, offset);
      index += part.length;
      offset += part.length;
    }
    return map;
  }
}
