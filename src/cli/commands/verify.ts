import { Command } from "@commander-js/extra-typings";
import { InputError } from "../../base/errors.js";
import { collect } from "../options.js";
import { formatOption } from "../print-report.js";
import type { Session } from "../session.js";

export const verify = (session: Session) =>
  new Command("verify")
    .description("Test an implementation against the extension's requirements")
    .usage("[options] [-- command...]")
    .argument("[command...]", "Starts a server on stdio, or with --client a client")
    .option("--client", "Test a client: the command gets the URL of a mock server")
    .option("--url <url>", "The endpoint of a server on Streamable HTTP")
    .option("--header <header>", 'With --url: "Name: value"; it is never printed', collect)
    .option("--checks <file>", "The checks file (default: the project's)")
    .option("--schema <file>", "The schema (default: the one that the checks or project name)")
    .option("--id <identifier>", "The extension's identifier, if only a schema is given")
    .option("--extension <name>", "Which of the project's extensions")
    .option("--protocol <revision>", "Test only this protocol revision", collect)
    .option("--tool <tool>", `A tool that may be called: "[ROLE=]NAME [JSON]"`, collect)
    .option("--timeout <seconds>", "How long to wait for an answer", "10")
    .option("--expected-failures <file>", "A YAML list of failures that do not fail the run")
    .option("--output <folder>", "Write checks.json and sep-N.yaml there")
    .option("--strict", "Fail on warnings too")
    .option("-y, --yes", "Send requests to a URL that is not loopback without asking")
    .addOption(formatOption())
    .action(async (command, options, { parent }) => {
      const { rawArgs } = parent as unknown as { rawArgs: string[] };
      const afterDashes = rawArgs.includes("--") ? rawArgs.length - rawArgs.indexOf("--") - 1 : 0;
      // The rest of an unquoted header would be started as a program, and named in the report.
      if (options.url !== undefined && command.length > afterDashes) {
        throw new InputError(
          'With --url, a command goes after --. A header is one argument: --header "Name: value".',
        );
      }
      const { runVerify } = await import("../verify.js");
      await runVerify(session, { ...options, command });
    });
