import { defineCommand } from "../command.js";
import { EXTENSION_FILES, refuseFlagsKeptByNpm } from "../flags.js";

export const mock = defineCommand({
  name: "mock",
  summary: "Serve the extension from its schema, to build a client against",
  details: `It serves on stdio until its input ends, or over HTTP until Ctrl-C. Each method
gets an example from the schema, and tools cause the notifications and errors.
The log on stderr has each message (<), what is wrong with it (!) and the answer (>).`,
  flags: {
    http: { value: "<port>", help: "Serve on 127.0.0.1, and print the URL; 0 takes a free port" },
    ...EXTENSION_FILES,
    protocol: { value: "<revision>", repeatable: true, help: "Speak only this protocol revision" },
  },
  async run(session, flags) {
    refuseFlagsKeptByNpm(session, "http", "protocol", "extension");
    const { runMock } = await import("../mock.js");
    await runMock(session, flags);
  },
});
