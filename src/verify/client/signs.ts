import { servesUndeclared } from "../../extension/declarations.js";
import type { MessageDefinition } from "../../extension/schema.js";
import { isCoreMethod } from "../../mcp/core-requests.js";
import type { Plan } from "../plan.js";
import { type MockExchange, metaOf } from "./mock.js";
import type { ServerData } from "./samples.js";
import type { Trial } from "./trial.js";

/** Something that a client does only while the extension is active. */
export interface Sign {
  /** Completes "The client …", and tells one sign from another. */
  text: string;
  kind: "sent" | "active" | ServerData["kind"];
  about: string[];
  exchange?: MockExchange;
}

export function ownMessageIn(
  { schema }: Plan,
  { method }: MockExchange,
): MessageDefinition | undefined {
  return isCoreMethod(method) ? undefined : schema.messages.get(method);
}

export function metaEntriesIn({ schema, identifier }: Plan, exchange: MockExchange) {
  return schema.meta.flatMap((definition) => {
    const { key = identifier, direction, methods } = definition;
    const meta = metaOf(exchange);
    const value = Object.hasOwn(meta, key) ? meta[key] : undefined;
    const isHere = direction === "request" && methods.includes(exchange.method);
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

export function deliveriesOf({ deliveries }: Trial, source: ServerData) {
  return deliveries.filter(({ kind, name }) => kind === source.kind && name === source.name);
}

/** By their text. Each has the first exchange that shows it. */
export function signsIn(plan: Plan, trial: Trial): Map<string, Sign> {
  const signs = new Map<string, Sign>();
  const add = (sign: Sign) => signs.has(sign.text) || signs.set(sign.text, sign);
  for (const exchange of trial.exchanges) {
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
      if (source.servesUndeclared || signs.has(text) || deliveriesOf(trial, source).length === 0)
        continue;
      add({ text, kind, about, exchange });
    }
  }
  if (trial.isActive) add({ text: "said that the extension is active", kind: "active", about: [] });
  return signs;
}
