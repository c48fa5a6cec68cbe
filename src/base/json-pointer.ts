import { isJsonObject, type JsonValue } from "./json.js";

/** The JSON pointer (RFC 6901) one step below `pointer`. */
export function appendPointer(pointer: string, segment: string | number): string {
  const text = String(segment);
  const plain = !text.includes("~") && !text.includes("/");
  return `${pointer}/${plain ? text : text.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function splitPointer(pointer: string): string[] {
  const segments = pointer.split("/").slice(1);
  if (!pointer.includes("~")) return segments;
  return segments.map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function valueAt(root: JsonValue, pointer: string): JsonValue | undefined {
  let value: JsonValue | undefined = root;
  for (const segment of splitPointer(pointer)) {
    if (Array.isArray(value) && /^(0|[1-9]\d*)$/.test(segment)) value = value[Number(segment)];
    else if (isJsonObject(value) && Object.hasOwn(value, segment)) value = value[segment];
    else return undefined;
  }
  return value;
}
