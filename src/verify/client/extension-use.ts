import { featuresIn, keyOf } from "../features.js";
import type { TestPlan } from "../plan.js";
import { bodyOf, type MockExchange } from "./mock.js";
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
    for (const feature of featuresIn(bodyOf(exchange), plan)) {
      const isEntry = feature.kind === "meta";
      if (isEntry && feature.servesUndeclared) continue;
      const entry = isEntry ? `${nameData({ kind: "meta", name: keyOf(feature, plan) })} in ` : "";
      const about = [method, feature.definition.name];
      add({ text: `sent ${entry}\`${method}\``, kind: "sent", about, exchange });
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
