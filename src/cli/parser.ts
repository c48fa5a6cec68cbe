import yargs, { type Argv } from "yargs";
import { packageRoot } from "../base/package-info.js";

/** yargs in English, with nothing that it would guess or add by itself. */
export function createParser(): Argv {
  return yargs([], packageRoot)
    .locale("en")
    .scriptName("")
    .exitProcess(false)
    .version(false)
    .help(false) // It would take the word "help", as a name or a folder, for the flag.
    .parserConfiguration({
      "camel-case-expansion": false,
      "dot-notation": false,
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "nargs-eats-options": true,
      "populate--": true,
    });
}
