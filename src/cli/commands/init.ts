import { defineCommand } from "../command.js";
import { DRY_RUN } from "../flags.js";

export const init = defineCommand({
  name: "init",
  summary: "Adopt an existing extension repository, for check, lint and release",
  flags: {
    yes: { short: "y", help: "Ask nothing" },
    id: {
      value: "<[name=]identifier>",
      repeatable: true,
      help: "An identifier that the spec does not state. Repeatable",
    },
    spec: {
      value: "<path>",
      repeatable: true,
      help: "A spec's file or folder, in place of the search. Repeatable",
    },
    part: {
      value: "<path>",
      repeatable: true,
      help: "Another file or folder of the one --spec. Repeatable",
    },
    schema: {
      value: "<file>",
      repeatable: true,
      help: "A schema file, in place of the search. Repeatable",
    },
    ignoreUnknownKeys: {
      help: "Record that peers ignore keys that they do not know",
      negation: "Judge closed objects as closed",
    },
    draft: {
      help: "Record that it is not published yet, so that its prose is free to change",
      negation: "Protect its prose from now on",
    },
    checks: { help: "Also write the checks file that verify reads" },
    workflow: { negation: "Write the manifest only", default: true },
    dryRun: DRY_RUN,
  },
  async run(session, flags) {
    const { runInit } = await import("../init/run.js");
    await runInit(session, flags);
  },
});
