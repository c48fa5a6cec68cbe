import { camelCase } from "../../base/casing.js";
import { InputError } from "../../base/errors.js";
import { coreMethodAdvice, isCoreMethod } from "../../mcp/core-requests.js";
import { isReservedPrefix, splitIdentifier } from "../../mcp/identifier.js";
import { isNotificationMethod } from "../../mcp/names.js";
import type { AddRequest } from "./addition.js";

/** Without accents, and without the prefix that a whole method name has. */
export function readFeatureName({ kind, name: typed }: AddRequest, identifier: string): string {
  const bare =
    kind === "notification" ? typed.trim().replace(/^notifications\//, "") : typed.trim();
  const name = (bare.startsWith(`${identifier}/`) ? bare.slice(identifier.length + 1) : bare)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "");
  if (/^[^/]*\.[^/]*\//.test(name)) {
    throw new InputError(
      `"${typed}" is under another prefix than ${identifier}. Give only the part that follows the identifier, or the exact name with --wire.`,
    );
  }
  if (!/^[\w ./-]*$/.test(name) || !/[A-Za-z]/.test(name)) {
    throw new InputError(
      `"${typed}" cannot be the name of the ${kind}. Use words of ASCII letters and digits, such as "max retries".`,
    );
  }
  return name;
}

export function refuseTakenName(kind: AddRequest["kind"], key: string): void {
  const refuse = (reason: string) => {
    throw new InputError(`The ${kind} cannot be named \`${key}\`: ${reason}. Choose another name.`);
  };
  if (key === "requestState" || key === "inputResponses") {
    refuse(
      "MCP uses that name for requests that take several rounds, and the SDK strips it from params",
    );
  }
  if (key in Object.prototype) refuse("every JavaScript object has a member of that name");
  if (kind === "setting" && key === "revision") {
    refuse("peers tell breaking changes apart by it, and `bump --revision` raises it");
  }
  if (kind !== "method") return;
  if (key === "then") refuse("JavaScript would take the client for a promise");
  if (["id", "setup", "negotiation", "metaOf", "messageMetaOf", "errorOf"].includes(key)) {
    refuse("the client extension has a member of that name");
  }
}

/** The name of a method or notification on the wire. */
export function readMethod(
  { kind, name: typed, wire }: AddRequest,
  name: string,
  identifier: string,
): string {
  // A name such as "ping" or "initialize" is only a word, and goes under the identifier.
  const exact = wire ?? (typed.includes("/") ? typed.trim() : "");
  if (isCoreMethod(exact))
    throw new InputError(`\`${exact}\` is a core method. ${coreMethodAdvice(exact)}`);
  if (wire !== undefined) {
    if (!/^[A-Za-z][\w.-]*(?:\/[\w.-]+)+$/.test(wire) || wire.startsWith("rpc.")) {
      throw new InputError(
        `--wire ${wire} is not a method name. Give words joined by slashes, such as shelves/list.`,
      );
    }
    if (isNotificationMethod(wire) !== (kind === "notification")) {
      throw new InputError(
        `--wire ${wire} cannot name a ${kind}: notifications, and only they, start with notifications/.`,
      );
    }
    refuseReservedPrefix(wire.replace(/^notifications\//, ""), identifier);
    return wire;
  }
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
  return `${kind === "notification" ? "notifications/" : ""}${identifier}/${path}`;
}

export function refuseReservedPrefix(name: string, identifier: string): void {
  const prefix = splitIdentifier(name)?.prefix ?? "";
  if (!isReservedPrefix(prefix) || identifier.startsWith(`${prefix}/`)) return;
  throw new InputError(`MCP reserves the prefix ${prefix}. Use that of ${identifier}.`);
}
