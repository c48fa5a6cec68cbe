import { InputError } from "../base/errors.js";

/** A usage error names flags, and repeats no value: any of them may be a token meant for `--header`. */
export function usageError(message: string): InputError {
  return new InputError(`${message}\nRun with --help for usage.`);
}

/** Names what was typed up to where a value may begin, and suggests what was meant. */
export async function unknownError(
  what: "command" | "option",
  typed: string,
  known: readonly string[],
  args: readonly string[],
): Promise<InputError> {
  const { isNearMiss } = await import("../base/near-miss.js");
  const name = /^(?:-\w|(?:--)?[\w-]+)/.exec(typed)?.[0] ?? "";
  // The rest of an unquoted header can look like a flag.
  const isSafe = name !== "" && !args.some((arg) => /^--(?:header|caller)(?:=|$)/.test(arg));
  const isCut = (short: string, long: string) => /\w{3}/.test(short) && long.startsWith(short);
  const closest = known.filter(
    (each) => each !== name && (isNearMiss(name, each) || isCut(name, each) || isCut(each, name)),
  );
  const advice = closest.length > 0 ? ` Did you mean ${closest.join(" or ")}?` : "";
  return usageError(`Unknown ${what}${isSafe ? ` '${name}'` : ""}.${advice}`);
}
