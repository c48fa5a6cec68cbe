import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { TASKS_EXTENSION_ID } from "@modelcontextprotocol/server/ext/tasks";
import { subjectOf } from "../core/caller.js";

/** Where a token names no user, the SDK would let all users of one client share their tasks. */
export function withSubject(context: ServerContext): ServerContext {
  const authInfo = context.http?.authInfo;
  const sub = authInfo && subjectOf(authInfo);
  if (!authInfo || sub === authInfo.extra?.sub) return context;
  const named = { ...authInfo, extra: { ...authInfo.extra, sub } };
  return { ...context, http: { ...context.http, authInfo: named } };
}

/**
 * The request as a new task records it. The store keeps the client's capabilities until the task
 * expires, and they can run to megabytes, so it gets only those that say what the client can be asked.
 */
export function asStored(context: ServerContext): ServerContext {
  const envelope: Record<string, unknown> = context.mcpReq.envelope ?? {};
  const { elicitation, sampling, roots } = envelope[
    CLIENT_CAPABILITIES_META_KEY
  ] as ClientCapabilities;
  const capabilities = {
    extensions: { [TASKS_EXTENSION_ID]: {} },
    ...(elicitation && { elicitation: flagsOf(elicitation, ["form", "url"]) }),
    ...(sampling && { sampling: flagsOf(sampling, ["tools", "context"]) }),
    ...(roots && { roots: {} }),
  };
  const stored = { ...envelope, [CLIENT_CAPABILITIES_META_KEY]: capabilities };
  return { ...withSubject(context), mcpReq: { ...context.mcpReq, envelope: stored } };
}

function flagsOf(capability: object, names: string[]) {
  return Object.fromEntries(names.filter((name) => name in capability).map((name) => [name, {}]));
}
