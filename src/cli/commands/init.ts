import { Command } from "@commander-js/extra-typings";
import { collect } from "../options.js";
import type { Session } from "../session.js";
import { dryRunOption } from "../write-options.js";

export const init = (session: Session) =>
  new Command("init")
    .description("Adopt an existing extension repository, for check, lint and release")
    .option("-y, --yes", "Ask nothing")
    .option(
      "--id <[name=]identifier>",
      "An identifier that the spec does not state. Repeatable",
      collect,
    )
    .option("--spec <path>", "A spec's file or folder, in place of the search. Repeatable", collect)
    .option("--schema <file>", "The schema, in place of the search")
    .option("--ignore-unknown-keys", "Record that peers ignore keys that they do not know")
    .option("--no-ignore-unknown-keys", "Judge closed objects as closed")
    .option("--checks", "Also write the checks file that verify reads")
    .option("--no-workflow", "Write the manifest only")
    .addOption(dryRunOption(session))
    .action(async (flags) => (await import("../init/run.js")).runInit(session, flags));
