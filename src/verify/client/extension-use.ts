import { servesUndeclared } from "../../extension/declarations.js";
import type { MessageDefinition } from "../../extension/schema.js";
import { isCoreMethod } from "../../mcp/core-requests.js";
import type { TestPlan } from "../plan.js";
import { type MockExchange, metaOf } from "./mock.js";
import type { ClientRun } from "./run.js";
import type { ServerData } from "./samples.js";

/** Something that a client does only while the extension is active. */
export interface ExtensionUse {
  /** Completes "The client …", and tells one use from another. */
  text: string;
  kind: "sent" | "active" | ServerData["kind"];
  about: string[];
  exchange?: MockExchange;
}

export function ownMessageIn(
  { schema }: TestPlan,
  { method }: MockExchange,
): MessageDefinition | undefined {
  return isCoreMethod(method) ? undefined : schema.messages.get(method);
}

export function metaEntriesIn({ schema, identifier }: TestPlan, exchange: MockExchange) {
  return schema.meta.flatMap(({ definition, carrier }) => {
    const { key = identifier, part, methods } = carrier;
    const meta = metaOf(exchange);
    const value = Object.hasOwn(meta, key) ? meta[key] : undefined;
    const isHere = part === "request" && methods.includes(exchange.method);
    return isHere && value !== undefined ? { definition, key, value } : [];
  });
}

export function nameData({ kind, name }: Pick<ServerData, "kind" | "name">): string {
  if (kind === "meta") return `the \`_meta\` entry \`${name}\``;
  return kind === "result" ? `the result of \`${name}\`` : `\`${name}\``;
}

export function deliveredText(source: ServerData): string {
  return `delivered ${nameData(source)}`;
}

export function deliveriesOf({ deliveries }: ClientRun, source: ServerData) {
  return deliveries.filter(({ kind, name }) => kind === source.kind && name === source.name);
}

/** By their text. Each has the first exchange that shows it. */
export function extensionUsesIn(plan: TestPlan, run: ClientRun): Map<string, ExtensionUse> {
  const uses = new Map<string, ExtensionUse>();
  const add = (use: ExtensionUse) => uses.has(use.text) || uses.set(use.text, use);
  for (const exchange of run.exchanges) {
    const { method } = exchange;
    const own = ownMessageIn(plan, exchange);
    if (own) add({ text: `sent \`${method}\``, kind: "sent", about: [method, own.name], exchange });
    for (const { definition, key } of metaEntriesIn(plan, exchange)) {
      if (servesUndeclared(definition)) continue;
      const text = `sent ${nameData({ kind: "meta", name: key })} in \`${method}\``;
      add({ text, kind: "sent", about: [method, definition.name], exchange });
    }
    for (const { source } of exchange.reply?.data ?? []) {
      const { kind, about } = source;
      const text = deliveredText(source);
      if (source.servesUndeclared || uses.has(text) || deliveriesOf(run, source).length === 0)
        continue;
      add({ text, kind, about, exchange });
    }
  }
  if (run.isActive) add({ text: "said that the extension is active", kind: "active", about: [] });
  return uses;
}
