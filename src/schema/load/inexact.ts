import type { JsonObject, JsonValue } from "../../base/json.js";
import { appendPointer } from "../../base/json-pointer.js";
import { canonical } from "../values.js";
import type { Assertions, SchemaNode } from "./node.js";

const BOUNDS = { minimum: -1, exclusiveMinimum: -1, maximum: 1, exclusiveMaximum: 1 } as const;

/**
 * Validators disagree about a number that no double holds, such as the largest 64-bit integer.
 * A bound of that kind is left undecided close by; any other keyword is left undecided whole.
 */
export function blurInexactNumbers({ file, pointer, own }: SchemaNode): void {
  const { inexact } = file.json;
  for (const name of Object.keys(own) as (keyof Assertions)[]) {
    const at = appendPointer(pointer, name);
    const value = own[name];
    if (name === "opaque" || value === undefined) continue;
    const literals = inexactWithin(value, at, inexact);
    if (literals.length === 0) continue;
    const key = `${name} ${canonical(value as never)} ${literals.join(" ")}`;
    const reason = `\`${name}\` holds ${literals[0]}, which has more digits than a double`;
    if (name === "default") own.default = literals.join(" ");
    else if (name in BOUNDS && typeof value === "number" && Math.abs(value) < 1e308) {
      const bound = name as keyof typeof BOUNDS;
      const margin = Math.max(Math.abs(value) * 2 ** -50, Number.MIN_VALUE);
      own[bound] = value + BOUNDS[bound] * margin;
      own.opaque = [
        ...(own.opaque ?? []),
        { key, reason, within: [value - margin, value + margin] },
      ];
    } else {
      delete own[name];
      own.opaque = [...(own.opaque ?? []), { key, reason }];
    }
  }
}

/** A keyword's value, or its item at `index`, as JSON with the digits that the author wrote. */
export function spellKeyword(node: SchemaNode, keyword: string, index?: number): string {
  const value = (node.raw as JsonObject)[keyword] as JsonValue;
  const { inexact } = node.file.json;
  const at = appendPointer(node.pointer, keyword);
  return index === undefined
    ? spell(value, at, inexact)
    : spell((value as JsonValue[])[index] as JsonValue, appendPointer(at, String(index)), inexact);
}

/** Whether parsing has changed a number in a keyword's value. */
export function isRounded({ file, pointer, raw }: SchemaNode, keyword: string): boolean {
  const { inexact } = file.json;
  if (inexact.size === 0) return false;
  const value = (raw as JsonObject)[keyword];
  return inexactWithin(value, appendPointer(pointer, keyword), inexact).length > 0;
}

function spell(value: JsonValue, pointer: string, inexact: ReadonlyMap<string, string>): string {
  if (inexact.size === 0 || typeof value !== "object" || value === null) {
    return inexact.get(pointer) ?? JSON.stringify(value);
  }
  const isArray = Array.isArray(value);
  const members = Object.entries(value).map(([key, member]) => {
    const text = spell(member, appendPointer(pointer, key), inexact);
    return isArray ? text : `${JSON.stringify(key)}:${text}`;
  });
  return isArray ? `[${members.join()}]` : `{${members.join()}}`;
}

function inexactWithin(
  value: unknown,
  pointer: string,
  inexact: ReadonlyMap<string, string>,
): string[] {
  if (typeof value !== "object" || value === null) {
    const literal = inexact.get(pointer);
    return literal ? [literal] : [];
  }
  return Object.entries(value).flatMap(([key, member]) =>
    inexactWithin(member, appendPointer(pointer, key), inexact),
  );
}
