import { Command, Option } from "@commander-js/extra-typings";
import { formatOption } from "../print-report.js";
import type { Session } from "../session.js";

const repeatable = (flags: string, help: string) =>
  new Option(flags, help).argParser((value, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    value,
  ]);

export const verify = (session: Session) =>
  new Command("verify")
    .description("Test an implementation against the extension's requirements")
    .usage("[options] [-- command...]")
    .argument("[command...]", "Starts a server on stdio, or with --client a client")
    .option("--client", "Test a client: the command gets the URL of a mock server")
    .option("--url <url>", "The endpoint of a server on Streamable HTTP")
    .addOption(repeatable("--header <header>", 'With --url: "Name: value"; it is never printed'))
    .option("--checks <file>", "The checks file (default: the project's)")
    .option("--schema <file>", "The schema (default: the one that the checks or project name)")
    .option("--id <identifier>", "The extension's identifier, if only a schema is given")
    .option("--extension <name>", "Which of the project's extensions")
    .addOption(repeatable("--protocol <revision>", "Test only this protocol revision"))
    .addOption(repeatable("--tool <tool>", `A tool that may be called: "[ROLE=]NAME [JSON]"`))
    .option("--timeout <seconds>", "How long to wait for an answer", "10")
    .option("--expected-failures <file>", "A YAML list of failures that do not fail the run")
    .option("--output <folder>", "Write checks.json and sep-N.yaml there")
    .option("--strict", "Fail on warnings too")
    .option("-y, --yes", "Send requests to a URL that is not loopback without asking")
    .addOption(formatOption())
    .action(async (command, options) => {
      const { runVerify } = await import("../verify.js");
      await runVerify(session, { ...options, command });
    });
