import { hasKeyword } from "../../extension/prose/keywords.js";
import { isDiscussion } from "../../extension/prose/sections.js";
import { sentencesIn } from "../../extension/prose/sentences.js";
import type { Section } from "../../markdown/model.js";
import { CLIENT_CAPABILITIES_KEY } from "../../mcp/names.js";
import { revisionSince } from "../../mcp/revisions/index.js";
import { revisionName } from "../../mcp/revisions/revision.js";
import { defineMessages } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const FIRST_WITHOUT_HANDSHAKE = revisionSince(({ hasHandshake }) => !hasHandshake);

const PER_REQUEST =
  /server\/discover|DiscoverResult|modelcontextprotocol\/clientCapabilities|per-request (?:\w+ )?capabilit|capabilities[^.\n]{0,60}\b(?:each|every) request/i;
const HANDSHAKE =
  /(?<![/\w])(?:initialize|initiali[sz]ation)\b|Initialize(?:Request|Result)|\b(?:the|MCP) handshake/;
const ANY_NEGOTIATION = /capabilit|negotiat|"extensions"/i;

const DECLARES = /capabilit|negotiat|declar|advertis|announc|\bextensions?\b/i;
const DENIES =
  /\b(?:is|are) (?:not|never) (?:negotiated|declared|advertised) (?:in|over|during|through)\b/;
const DESCRIBE_PER_REQUEST = `Describe \`server/discover\` for servers, and \`_meta["${CLIENT_CAPABILITIES_KEY}"]\` for clients`;

const CLAIM = `- **Protocol revisions**: ${FIRST_WITHOUT_HANDSHAKE.date}, ${FIRST_WITHOUT_HANDSHAKE.previous?.date}\n\nPeers MUST declare the extension in \`initialize\``;

const say = defineMessages({
  handshakeOnly: ({ revision }: { revision: string }) => ({
    message: `The document claims revision ${revision}, but negotiates only in \`initialize\`, which that revision lacks.`,
    hint: `${DESCRIBE_PER_REQUEST}.`,
  }),
  missing: ({ revision }: { revision: string }) => ({
    message: `The document claims revision ${revision}, but never says how peers declare the extension.`,
    hint: `${DESCRIBE_PER_REQUEST}.`,
  }),
  handshakeUnclaimed: () => ({
    message: `Support is negotiated only in \`initialize\`, so it never turns on under revision ${FIRST_WITHOUT_HANDSHAKE.date}.`,
    hint: `${DESCRIBE_PER_REQUEST}; or name the earlier revisions that this is for.`,
  }),
});

export const negotiationRevision: SpecRule = {
  id: "negotiation-revision",
  severity: "error",
  summary: `The spec does not say how to negotiate from revision ${FIRST_WITHOUT_HANDSHAKE.date} on.`,
  reason:
    "Those revisions have no handshake. Servers declare extensions in `server/discover`, and clients in each request, so one that is declared in `initialize` alone never turns on. This is an error in a spec that claims one of them, and a warning in one that names none.",
  source: SOURCES.versioning,
  example: {
    language: "markdown",
    bad: `${CLAIM}.`,
    good: `${CLAIM} or,\nfrom ${FIRST_WITHOUT_HANDSHAKE.date} on, in \`server/discover\` and the per-request capabilities.`,
  },
  *check(spec) {
    const { claims, document, proseText, specifiesExtension, isEnglish } = spec;
    if (claims.length === 0) yield* checkUnclaimed(spec);
    const claim = claims.findLast(({ hasHandshake }) => !hasHandshake);
    if (!claim) return;
    const [at, revision] = [claim.offset, revisionName(claim)];
    const text = [proseText, ...document.fences.map((fence) => fence.text)].join("\n");
    if (PER_REQUEST.test(text)) return;
    if (HANDSHAKE.test(text)) {
      yield { at, message: say.handshakeOnly({ revision }) };
    } else if (specifiesExtension && isEnglish && !ANY_NEGOTIATION.test(text)) {
      yield { at, message: say.missing({ revision }), severity: "warning" };
    }
  },
};

function* checkUnclaimed({
  document,
  isRecord,
  keyUses,
  messages,
  methodUses,
  sep,
}: Spec): Iterable<Problem> {
  const isOutsideDiscussion = ({ section }: { section: Section }) => !isDiscussion(section);
  const prose = document.prose.filter(isOutsideDiscussion);
  const blocks = [...prose, ...document.fences.filter(isOutsideDiscussion)];
  if (isRecord || sep?.isTechnical === false || blocks.some(({ text }) => PER_REQUEST.test(text)))
    return;

  // Beside a handshake of its own, a sentence may be about that one.
  const hasOwnHandshake = methodUses.some(({ name }) => name.endsWith("/initialize"));
  const declares = hasOwnHandshake ? /\bextensions?\b/ : DECLARES;
  const sentences = prose
    .filter(({ text }) => HANDSHAKE.test(text))
    .flatMap(sentencesIn)
    .filter(
      ({ text }) => HANDSHAKE.test(text) && declares.test(text) && !/\w\/initialize/.test(text),
    )
    .filter(({ text }) => !DENIES.test(text))
    // A requirement is the place to change.
    .sort((a, b) => Number(hasKeyword(b.text)) - Number(hasKeyword(a.text)));
  const declaring = new Set(
    keyUses.flatMap(({ role, example }) => (role === "extension" ? [example] : [])),
  );
  const places = [
    ...sentences.map(({ block, text, start }) => block.offsetAt(start + text.search(HANDSHAKE))),
    ...messages
      .filter(({ method, example }) => method === "initialize" && declaring.has(example))
      .map(({ node }) => node.start),
  ];
  for (const at of places) {
    yield { at, cause: "initialize", message: say.handshakeUnclaimed(), severity: "warning" };
  }
}
