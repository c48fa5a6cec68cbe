import type { CommandUnknownOpts } from "@commander-js/extra-typings";
import { InputError } from "../base/errors.js";

/** Refuses what commander would misread or explain badly, and spells out `--flag=false`. */
export function prepareArguments(program: CommandUnknownOpts, args: string[]): string[] {
  const [first] = args;
  if (first === undefined) {
    throw new InputError(`Name a command.\n\n${program.helpInformation().trimEnd()}`);
  }
  const commandNamed = (name: string) => program.commands.find((known) => known.name() === name);
  const command = commandNamed(first);
  if (!command) {
    if (first === "help") return [...args.slice(1), "--help"];
    const misplaced = /^-(?!h$|-help$|-version$)/.test(first) && args.find(commandNamed);
    if (misplaced) throw new InputError(`Put ${misplaced} before its options.`);
    return args;
  }

  const optionNamed = (flag: string) => command.options.find(({ long }) => long === flag);
  const end = args.indexOf("--");
  return args.flatMap((arg, index) => {
    if (end >= 0 && index > end) return arg;
    // Commander would take the second flag of `--description --dry-run` as text, and then write.
    if (optionNamed(arg)?.required && /^--\w[^\s=]*(?:=|$)/.test(args[index + 1] ?? "")) {
      throw new InputError(`${arg} needs a value.\nRun with --help for usage.`);
    }
    const [, name, value] = /^--([\w-]+)=(true|false)$/.exec(arg) ?? [];
    const option = optionNamed(`--${name}`);
    if (!option || option.required) return arg;
    if (value === "true") return `--${name}`;
    return optionNamed(`--no-${name}`)?.long ?? [];
  });
}

/** A usage error names flags, and repeats no value: any of them may be a token meant for `--header`. */
export function withoutValues(message: string, args: readonly string[]): string {
  const hasHeader = args.some((arg) => /^--header(?:=|$)/.test(arg));
  return message
    .replace(/ (?:argument|value) '.*' is invalid/s, " is invalid")
    .replace(/^(Unknown \w+) '(.*)'/s, (_, what: string, typed: string) => {
      // The rest of an unquoted header can look like a flag.
      const name = hasHeader ? undefined : /^(?:-\w|(?:--)?[\w-]+)/.exec(typed)?.[0];
      return name ? `${what} '${name}'` : what;
    });
}
