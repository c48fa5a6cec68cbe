import { describe, expect, it } from "vitest";
import { startSession } from "../../src/cli/session.js";
import { createProject, readText } from "../support/created.js";
import { cli, putFiles, tempFolder } from "../support/run.js";
import { MODERN, verifyOverHttp } from "./verify/support.js";

/** The lines that GitHub's runner would obey. */
const commandsIn = ({ stdout, stderr }) =>
  `${stdout}\n${stderr}`.split(/[\r\n]/).filter((line) => /^[\s\x85]*::|##\[/.test(line));

const FORGED = "::error file=README.md::forged";

it.each(["", "  ", "\t", "\u00a0", "\u0085", "a\n", "a\r", "a ###[error]"])(
  "no way to print lets a command through after %j",
  (before) => {
    const output = { stdout: "", stderr: "" };
    const stream = (name) => ({ isTTY: true, write: (text) => (output[name] += text) });
    const host = { env: { NO_COLOR: "1" }, stdout: stream("stdout"), stderr: stream("stderr") };
    const session = startSession(host);
    for (const way of ["print", "printNotice", "printError", "printStatus"]) {
      session[way](before + FORGED);
    }
    session.printWorkflowCommand(`notice::a\n${before}${FORGED}`);
    expect(commandsIn(output)).toEqual(["::notice::a"]);
  },
);

describe.each(["text", "github", "json"])("with --format %s", (format) => {
  it.each([[[]], [["--client"]]])("a peer's last output is no command (%j)", async (flags) => {
    const cwd = await createProject();
    const output = JSON.stringify(`\n${FORGED}\n##[error]forged`);
    putFiles(cwd, { "peer.cjs": `console.error(${output}); process.exit(1);` });
    const args = ["verify", `--format=${format}`, `--protocol=${MODERN}`, ...flags];
    const result = await cli([...args, "--", process.execPath, "peer.cjs"], { cwd });
    expect(result.stdout + result.stderr).toContain("README.md::forged");
    expect(commandsIn(result).filter((line) => !/^::\w+ [^:]*title=/.test(line))).toEqual([]);
  });

  it("a row's text is no command", async () => {
    const root = await createProject();
    const path = "specification/draft/rate-hints.checks.yaml";
    const checks = readText(root, path).replace(/excluded: .*/, `excluded: "${FORGED}"`);
    putFiles(root, { [path]: checks });
    const result = await verifyOverHttp(root, {}, `--format=${format}`, `--protocol=${MODERN}`);
    expect(result.stdout).toContain("README.md::forged");
    expect(commandsIn(result)).toEqual([]);
  });
});

it("a file's name in an error is no command", async () => {
  const result = await cli(["lint", `${FORGED}##[error].md`], { cwd: tempFolder() });
  expect(result.stderr).toContain("forged");
  expect(commandsIn(result)).toEqual([]);
});
