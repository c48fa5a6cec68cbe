import { CORE_REQUESTS } from "../../../mcp/core-requests.js";
import type { ShownFeature } from "../../feature-examples.js";

/** Entries of the checks file's `tools` and `methods`, each as YAML under its key. */
export type ExampleEntries = Record<"tools" | "methods", Record<string, string>>;

/** `verify` takes their params from `tools`, or from what the server lists. */
const TARGETED_METHODS = ["tools/call", "prompts/get", "resources/read"];

/** What `verify` has to be told in order to see the features on the example server. */
export function exampleEntriesOf(features: readonly ShownFeature[]): ExampleEntries {
  const entries: ExampleEntries = { tools: {}, methods: {} };
  for (const feature of features) {
    if (feature.kind === "notification" && feature.tool) {
      entries.tools[feature.carrier.method] =
        `name: ${feature.tool}\ndescription: A call that causes this notification.\n`;
    }
    if (feature.kind !== "meta" && feature.kind !== "member") continue;
    const { carrier, definition, exampleName, isRequired } = feature;
    if (carrier.objects?.includes("ContentBlock") && !isRequired) {
      entries.tools[definition.name] =
        `name: ${exampleName}\ndescription: A call that returns a content block with this value.\n`;
    }
    for (const method of carrier.methods.filter((each) => !TARGETED_METHODS.includes(each))) {
      const params = CORE_REQUESTS.get(method)?.params ?? {};
      if (Object.keys(params).length === 0) continue;
      entries.methods[method] = `params: ${JSON.stringify(params)}\n`;
    }
  }
  return entries;
}
