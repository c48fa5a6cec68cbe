import { isJsonObject, type JsonValue } from "../../../base/json.js";
import { escapeLineSeparators } from "./print-docs.js";
import { propertyKey } from "./print-type.js";

/** A value as TypeScript. What does not fit in `width` has a member on each line. */
export function printValue(value: JsonValue, width = 70, indent = ""): string {
  if (typeof value !== "object" || value === null) {
    return escapeLineSeparators(JSON.stringify(value));
  }
  const inner = `${indent}  `;
  const parts = isJsonObject(value)
    ? Object.entries(value).map(
        ([name, member]) => `${literalKey(name)}: ${printValue(member, width, inner)}`,
      )
    : value.map((item) => printValue(item, width, inner));
  const [open, close, gap] = Array.isArray(value) ? ["[", "]", ""] : ["{", "}", " "];
  if (parts.length === 0) return open + close;
  const line = `${open}${gap}${parts.join(", ")}${gap}${close}`;
  if (line.length + indent.length <= width && !line.includes("\n")) return line;
  return `${open}\n${parts.map((part) => `${inner}${part},\n`).join("")}${indent}${close}`;
}

/** Written plainly, `__proto__` would set the object's prototype. */
function literalKey(name: string): string {
  return name === "__proto__" ? '["__proto__"]' : propertyKey(name);
}
