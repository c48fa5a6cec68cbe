import type { JsonObject } from "../base/json.js";
import type { Peer } from "../mcp/peers.js";
import { requiredBy } from "../schema/structure.js";
import { readExamples } from "./document/examples.js";
import { memberAt, membersOf, toJson } from "./document/json-node.js";
import { readKeyUses } from "./document/keys.js";
import { readSettings } from "./document/settings.js";
import type { Extension } from "./extension.js";
import { settingsOf } from "./schema.js";

/** The required settings of a peer, with the values that the spec's own examples give them. */
export function findExampleSettings(extension: Extension, peer: Peer): JsonObject {
  const document = extension.spec?.document;
  if (!document) return {};
  const required = requiredBy(settingsOf(extension.validSchema, peer).map(({ node }) => node));
  const keyUses = readKeyUses(document, readExamples(document));
  const example = readSettings(keyUses, extension.identifier).find(
    ({ side, node }) => side === peer && required.every((name) => memberAt(node, name)),
  );
  return Object.fromEntries(
    membersOf(example?.node)
      .filter(({ key }) => required.includes(key.name))
      .map((member) => [member.key.name, toJson(member)]),
  );
}
