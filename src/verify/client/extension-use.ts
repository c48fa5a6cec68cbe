import { describeKey, keyOf } from "../attachments.js";
import { featuresIn } from "../features.js";
import { bodyOf, type MockExchange } from "../mock/exchange.js";
import type { ServerData } from "../mock/samples.js";
import type { TestPlan } from "../plan.js";
import type { Delivery } from "./output.js";
import type { ClientRun } from "./run.js";

/** Something that a client does only while the extension is active. */
export interface ExtensionUse {
  /** Completes "The client …", and tells one use from another. */
  text: string;
  kind: "sent" | "active" | ServerData["kind"];
  about: string[];
  exchange?: MockExchange;
}

export function nameData({ kind, name, on }: ServerData): string {
  if (kind === "meta" || kind === "member") {
    return `${describeKey({ kind, name })}${on ? ` on a ${on}` : ""}`;
  }
  return kind === "result" ? `the result of \`${name}\`` : `\`${name}\``;
}

export function deliveredText(source: ServerData): string {
  return `delivered ${nameData(source)}`;
}

export function deliveriesOf({ deliveries }: ClientRun, source: ServerData) {
  return deliveries.filter((delivery) => isSameLine(delivery, source));
}

/** Whether a client prints both alike. Definitions on different methods can share a key. */
export function isSameLine(a: Omit<Delivery, "value">, b: ServerData): boolean {
  return a.kind === b.kind && a.name === b.name && a.on === b.on;
}

/** By their text. Each has the first exchange that shows it. */
export function extensionUsesIn(plan: TestPlan, run: ClientRun): Map<string, ExtensionUse> {
  const uses = new Map<string, ExtensionUse>();
  const add = (use: ExtensionUse) => uses.has(use.text) || uses.set(use.text, use);
  for (const exchange of run.exchanges) {
    const { method } = exchange;
    for (const feature of featuresIn(bodyOf(exchange), plan)) {
      const isAttached = feature.kind === "meta" || feature.kind === "member";
      if (isAttached && feature.servesUndeclared) continue;
      const entry = isAttached ? `${describeKey(keyOf(feature, plan))} in ` : "";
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
