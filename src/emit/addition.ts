import { camelCase, capitalize, pascalCase, splitWords } from "../base/casing.js";
import { InputError } from "../base/errors.js";
import type { JsonObject, JsonValue } from "../base/json.js";
import type { Extension } from "../extension/extension.js";
import { type Definition, settingsOf } from "../extension/schema.js";
import type { Peer } from "../mcp/peers.js";

/** What the author asked for, as typed. */
export interface AddRequest {
  kind: Addition["kind"];
  name: string;
  description?: string;
  side?: Peer;
  type?: string;
}

export interface NewSetting {
  kind: "setting";
  key: string;
  description: string;
  /** Whether the author gave the description. Otherwise it only repeats the name. */
  isDescribed: boolean;
  side: Peer;
  definition: Definition;
  schema: JsonObject;
  valid: JsonValue;
  invalid: JsonValue;
}

export interface NewMessage {
  kind: "method" | "notification";
  key: string;
  description: string;
  /** Whether the author gave the description. Otherwise it only repeats the name. */
  isDescribed: boolean;
  method: string;
  /** The name of its definitions, without `Request`, `Result` or `Notification`. */
  stem: string;
}

export type Addition = NewSetting | NewMessage;

const SAMPLES = new Map<string, JsonValue>([
  ["string", "example"],
  ["integer", 3],
  ["number", 0.5],
  ["boolean", true],
  ["object", {}],
]);

const TYPE_SPELLINGS = new Map([
  ["int", "integer"],
  ["float", "number"],
  ["bool", "boolean"],
  ["array", "string[]"],
]);

export function readAddition(request: AddRequest, extension: Extension): Addition {
  const { identifier, validSchema } = extension;
  const { kind, side, type } = request;
  const name = readName(request, identifier);
  const described = request.description
    ?.trim()
    .replace(/\s+/g, " ")
    .replace(/[A-Za-z0-9`]$/, "$&.");
  if (kind === "setting") {
    const key = /^[a-z][A-Za-z0-9]*$/.test(name) ? name : camelCase(name);
    refuseTakenName(kind, key);
    const owner = side ?? "client";
    const [definition] = settingsOf(validSchema, owner);
    if (!definition) {
      throw new InputError(`The schema has no definition ${capitalize(owner)}Settings to add to.`);
    }
    const description = described || `${capitalize(splitWords(name).join(" "))}.`;
    return {
      kind,
      key,
      description,
      isDescribed: Boolean(described),
      side: owner,
      definition,
      ...readType(type),
    };
  }

  if (side || type) throw new InputError(`--${side ? "side" : "type"} applies only to a setting.`);
  const stem = pascalCase(name);
  const key = camelCase(stem);
  refuseTakenName(kind, key);
  // Core methods have several styles, such as logging/setLevel and tools/list_changed.
  const segments = name
    .split("/")
    .map((part) => (/^[a-z0-9]([\w.-]*[A-Za-z0-9])?$/.test(part) ? part : camelCase(part)));
  const path = segments.filter(Boolean).join("/");
  if (/(^|\/)\d/.test(path)) {
    throw new InputError(
      `"${path}" cannot be the name of a ${kind}: each part has to start with a letter.`,
    );
  }
  return {
    kind,
    key,
    stem,
    method: `${kind === "notification" ? "notifications/" : ""}${identifier}/${path}`,
    isDescribed: Boolean(described),
    description: described || `The ${path} ${kind === "method" ? "request" : kind}.`,
  };
}

/** Without accents, and without the prefix that a whole method name has. */
function readName({ kind, name: typed }: AddRequest, identifier: string): string {
  const bare =
    kind === "notification" ? typed.trim().replace(/^notifications\//, "") : typed.trim();
  const name = (bare.startsWith(`${identifier}/`) ? bare.slice(identifier.length + 1) : bare)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "");
  if (/^[^/]*\.[^/]*\//.test(name)) {
    throw new InputError(
      `"${typed}" is under another prefix than ${identifier}. Give only the part that follows the identifier.`,
    );
  }
  if (!/^[\w ./-]*$/.test(name) || !/[A-Za-z]/.test(name)) {
    throw new InputError(
      `"${typed}" cannot be the name of a ${kind}. Use words of ASCII letters and digits, such as "max retries".`,
    );
  }
  return name;
}

function refuseTakenName(kind: AddRequest["kind"], key: string): void {
  const refuse = (reason: string) => {
    throw new InputError(`A ${kind} cannot be named \`${key}\`: ${reason}. Choose another name.`);
  };
  if (key === "requestState" || key === "inputResponses") {
    refuse(
      "MCP uses that name for requests that take several rounds, and the SDK strips it from params",
    );
  }
  if (key in Object.prototype) refuse("every JavaScript object has a member of that name");
  if (kind !== "method") return;
  if (key === "then") refuse("JavaScript would take the client for a promise");
  if (["id", "setup", "negotiation", "metaOf"].includes(key)) {
    refuse("the client extension has a member of that name");
  }
}

function readType(typed = "string"): Pick<NewSetting, "schema" | "valid" | "invalid"> {
  const name = typed
    .trim()
    .toLowerCase()
    .replace(/^\w+/, (word) => TYPE_SPELLINGS.get(word) ?? word);
  const type = name.replace(/\[\]$/, "");
  const sample = SAMPLES.get(type);
  if (sample === undefined) {
    throw new InputError(
      `--type ${typed} is unknown. Use ${[...SAMPLES.keys()].join(", ")}, or one of them with [] for an array. Other shapes can be written in the schema afterwards.`,
    );
  }
  return type === name
    ? { schema: { type }, valid: sample, invalid: [] }
    : { schema: { type: "array", items: { type } }, valid: [sample], invalid: "not a list" };
}
