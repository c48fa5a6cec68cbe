import { CLIENT_CAPABILITIES_KEY } from "../../mcp/names.js";
import { FIRST_MODERN_REVISION } from "../../mcp/revisions.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const MODERN =
  /server\/discover|DiscoverResult|modelcontextprotocol\/clientCapabilities|per-request (?:\w+ )?capabilit|capabilities[^.\n]{0,60}\b(?:each|every) request/i;
const HANDSHAKE = /(?<![/\w])(?:initialize|initiali[sz]ation)\b|Initialize(?:Request|Result)/;
const ANY_NEGOTIATION = /capabilit|negotiat|"extensions"/i;

const CLAIM =
  "- **Protocol revisions**: 2026-07-28, 2025-11-25\n\nPeers MUST declare the extension in `initialize`";

export const negotiationRevision: SpecRule = {
  id: "negotiation-revision",
  severity: "error",
  summary: "The spec claims revision 2026-07-28, but does not say how to negotiate in it.",
  reason:
    "That revision has no handshake. Servers declare extensions in `server/discover`, and clients in each request, so one that is declared in `initialize` alone never turns on.",
  source: SOURCES.versioning,
  example: {
    language: "markdown",
    bad: `${CLAIM}.`,
    good: `${CLAIM} or,\nfrom 2026-07-28 on, in \`server/discover\` and the per-request capabilities.`,
  },
  *check({ claims, document, proseText, specifiesExtension, isEnglish }) {
    const at = claims.get("modern");
    const text = [proseText, ...document.fences.map((fence) => fence.text)].join("\n");
    if (at === undefined || MODERN.test(text)) return;
    const hint = `Describe \`server/discover\` for servers, and \`_meta["${CLIENT_CAPABILITIES_KEY}"]\` for clients.`;
    const claim = `The document claims revision ${FIRST_MODERN_REVISION}`;
    if (HANDSHAKE.test(text)) {
      yield {
        at,
        message: `${claim}, but negotiates only in \`initialize\`, which that revision lacks.`,
        hint,
      };
    } else if (specifiesExtension && isEnglish && !ANY_NEGOTIATION.test(text)) {
      yield {
        at,
        message: `${claim}, but never says how peers declare the extension.`,
        hint,
        severity: "warning",
      };
    }
  },
};
