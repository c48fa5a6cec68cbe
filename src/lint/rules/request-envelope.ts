import { fold } from "../../base/near-miss.js";
import { bindingMessagesOf, mayBePartial } from "../../extension/document/binding.js";
import { memberAt, membersOf } from "../../extension/document/json-node.js";
import { PROTOCOL_VERSION_KEY } from "../../mcp/names.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { envelopeOf } from "../../mcp/revisions/revision.js";
import { defineMessages, quote } from "../../report/message.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withMeta = (_meta: object) =>
  jsonFence(
    JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list", params: { _meta } }, null, 2),
  );

const say = defineMessages({
  lacksKey: (key: string, { value }: { value: string }) => ({
    message: `This request shows a part of the \`_meta\` that every request needs, but not ${quote(key)}.`,
    hint: `Add ${quote(`"${key}": ${value}`)}, or mark the omission with \`...\`.`,
  }),
});

export const requestEnvelope: SpecRule = {
  id: "request-envelope",
  severity: "warning",
  summary: "A request has only a part of the `_meta` that every request needs.",
  reason:
    "Without a handshake, each request carries the protocol version and the client's capabilities, and a server refuses one that lacks either. An example may leave out all of this. One that shows a part looks complete, and is copied.",
  source: SOURCES.meta,
  example: {
    language: "markdown",
    bad: withMeta({ [PROTOCOL_VERSION_KEY]: NEWEST_REVISION.date }),
    good: withMeta(envelopeOf(NEWEST_REVISION, {})),
  },
  *check(spec) {
    if (spec.isRecord) return;
    for (const message of bindingMessagesOf(spec)) {
      const { id, params, revisions = spec.possibleRevisions } = message;
      const meta = memberAt(params, "_meta");
      if (!id || !meta || meta.isAbridged || params?.isAbridged || mayBePartial(message)) continue;
      const revision = revisions.find(({ envelope }) => envelope);
      if (!revision || !Object.values(revision.envelope ?? {}).some((key) => memberAt(meta, key)))
        continue;
      // Other rules report a key with a wrong prefix or spelling.
      const shown = new Set(membersOf(meta).map(({ key }) => nameOf(key.name)));
      for (const [key, value] of Object.entries(envelopeOf(revision, {}))) {
        if (shown.has(nameOf(key))) continue;
        const lack = say.lacksKey(key, { value: JSON.stringify(value) });
        yield { at: meta.key.start, cause: key, message: lack };
      }
    }
  },
};

function nameOf(key: string): string {
  return fold(key.slice(key.indexOf("/") + 1));
}
