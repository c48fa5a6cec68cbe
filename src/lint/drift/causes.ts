import { groupBy } from "../../base/group-by.js";
import type { Position } from "../../base/positions.js";
import type { SchemaNode } from "../../schema/load/node.js";
import type { Drift } from "./messages.js";

/** In TypeScript, the file is the one that declares it, which may be an imported one. */
export function placeOf({ file, pointer }: SchemaNode): Position & { file: string } {
  return { file: file.source.name, ...file.json.locate(pointer) };
}

/** A member that other types inherit is reported once, for the type that declares it. */
export function withoutInherited(drifts: readonly Drift[]): Drift[] {
  const keyOf = ({ cause, message }: Drift) => {
    const [path = "", ...rest] = message.subject;
    // A block of JSON Schema has no positions of its own.
    const place = cause.file.source.text ? placeOf(cause) : cause.id;
    return JSON.stringify([place, path.split(".").slice(1).at(-1), message.kind, rest]);
  };
  const distanceOf = ({ cause }: Drift) => {
    const pointer = cause.pointer.split("/").slice(0, 3).join("/");
    const [own, holder] = [placeOf(cause), placeOf({ ...cause, pointer })];
    const isInside = own.file === holder.file && own.line >= holder.line;
    return isInside ? own.line - holder.line : Number.MAX_SAFE_INTEGER;
  };
  return [...groupBy(drifts, keyOf).values()].map((group) =>
    group.reduce((best, drift) => (distanceOf(drift) < distanceOf(best) ? drift : best)),
  );
}
