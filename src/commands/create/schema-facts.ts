import { InputError } from "../../base/errors.js";
import { findExampleSettings } from "../../extension/example-settings.js";
import type { Extension } from "../../extension/extension.js";
import { settingsOf } from "../../extension/schema.js";
import type { Peer } from "../../mcp/peers.js";
import { Examples } from "../../schema/example.js";
import type { SchemaFacts } from "./render.js";

export function readSchemaFacts(extension: Extension): SchemaFacts {
  const [client, server] = [
    describeSettings(extension, "client"),
    describeSettings(extension, "server"),
  ];
  return {
    exampleSettings: { client: client.example, server: server.example },
    settingsNames: { client: client.name, server: server.name },
    hasClosedSettings: client.isClosed || server.isClosed,
  };
}

function describeSettings(extension: Extension, peer: Peer) {
  const definitions = settingsOf(extension.validSchema, peer);
  const nodes = definitions.map(({ node }) => node);
  const name = definitions[0]?.name ?? "";
  const example = findExampleSettings(extension, peer);
  const examples = new Examples();
  if (!examples.fits(nodes, example)) {
    throw new InputError(
      `No object was found that fits ${name}. Correct it, or give it \`examples\`.`,
    );
  }
  // The same member as in the project's test of unknown settings.
  const isClosed = !examples.fits(nodes, { ...example, addedByALaterRevision: true });
  return { name, example, isClosed };
}
