import type { ShownFeature } from "../../feature-examples.js";
import { printExampleOf } from "../example-values.js";
import { codeTemplates } from "../templates.js";
import { quote } from "../types/print-type.js";
import { printValue } from "../types/print-value.js";
import type { Snippet } from "./snippets.js";

/** The code that version 0.2.0 wrote for a feature. While it is unchanged, it is the tool's. */

/** Expressions in today's handlers, each with one that 0.2.0 had in its place. */
export function formerExpressionsOf(feature: ShownFeature): Array<[string, string]> {
  if (feature.kind === "setting" || feature.kind === "meta") {
    return [[printExampleOf(feature), printValue(feature.example)]];
  }
  if (feature.kind !== "method") return [];
  const key = quote(feature.name);
  return [
    [`${printExampleOf(feature)}.result`, printValue(feature.result ?? {})],
    ...["", " = {}"].map((fallback): [string, string] => [
      `link.requester(${key})`,
      `(params: Methods[${key}]["params"]${fallback}) => link.request(${key}, params)`,
    ]),
  ];
}

/** It sent each notification from the hook on tool results, which it added if there was none. */
export function formerSendingOf({ kind, name, example }: ShownFeature): Snippet[] {
  if (kind !== "notification") return [];
  const task = "send this only when it applies. The schema defines its params.";
  const code = `// TODO(author): ${task}\nawait call.notify(${quote(name)}, ${printValue(example)});`;
  return [{ code }, { code: "async onToolResult(call) { return undefined; }" }];
}

/** Without its imports, which `upgrade` rewrites. Undefined for a form that 0.2.0 lacked. */
export function formerTestOf(feature: ShownFeature): string | undefined {
  const { kind, name, sender, variant, carrier, definition, example } = feature;
  const isMessage = kind === "method" || kind === "notification";
  const isUsual = !isMessage || sender === (kind === "method" ? "client" : "server");
  if (!isUsual || kind === "member" || variant === "object") return undefined;
  const core = "core" in feature ? feature.core : undefined;
  return codeTemplates(["features-0.2.0"], {
    ...feature,
    ...carrier,
    key: name,
    wireKey: "key" in feature && feature.key,
    definition: definition.name,
    direction: carrier.part,
    params: example,
    data: example,
    value: example,
    carrier: { ...core, isLegacy: core?.withdrawnIn !== undefined },
  }).render(`${variant ? `${variant}-` : ""}${kind}.test.ts`);
}
