import { InputError } from "../base/errors.js";

// Without `--`, as in `npm run release --dry-run`, npm keeps a flag and puts it in the environment.
const keptByNpm = (flag: string) => process.env[`npm_config_${flag.replaceAll("-", "_")}`];

/** For `parser.option("dry-run", dryRunOption)`. */
export const dryRunOption = {
  type: "boolean",
  default: keptByNpm("dry-run") === "true",
  describe: "List the files that would change, and write nothing",
} as const;

/** Going on without the flag would write something other than what was asked for. */
export function refuseFlagsKeptByNpm(...flags: string[]): void {
  const flag = flags.find(keptByNpm);
  if (flag) throw new InputError(`npm kept --${flag} for itself. Put -- after the script's name.`);
}
