import picocolors from "picocolors";
import { printable } from "../report/printable.js";
import { EXIT } from "./exit-code.js";

interface Output {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

/** The part of `process` that a run depends on. */
export interface Host {
  cwd(): string;
  env: NodeJS.ProcessEnv;
  stdin: { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
}

/** One run of the CLI: where it is, how it prints, and how it ends. */
export type Session = ReturnType<typeof startSession>;

export function startSession(host: Host) {
  const { env, stdout } = host;
  const colorsFor = ({ isTTY }: Output) => {
    const wanted = env.FORCE_COLOR
      ? env.FORCE_COLOR !== "0"
      : isTTY === true && env.TERM !== "dumb";
    return picocolors.createColors(wanted && !env.NO_COLOR);
  };
  const printNotice = (message: string, paint = (text: string) => text) => {
    const lines = message.split("\n").map(printable).join("\n");
    host.stderr.write(`${paint(disarm(lines))}\n`);
  };
  const hasStatusLine = host.stderr.isTTY === true && env.TERM !== "dumb";
  return {
    env,
    hasStatusLine,
    exitCode: EXIT.clean as number,
    colors: colorsFor(stdout),
    width: stdout.columns || 100,
    get cwd() {
      return host.cwd();
    },
    get canAsk() {
      return stdout.isTTY === true && host.stdin.isTTY === true;
    },
    print(text = ""): void {
      stdout.write(`${disarm(text)}\n`);
    },
    /** The only way to give GitHub's runner a command. It takes what follows the opening `::`. */
    printWorkflowCommand(command: string): void {
      stdout.write(`::${disarm(command)}\n`);
    },
    /** Replaces the last such line, on a terminal. Empty text removes it. */
    printStatus(text: string): void {
      if (!hasStatusLine) return;
      const columns = host.stderr.columns || 80;
      host.stderr.write(`\r\x1b[K${disarm(printable(text)).slice(0, columns - 1)}`);
    },
    printNotice: (message: string) => printNotice(message),
    printError: (message: string) => printNotice(message, colorsFor(host.stderr).red),
  };
}

/**
 * GitHub's runner reads both streams of every program. It obeys `##[` anywhere in a line, and `::`
 * after nothing but white space. The escapes are JSON's, so that a JSON report keeps its values.
 */
function disarm(text: string): string {
  return text.replaceAll("##[", "##\\u005b").replace(/^((?:[^\S\r\n]|\x85)*):(?=:)/gm, "$1\\u003a");
}
