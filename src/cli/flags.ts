import { InputError } from "../base/errors.js";
import type { Flag } from "./command.js";
import type { Session } from "./session.js";

export const HELP = { short: "h", help: "Show help" } as const satisfies Flag;

export const VERSION = { help: "Show the version" } as const satisfies Flag;

export const EXTENSION = {
  value: "<name>",
  help: "Only this extension, by its name or identifier",
} as const satisfies Flag;

export const DRY_RUN = {
  help: "List the files that would change, and write nothing",
  obeysNpm: true,
} as const satisfies Flag;

export const FORMAT = {
  value: "<format>",
  help: "How to print the findings",
  choices: ["text", "json", "github", "sarif", "markdown"],
  default: "text",
} as const satisfies Flag;

export type Format = (typeof FORMAT.choices)[number];

/** Without `--`, as in `npm run release --dry-run`, npm keeps a flag and puts it in the environment. */
export function keptByNpm({ env }: Session, name: string): string | undefined {
  return env[`npm_config_${name.replaceAll("-", "_")}`];
}

/** Going on without the flag would do something other than what was asked for. */
export function refuseFlagsKeptByNpm(session: Session, ...names: string[]): void {
  const kept = names.find((name) => keptByNpm(session, name));
  if (kept) throw new InputError(`npm kept --${kept} for itself. Put -- after the script's name.`);
}

/** How a command that needs no project is told of the extension. */
export const EXTENSION_FILES = {
  checks: { value: "<file>", help: "The checks file (default: the project's)" },
  schema: {
    value: "<file>",
    help: "The schema (default: the one that the checks or project name)",
  },
  id: { value: "<identifier>", help: "The extension's identifier, if only a schema is given" },
  extension: { value: "<name>", help: "Which of the project's extensions" },
} as const satisfies Record<string, Flag>;
