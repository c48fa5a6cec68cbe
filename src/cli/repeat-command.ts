import { delimiter, dirname, join } from "node:path";
import { packageRoot } from "../base/package-info.js";
import { isWithin, pathFrom } from "../base/paths.js";
import type { VerifyOptions } from "../commands/verify/index.js";
import { printable } from "../report/printable.js";
import type { RepeatCommand } from "../verify/report/findings.js";
import { printablePartOf, Secrets } from "../verify/report/secrets.js";
import { flagName } from "./command.js";
import type { Session } from "./session.js";
import { shellWord } from "./shell-word.js";

/** A script that runs `verify` for both sides puts the command that starts it in this variable. */
export const SCRIPT_VARIABLE = "MCP_EXTENSION_VERIFY_SCRIPT";

const SECRET_NAME = "[\\w-]*(?:token|secret|passw(?:or)?d|key|auth(?:orization)?|credentials?)";
const SECRET_FLAG = new RegExp(`^--?${SECRET_NAME}$`, "i");
/** A value under such a name, a bearer token, or a URL's password. */
const SECRET_VALUE = new RegExp(`^${SECRET_NAME}"?\\s*[=:]|^Bearer |^[^/@]*:[^/@]*@`, "i");
const SECRET_VARIABLE = new RegExp(`^${SECRET_NAME}$`, "i");
const MIN_VARIABLE_LENGTH = 8;

type Flags = Omit<VerifyOptions, "cwd" | "host" | "confirmRemote"> & { strict?: boolean };

/** A shell variable stands for each argument that holds a secret. */
export function repeatCommandOf(session: Session, flags: Flags): RepeatCommand {
  const script = session.env[SCRIPT_VARIABLE];
  const { checks, schema, id, extension, tool, client, strict, header = [], caller = [] } = flags;
  const timeout = flags.timeout === "10" ? undefined : flags.timeout;
  return (ids, { revision, transport }) => {
    const word = wordsWithoutSecrets(session, [...header, ...caller]);
    const named = { checks, schema, id, extension, tool, timeout, only: ids, protocol: revision };
    const options = Object.entries(named).flatMap(([key, values = []]) =>
      [values].flat().map((value) => {
        const separator = value.startsWith("-") ? "=" : " ";
        return `--${flagName(key)}${separator}${key === "only" ? value : word(value)}`;
      }),
    );
    if (strict) options.push("--strict");
    // The script chooses for itself.
    if (flags.reuse && !script) options.push("--reuse");
    if (script)
      return [script, ...options, client ? "--client" : `--transport ${transport}`].join(" ");
    const target =
      client || transport === "stdio"
        ? [
            client ? "--client --" : "--",
            ...flags.command.map((text, at) => word(text, flags.command[at - 1])),
          ]
        : endpointWords(flags);
    return [programOf(session), "verify", ...options, ...target].join(" ");
  };
}

function endpointWords({ url = "", header = [], caller = [] }: Flags): string[] {
  const endpoint = new URL(url);
  const withVariable = (text: string) => {
    const name = text.slice(0, text.indexOf(":")).trim();
    // Without the prefix, a header such as `User` would get a value that the shell has already.
    const value = variable(`HEADER_${name.toUpperCase().replace(/\W/g, "_")}`);
    return /^[\w=-]+$/.test(name) ? `"${name}: ${value}"` : `${shellWord(`${name}: `)}"${value}"`;
  };
  return [
    `--url ${printablePartOf(endpoint) !== endpoint.href ? `"${variable("URL")}"` : exactWord(url)}`,
    ...header.map((text) => `--header ${withVariable(text)}`),
    ...caller.map((text) => `--caller ${withVariable(text)}`),
  ];
}

function wordsWithoutSecrets({ env }: Session, headers: string[]) {
  const values = headers.map((text, at) => [at, text.slice(text.indexOf(":") + 1).trim()]);
  const secrets = new Secrets(Object.fromEntries(values));
  const variables = Object.entries(env).flatMap(([name, value = ""]) =>
    SECRET_VARIABLE.test(name) && value.length >= MIN_VARIABLE_LENGTH ? { name, value } : [],
  );
  let count = 0;
  return (text: string, previous = ""): string => {
    const known = variables.find(({ value }) => value === text);
    if (known) return `"${variable(known.name)}"`;
    const isSecret =
      SECRET_FLAG.test(previous) ||
      [text, ...text.split(/["\s?&]|\/\//), ...text.split(/[{,]\s*"/)].some((part) =>
        SECRET_VALUE.test(part),
      ) ||
      variables.some(({ value }) => text.includes(value)) ||
      secrets.hideIn(text) !== text;
    return isSecret ? `"${variable(`SECRET_${++count}`)}"` : exactWord(text);
  };
}

function variable(name: string): string {
  return process.platform === "win32" ? `%${name}%` : `$${name}`;
}

/** A report cannot hold a line break or another control character, so the shell has to make it. */
function exactWord(text: string): string {
  if (printable(text) === text || process.platform === "win32") return shellWord(text);
  const octal = (byte: number) => `\\${byte.toString(8).padStart(3, "0")}`;
  const inOctal = (character: string) => [...Buffer.from(character)].map(octal).join("");
  return `$'${text.replace(/[^ -&(-[\]-~]/gu, inOctal)}'`;
}

/** npm puts a package's programs on the PATH only while it runs, and `npx` may fetch another. */
function programOf({ env, cwd }: Session): string {
  const folders = env.PATH?.split(delimiter) ?? [];
  if (!env.npm_execpath && folders.includes(dirname(process.argv[1] ?? ""))) return "mcp-extension";
  const file = join(packageRoot, "bin/mcp-extension.js");
  return `node ${shellWord(isWithin(cwd, file) ? pathFrom(cwd, file) : file)}`;
}
