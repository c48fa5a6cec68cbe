import type { Session } from "./session.js";

/** A flag. Its key is its name in camel case: `dryRun` is typed as `--dry-run`. */
export interface Flag {
  /** Without it, only the negation can be typed. */
  help?: string;
  /** The help for `--no-NAME`, which only then can be typed. */
  negation?: string;
  short?: string;
  /** What follows it: one value, one or none, or any number. A flag without is a switch. */
  value?: `<${string}>` | `[${string}]` | `[${string}...]`;
  /** Every use counts, and not only the last. */
  repeatable?: true;
  choices?: readonly string[];
  /** The choices can be typed in any letter case. */
  anyCase?: true;
  default?: string | true;
  /** For the help: the choice that the command itself falls back on. */
  usual?: string;
  /** The keys of flags that cannot go with it. */
  conflicts?: readonly string[];
  /** The switch is also on if npm has kept it for itself. */
  obeysNpm?: true;
}

export interface Positional {
  help: string;
  required?: true;
  /** It takes all the remaining arguments. */
  variadic?: true;
  choices?: readonly string[];
}

type Flags = Record<string, Flag>;
type Positionals = Record<string, Positional>;

type Text<Item> = Item extends { choices: readonly (infer Choice)[] } ? Choice : string;

type FlagValue<Item extends Flag> = Item extends { repeatable: true } | { value: `[${string}...]` }
  ? Text<Item>[]
  : Item extends { value: `[${string}]` }
    ? string | true
    : Item extends { value: string }
      ? Text<Item>
      : boolean;

type Values<Own extends Flags, Arguments extends Positionals> = {
  [Key in keyof Own]:
    | FlagValue<Own[Key]>
    | (Own[Key] extends { default: unknown } ? never : undefined);
} & {
  [Key in keyof Arguments]: Arguments[Key] extends { variadic: true }
    ? string[]
    : Text<Arguments[Key]> | (Arguments[Key] extends { required: true } ? never : undefined);
};

interface Description<Own extends Flags, Arguments extends Positionals> {
  name: string;
  summary: string;
  /** How the help shows the positionals, if not by their names. */
  usage?: string;
  /** What the help says after the flags. */
  details?: string;
  positionals?: Arguments;
  flags: Own;
}

export interface Command<Given = Record<string, unknown>> extends Description<Flags, Positionals> {
  /** `afterDashes` has the positionals that followed `--`. What was not given is not in `values`. */
  run(session: Session, values: Given, afterDashes: readonly string[]): Promise<void>;
}

/** Gives `run` the types that follow from the flags and positionals. */
export function defineCommand<
  const Own extends Flags,
  const Arguments extends Positionals = Record<never, never>,
>(command: Description<Own, Arguments> & Pick<Command<Values<Own, Arguments>>, "run">): Command {
  return command as Command;
}

/** A flag's name, without the dashes before it. */
export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Each way to type a flag, such as `--install` and `--no-install`, with its help. */
export function spellingsOf(flags: Flags): Array<{ name: string; help: string; flag: Flag }> {
  return Object.entries(flags).flatMap(([key, flag]) => [
    ...(flag.help ? [{ name: flagName(key), help: flag.help, flag }] : []),
    ...(flag.negation ? [{ name: `no-${flagName(key)}`, help: flag.negation, flag }] : []),
  ]);
}
