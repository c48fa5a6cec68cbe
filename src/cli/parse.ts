import type { Options } from "yargs";
import { messageOf } from "../base/errors.js";
import { type Command, type Flag, flagName, type Positional, spellingsOf } from "./command.js";
import { HELP, keptByNpm, VERSION } from "./flags.js";
import { createParser } from "./parser.js";
import type { Session } from "./session.js";
import { unknownError, usageError } from "./usage-error.js";

interface Parsed {
  args: string[];
  argv: Record<string, unknown>;
  /** The first thing that yargs objects to. It does not count if help is asked for. */
  failure?: string;
}

/** yargs' messages, in the words of the command line. `%c` leaves a value out. */
const MESSAGES = {
  "Not enough arguments following: %s": "--%s needs a value.",
  "Argument unexpected for: %s": "--%s takes no value but true or false.",
  "Arguments %s and %s are mutually exclusive": "--%s cannot be used with --%s.",
  "Invalid values:": "Invalid value:",
  "Argument: %s, Given: %s, Choices: %s": "--%s%c takes one of %s.",
};

export function parse(own: Command["flags"], args: string[]): Parsed {
  const flags = withStandardFlags(own);
  const options = Object.entries(flags).map(([key, flag]) => [flagName(key), optionOf(flag)]);
  const parser = createParser()
    .updateStrings(MESSAGES)
    .options(Object.fromEntries(options))
    .strictOptions()
    .fail(false);
  const prepared = prepare(flags, args);
  try {
    // With a callback, yargs prints nothing itself.
    return { args, argv: parser.parseSync(prepared, {}, () => {}) };
  } catch (error) {
    if (!parser.parsed) throw error;
    return { args, argv: parser.parsed.argv, failure: messageOf(error) };
  }
}

/** The `h` in a word such as `-header` asks for nothing, and must not turn a mistake into exit code 0. */
export function asksForHelp({ args, argv, failure }: Parsed): boolean {
  return argv.help === true && (!failure || args.includes("-h") || args.includes("--help"));
}

/** What the command runs with, or a usage error. */
export async function valuesOf(
  session: Session,
  command: Command,
  { args, argv, failure }: Parsed,
): Promise<{ values: Record<string, unknown>; afterDashes: string[] }> {
  const flags = withStandardFlags(command.flags);
  const { _: before, "--": after = [], $0: _script, ...given } = argv;
  // yargs' own message would spell out `-Htoken` letter by letter, and it lets any flag be negated.
  const known = spellingsOf(flags).map(({ name }) => `--${name}`);
  const shorts = Object.values(flags).map(({ short }) => short);
  const unknown = Object.entries(given)
    .filter(([name]) => !shorts.includes(name))
    .map(([name, value]) => {
      if ([value].flat().includes(false)) return `--no-${name}`;
      return name.length > 1 ? `--${name}` : `-${name}`;
    })
    .find((typed) => !known.includes(typed));
  if (unknown !== undefined) throw await unknownError("option", unknown, known, args);
  if (failure) throw usageError(failure);

  const afterDashes = after as string[];
  const values = nameArguments(command, [...(before as string[]), ...afterDashes]);
  for (const [key, flag] of Object.entries(command.flags)) {
    const name = flagName(key);
    const isKept = flag.obeysNpm && keptByNpm(session, name) === "true";
    const value = isKept || (given[name] ?? flag.default);
    if (value !== undefined) values[key] = value;
  }
  return { values, afterDashes };
}

function withStandardFlags(flags: Command["flags"]): Command["flags"] {
  return { ...flags, help: HELP, version: VERSION };
}

function optionOf(flag: Flag): Options {
  const { value, short: alias, choices } = flag;
  const common = { alias, choices, conflicts: flag.conflicts?.map(flagName) };
  if (!value) return { ...common, boolean: true, nargs: 0 };
  if (value.endsWith("...]")) return { ...common, string: true, array: true };
  const respell = (typed: unknown) =>
    (flag.anyCase && choices?.find((name) => name.toLowerCase() === `${typed}`.toLowerCase())) ||
    typed;
  const coerce = (typed: unknown) => {
    const all = [typed].flat().map(respell);
    return flag.repeatable ? all : all.at(-1);
  };
  return { ...common, coerce, nargs: value.startsWith("<") ? 1 : undefined };
}

/**
 * A switch takes no value, or yargs would read `--dry-run=yes` as false. So `=true` and `=false`
 * are spelt out here. A value may start with a dash, but not be a flag: `--description --dry-run`
 * must not write.
 */
function prepare(flags: Command["flags"], args: string[]): string[] {
  const spellings = new Map(spellingsOf(flags).map(({ name, flag }) => [`--${name}`, flag]));
  const end = args.indexOf("--");
  return args.flatMap((arg, index) => {
    if (end >= 0 && index > end) return arg;
    const needsValue = spellings.get(arg)?.value?.startsWith("<");
    if (needsValue && /^--\w[^\s=]*(?:=|$)/.test(args[index + 1] ?? "")) {
      throw usageError(`${arg} needs a value.`);
    }
    const [, name, value] = /^--([\w-]+)=(true|false)$/.exec(arg) ?? [];
    const flag = spellings.get(`--${name}`);
    if (!flag || flag.value) return arg;
    if (value === "true") return `--${name}`;
    return spellings.has(`--no-${name}`) ? `--no-${name}` : [];
  });
}

/** yargs' own positionals lose `-` and whatever follows `--`, and can be typed as flags. */
function nameArguments(command: Command, words: string[]): Record<string, unknown> {
  const entries: Array<[string, Positional]> = Object.entries(command.positionals ?? {});
  if (words.length > entries.length && !entries.at(-1)?.[1].variadic) {
    throw usageError(`Too many arguments: ${command.name} takes ${entries.length || "none"}.`);
  }
  const values: Record<string, unknown> = {};
  entries.forEach(([name, { required, variadic, choices }], index) => {
    const word = words[index];
    if (variadic) values[name] = words.slice(index);
    else if (word !== undefined) values[name] = word;
    else if (required) throw usageError(`Missing required argument '${name}'.`);
    if (word !== undefined && choices?.includes(word) === false) {
      throw usageError(`The ${name} is invalid. Allowed choices are ${choices.join(", ")}.`);
    }
  });
  return values;
}
