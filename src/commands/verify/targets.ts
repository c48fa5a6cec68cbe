import { validateHeaderName, validateHeaderValue } from "node:http";
import { InputError } from "../../base/errors.js";
import type { ServerTarget } from "../../verify/server/driver.js";

export interface TargetOptions {
  command: string[];
  client?: boolean;
  url?: string;
  header?: string[];
  transport?: ServerTarget["transport"];
}

/** With both a command and a URL, one report covers both transports. */
export function readTargets({ command, client, url, header = [], transport }: TargetOptions) {
  if (client && (url !== undefined || !command[0])) {
    throw new InputError("--client takes a command and no --url: verify --client -- COMMAND.");
  }
  // As a program that cannot start, it would be printed with its credentials.
  if (/^https?:\/\//i.test(command[0] ?? "")) throw new InputError("A URL goes after --url.");
  const headers = Object.fromEntries(header.map(readHeader));
  if (header.length > 0 && url === undefined) throw new InputError("--header goes with --url.");
  const endpoint = url === undefined ? undefined : readUrl(url);
  const targets: ServerTarget[] = [];
  if (command[0]) targets.push({ transport: "stdio", command });
  if (endpoint) targets.push({ transport: "http", url: endpoint, headers });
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
  return { targets: chosen, headers, remoteUrl: isRemote ? endpoint : undefined };
}

/** No message repeats the text, which may hold a token. */
function readHeader(text: string): [string, string] {
  const [, name = "", value = ""] = /^([^:]*):\s*(\S.*)$/s.exec(text.trim()) ?? [];
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  } catch {
    throw new InputError('--header takes a name and a value in one argument: "Name: value".');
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

/** By the text alone, so that nothing is looked up. `URL` has normalized every form of address. */
function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}
