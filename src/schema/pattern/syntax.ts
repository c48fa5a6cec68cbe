import { messageOf } from "../../base/errors.js";
import { faultMessages } from "../load/faults.js";
import type { SchemaFault } from "../load/node.js";

/** Named groups, inline flags and atomic groups as Python, Rust and Go write them. */
const FOREIGN_SYNTAX = /\(\?(P[<=]|[a-zA-Z-]+[:)]|>)/;

/** JSON Schema asks for Unicode mode, which refuses common escapes such as `\_`. Those get the older mode. */
function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return new RegExp(pattern);
  }
}

/** Also reads Python's named groups, which pydantic passes through. */
export function toRegExp(pattern: string): RegExp {
  try {
    return compile(pattern);
  } catch {
    return compile(pattern.replaceAll("(?P<", "(?<"));
  }
}

export function checkPattern(pattern: string): Pick<SchemaFault, "kind" | "message"> | undefined {
  try {
    compile(pattern);
    return undefined;
  } catch (error) {
    const cause = messageOf(error).replace(/^.*: /s, "");
    return FOREIGN_SYNTAX.test(pattern)
      ? { kind: "irregular", message: faultMessages.foreignPattern() }
      : { kind: "invalid", message: faultMessages.invalidPattern({ cause }) };
  }
}
