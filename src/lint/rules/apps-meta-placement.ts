import { type JsonNode, memberAt, membersOf } from "../../extension/document/json-node.js";
import { APPS_EXTENSION } from "../../mcp/methods.js";
import { defineMessages, quote } from "../../report/message.js";
import { isTool, objectsNear } from "../examples/tools.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

type Holder = "tool" | "resource";

/** The members of `_meta.ui`, by where hosts read them. */
const MEMBERS: Record<Holder, string[]> = {
  tool: ["resourceUri", "visibility"],
  resource: ["csp", "permissions", "domain", "prefersBorder"],
};

const POLICY = '"_meta": { "ui": { "csp": { "connectDomains": ["https://example.com"] } } }';

const say = defineMessages({
  misplaced: (name: string, found: Holder, { wanted }: { wanted: Holder }) => ({
    message: `MCP Apps reads ${quote(`_meta.ui.${name}`)} from a ${wanted}, so hosts ignore it on a ${found}.`,
    hint: `Move it to the \`_meta.ui\` of the ${wanted}.`,
  }),
});

export const appsMetaPlacement: SpecRule = {
  id: "apps-meta-placement",
  severity: "warning",
  summary: "An example has a setting of MCP Apps where hosts do not read it.",
  reason:
    "In `_meta.ui`, a tool has `resourceUri` and `visibility`. The view's resource has `csp`, `permissions`, `domain` and `prefersBorder`. A policy on the tool has no effect, so the host blocks the view's requests.",
  source: SOURCES.apps,
  example: {
    language: "markdown",
    bad: jsonFence(`{ "name": "map", "inputSchema": { "type": "object" }, ${POLICY} }`),
    good: jsonFence(`{ "name": "map", "uri": "ui://shelves/map.html", ${POLICY} }`),
  },
  *check(spec) {
    if (spec.identifier === APPS_EXTENSION) return;
    for (const node of objectsNear(spec, /\bui"?\s*:\s*\{/)) {
      const found = holderOf(node);
      if (!found) continue;
      const wanted = found === "tool" ? "resource" : "tool";
      for (const { key } of membersOf(memberAt(node, "_meta", "ui"))) {
        if (!MEMBERS[wanted].includes(key.name)) continue;
        const message = say.misplaced(key.name, found, { wanted });
        yield { at: key.start, cause: key.name, message };
      }
    }
  },
};

function holderOf(node: JsonNode): Holder | undefined {
  if (isTool(node)) return "tool";
  if (memberAt(node, "uri")) return "resource";
  // A fragment may show the `_meta` alone.
  return memberAt(node, "_meta", "ui", "resourceUri") && "tool";
}
