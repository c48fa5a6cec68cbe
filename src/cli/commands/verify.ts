import { InputError } from "../../base/errors.js";
import { defineCommand } from "../command.js";
import { EXTENSION_FILES, FORMAT } from "../flags.js";

/** An implementer may have this package, and no copy of its docs. */
const CLIENT_CONTRACT = `With --client, the command is a small application around your implementation.
It runs once for each scenario and protocol revision, several at a time, and
does the same in all. Its last argument is the Streamable HTTP URL of a mock
server, which misbehaves in some. MCP_CONFORMANCE_PROTOCOL_VERSION has the
revision to speak, and MCP_CONFORMANCE_CONTEXT has this JSON:
{"extension": IDENTIFIER, "settings": OBJECT,
"notifications": [{"method": METHOD, "params": OBJECT}],
"requests": [{"method": METHOD, "params": OBJECT}],
"values": [{"meta": KEY or "member": NAME, "method": METHOD, "value": VALUE}]}

The command must:
1. Connect, and declare the extension with all of those settings, unchanged.
2. Send the notifications, and then make the requests, in order and one at a
time, through your implementation. That adds the extension's _meta entries and
members, with those values if it has none of its own. It may hold back a
message of the extension's while the extension is not active.
3. Go on if a request of the extension's is held back or fails. If a core
request fails, exit with a code other than 0, and else with 0.
4. Print a line of JSON on stdout for each thing that reaches the application,
each time that it does:
{"active": true}, or false, after connecting
{"notification": METHOD, "value": PARAMS}
{"result": METHOD, "value": RESULT}, for the extension's own requests
{"meta": KEY, "value": ENTRY}
{"member": NAME, "value": VALUE}
For an entry or member of a core object, add "on" with Tool, Resource,
ResourceTemplate, Prompt, ContentBlock or ResourceContents. Other output is
ignored. Without these lines, the checks of what it ignores are not testable.

With --reuse, the command starts with MCP_VERIFY_REUSE=1. Each run begins with a
line {"start":{"args":[...],"env":{...}}} on stdin, and {"stop":true} stands for
the end of its input. Where it would exit, the command prints {"exit":CODE},
forgets the run, and waits for the next.`;

export const verify = defineCommand({
  name: "verify",
  summary: "Test an implementation against the extension's requirements",
  usage: "[-- command...]",
  details: CLIENT_CONTRACT,
  positionals: {
    command: { help: "Starts a server on stdio, or with --client a client", variadic: true },
  },
  flags: {
    client: { help: "Test a client: the command gets the URL of a mock server" },
    url: { value: "<url>", help: "The endpoint of a server on Streamable HTTP" },
    header: {
      value: "<header>",
      repeatable: true,
      help: 'With --url: "Name: value"; it is never printed',
    },
    caller: {
      value: "<header>",
      repeatable: true,
      help: 'A second caller\'s header: "other=Name: value"; it is never printed',
    },
    ...EXTENSION_FILES,
    protocol: { value: "<revision>", repeatable: true, help: "Test only this protocol revision" },
    transport: {
      value: "<name>",
      choices: ["stdio", "http"],
      help: "Test a server only over this transport",
    },
    only: {
      value: "<id>",
      repeatable: true,
      conflicts: ["output"],
      help: "Test only this requirement or generic check",
    },
    tool: {
      value: "<tool>",
      repeatable: true,
      help: 'A tool that may be called: "[ROLE=]NAME [JSON]"',
    },
    timeout: { value: "<seconds>", help: "How long to wait for an answer", default: "10" },
    prestart: { help: "Start the next processes of a server on stdio ahead, which is quicker" },
    reuse: { help: "Have each process of the command do several runs, if it is made for that" },
    expectedFailures: { value: "<file>", help: "A YAML list of failures that do not fail the run" },
    output: { value: "<folder>", help: "Write checks.json and sep-N.yaml there" },
    strict: { help: "Fail on warnings too" },
    yes: { short: "y", help: "Send requests to a URL that is not loopback without asking" },
    format: FORMAT,
  },
  async run(session, flags, afterDashes) {
    // The rest of an unquoted header would be started as a program, and named in the report.
    if (flags.url !== undefined && flags.command.length > afterDashes.length) {
      throw new InputError(
        'With --url, a command goes after --. A header is one argument: --header "Name: value".',
      );
    }
    const { runVerify } = await import("../verify.js");
    await runVerify(session, flags);
  },
});
