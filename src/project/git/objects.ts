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

/** Reads objects by names such as `REV:path`, all in one process. A missing one is undefined. */
export function readObjects(
  repository: Repository,
  names: readonly string[],
): Array<GitObject | undefined> {
  const output = repository.read(["cat-file", "--batch"], `${names.join("\n")}\n`);
  let at = 0;
  return names.map(() => {
    const start = output.indexOf("\n", at) + 1;
    const [, id = "", type, size = -1] =
      /^([0-9a-f]+) ([a-z]+) (\d+)\n$/.exec(output.toString("utf8", at, start)) ?? [];
    const end = start + Number(size);
    at = end + 1;
    if (type === "tree") return parseTree(output.subarray(start, end), id.length / 2);
    return type === "blob" ? output.subarray(start, end) : undefined;
  });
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
