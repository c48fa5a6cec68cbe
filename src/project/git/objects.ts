import { MAX_FILE_BYTES } from "../../base/disk.js";
import type { Repository } from "./repository.js";

export interface TreeEntry {
  kind: "file" | "folder" | "link" | "submodule";
  id: string;
}

/** The bytes of a file or link, or the entries of a folder. */
export type GitObject = Buffer | Map<string, TreeEntry>;

const KINDS: Record<string, TreeEntry["kind"]> = {
  40000: "folder",
  120000: "link",
  160000: "submodule",
};

/** More than the line that git prints before an object. */
const HEADER_BYTES = 64 * 1024;

/**
 * Reads objects by names such as `REV:path`, in one process unless they pass the limit of a file
 * together. A missing one is undefined, and one that passes it alone gives only its size.
 */
export function readObjects(
  repository: Repository,
  names: readonly string[],
): Array<GitObject | number | undefined> {
  const objects: Array<GitObject | number | undefined> = [];
  while (objects.length < names.length) {
    const input = `${names.slice(objects.length).join("\n")}\n`;
    const output = repository.readStart(
      ["cat-file", "--batch"],
      input,
      MAX_FILE_BYTES + HEADER_BYTES,
    );
    for (let at = 0; at < output.length; ) {
      const start = output.indexOf("\n", at) + 1;
      if (start === 0) break;
      const [, id = "", type, digits = -1] =
        /^([0-9a-f]+) ([a-z]+) (\d+)\n$/.exec(output.toString("utf8", at, start)) ?? [];
      const size = Number(digits);
      const bytes = output.subarray(start, start + size);
      if (size > MAX_FILE_BYTES) objects.push(size);
      else if (bytes.length < size) break;
      else if (type === "tree") objects.push(parseTree(bytes, id.length / 2));
      else objects.push(type === "blob" ? bytes : undefined);
      at = start + size + 1;
    }
  }
  return objects;
}

/** Each entry is a mode, a space, a name, a zero byte, and the bytes of an id. */
function parseTree(bytes: Buffer, idLength: number): Map<string, TreeEntry> {
  const entries = new Map<string, TreeEntry>();
  for (let at = 0; at < bytes.length; ) {
    const [space, zero] = [bytes.indexOf(" ", at), bytes.indexOf(0, at)];
    const kind = KINDS[Number(bytes.toString("utf8", at, space))] ?? "file";
    at = zero + 1 + idLength;
    entries.set(bytes.toString("utf8", space + 1, zero), {
      kind,
      id: bytes.toString("hex", zero + 1, at),
    });
  }
  return entries;
}
