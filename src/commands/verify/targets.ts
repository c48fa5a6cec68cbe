import { validateHeaderName, validateHeaderValue } from "node:http";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../base/errors.js";
import { OTHER_CALLER } from "../../verify/file/format.js";
import type { TestPlan } from "../../verify/plan.js";
import type { ServerTarget } from "../../verify/server/driver.js";
import { isLoopback } from "../../verify/wire/loopback.js";

export interface TargetOptions {
  command: string[];
  client?: boolean;
  url?: string;
  header?: string[];
  caller?: string[];
  transport?: ServerTarget["transport"];
}

/** With both a command and a URL, one report covers both transports. */
export function readTargets(options: TargetOptions) {
  const { command, client, url, header = [], caller = [], transport } = options;
  if (client && (url !== undefined || !command[0])) {
    throw new InputError("--client takes a command and no --url: verify --client -- COMMAND.");
  }
  // As a program that cannot start, it would be printed with its credentials.
  if (/^https?:\/\//i.test(command[0] ?? "")) throw new InputError("A URL goes after --url.");
  const headers = Object.fromEntries(header.map(readHeader));
  if (header.length > 0 && url === undefined) throw new InputError("--header goes with --url.");
  if (caller.length > 0 && url === undefined) throw new InputError("--caller goes with --url.");
  const callers = readCallers(caller, headers);
  const endpoint = url === undefined ? undefined : readUrl(url);
  const targets: ServerTarget[] = [];
  if (command[0]) targets.push({ transport: "stdio", command });
  if (endpoint) targets.push({ transport: "http", url: endpoint, headers, callers });
  if (targets.length === 0) {
    throw new InputError("Name the server: verify --url URL, or verify -- COMMAND.");
  }
  if (client && transport) throw new InputError("--transport is for servers.");
  const chosen = targets.filter((target) => !transport || target.transport === transport);
  if (chosen.length === 0) {
    const needed = transport === "http" ? "--url" : "a command after --";
    throw new InputError(`--transport ${transport} needs ${needed}.`);
  }
  const isRemote = endpoint && transport !== "stdio" && !isLoopback(endpoint);
  return { targets: chosen, headers, callers, remoteUrl: isRemote ? endpoint : undefined };
}

/** A caller has none of the first one's headers, since any of them may be what identifies that one. */
function readCallers(
  flags: string[],
  first: Record<string, string>,
): Map<string, Record<string, string>> {
  const callers = new Map<string, Record<string, string>>();
  for (const flag of flags) {
    const [, role, text = ""] = /^\s*([\w-]+)=(.*)$/s.exec(flag) ?? [];
    const header = parseHeader(text);
    if (!role || !header) {
      throw new InputError(
        '--caller takes a role and a header in one argument: "other=Name: value".',
      );
    }
    callers.set(role, { ...callers.get(role), [header[0]]: header[1] });
  }
  if ([...callers.values()].some((own) => isDeepStrictEqual(own, first))) {
    throw new InputError("--caller has the credentials of --header. Give those of another caller.");
  }
  return callers;
}

/** No message repeats the role, since a token may stand in its place. */
export function refuseUnknownCallers(roles: Iterable<string>, { checks }: TestPlan): void {
  const entries = Object.entries({ [OTHER_CALLER]: {}, ...checks?.callers });
  const known = entries.flatMap(([role, entry]) => ("sameCredentials" in entry ? [] : role));
  if ([...roles].every((role) => known.includes(role))) return;
  throw new InputError(`--caller takes one of these roles: ${known.join(", ")}.`);
}

/** No message repeats the text, which may hold a token. */
function readHeader(text: string): [string, string] {
  const header = parseHeader(text);
  if (header) return header;
  throw new InputError('--header takes a name and a value in one argument: "Name: value".');
}

function parseHeader(text: string): [string, string] | undefined {
  const [, name = "", value = ""] = /^([^:]*):\s*(\S.*)$/s.exec(text.trim()) ?? [];
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  } catch {
    return undefined;
  }
  return [name.toLowerCase(), value];
}

function readUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError("--url takes an http or https URL, such as http://127.0.0.1:3000/mcp.");
  }
  if (url.username || url.password) throw new InputError("Pass credentials with --header.");
  return url;
}
