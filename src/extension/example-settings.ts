import type { JsonObject } from "../base/json.js";
import type { Peer } from "../mcp/peers.js";
import { asObject, Examples } from "../schema/example.js";
import { requiredBy } from "../schema/structure.js";
import { memberAt, membersOf, toJson } from "./document/json-node.js";
import type { Extension } from "./extension.js";
import { settingsOf } from "./schema.js";

/** The required settings of a peer: with the values of the spec's own examples, if those fit. */
export function findExampleSettings(extension: Extension, peer: Peer): JsonObject {
  const nodes = settingsOf(extension.validSchema, peer).map(({ node }) => node);
  const examples = new Examples();
  if (examples.fits(nodes, {})) return {};
  const shown = findInSpec(extension, peer, requiredBy(nodes));
  return examples.fits(nodes, shown) ? shown : asObject(examples.minimal(nodes));
}

function findInSpec(extension: Extension, peer: Peer, required: string[]): JsonObject {
  const example = extension.spec
    ?.settingsOf(extension.identifier)
    .find(({ side, node }) => side === peer && required.every((name) => memberAt(node, name)));
  return Object.fromEntries(
    membersOf(example?.node)
      .filter(({ key }) => required.includes(key.name))
      .map((member) => [member.key.name, toJson(member)]),
  );
}
