import { capitalize } from "../../../base/casing.js";
import { setMember } from "../../../base/json-edit.js";
import { pathTo } from "../../../emit/schema-edit.js";
import type { MethodUse } from "../../../extension/document/method-uses.js";
import { KEYWORD_VERB } from "../../../extension/prose/keywords.js";
import { lineage } from "../../../extension/prose/sections.js";
import { splitPlainText } from "../../../extension/prose/sentences.js";
import {
  type ExtensionSchema,
  type MessageDefinition,
  methodOf,
  ownMessagesOf,
  SENDER_KEYWORD,
  USUAL_SENDERS,
} from "../../../extension/schema.js";
import { otherPeer, PEERS, type Peer } from "../../../mcp/peers.js";
import {
  alternativesOf,
  descriptionOf,
  keywordsOf,
  withConjuncts,
} from "../../../schema/structure.js";
import { listUnder, openIn, type SchemaFiles } from "./schema-files.js";

const UNION_SUFFIXES = { request: "Request", notification: "Notification" } as const;

/** Where the author's file says who sends a message. */
interface StatedSender {
  sender: Peer;
  evidence: string;
}

/**
 * Writes `x-mcp-sender` where the author's file says that a message goes the unusual way, and gives
 * notes on what it wrote and assumed. `uses` are the places where a spec names methods.
 */
export function stateSenders(
  schema: ExtensionSchema,
  files: SchemaFiles,
  uses: readonly MethodUse[] = [],
): string[] {
  const written: string[] = [];
  const unknown: MessageDefinition[] = [];
  for (const message of ownMessagesOf(schema)) {
    const { name, node, sender } = message;
    if (SENDER_KEYWORD in keywordsOf(node)) continue;
    const stated = statedByUnion(schema, message) ?? statedInWords(message, uses);
    if (!stated) unknown.push(message);
    if (!stated || stated.sender === sender) continue;
    const path = [...pathTo(node), SENDER_KEYWORD];
    const file = node.file.source.name;
    files.set(file, setMember(openIn(files, file).text, path, stated.sender));
    written.push(`${name}: the ${stated.sender} (${stated.evidence})`);
  }
  return [
    ...listUnder(`Wrote who sends these, as \`${SENDER_KEYWORD}\`:`, written),
    ...listUnder(
      `Could not read who sends these. If one goes the other way, give it \`${SENDER_KEYWORD}\`:`,
      PEERS.flatMap((peer) => {
        const methods = unknown.filter(({ sender }) => sender === peer).map(({ method }) => method);
        return methods.length > 0 ? `Assumed that the ${peer} sends: ${methods.join(", ")}` : [];
      }),
    ),
  ];
}

/** As in MCP's own schema, unions such as `ServerRequest` say who sends a message. */
function statedByUnion(
  { graph }: ExtensionSchema,
  { kind, method }: MessageDefinition,
): StatedSender | undefined {
  const find = (suffix: string) =>
    [...graph.definitions].find(
      ([name, node]) =>
        // A union of one is a reference or the message itself, but `RestartServerRequest` is none.
        (name === suffix || (name.endsWith(suffix) && !node.sub.properties)) &&
        [node, ...withConjuncts([node]).flatMap(alternativesOf)].some(
          (member) => methodOf(member) === method,
        ),
    )?.[0];
  const usual = USUAL_SENDERS[kind];
  for (const sender of [usual, otherPeer(usual)]) {
    const name = find(capitalize(sender) + UNION_SUFFIXES[kind]);
    if (name) return { sender, evidence: `it is in ${name}` };
  }
  return undefined;
}

/** The closest text that names a sender decides: the description, a sentence, then a heading. */
function statedInWords(
  { method, node }: MessageDefinition,
  uses: readonly MethodUse[],
): StatedSender | undefined {
  const own = uses.filter(({ name, place }) => name === method && place !== "aside");
  const shown = own.filter(({ place }) => place === "definition" || place === "call");
  const [summary = ""] = splitPlainText(descriptionOf(withConjuncts([node]).slice(0, 2)) ?? "");
  const stages = [
    findPhrases([summary], directionFrom),
    findPhrases(
      own.map(({ context }) => context.replaceAll(method, "\0")),
      sendsIt,
    ),
    findPhrases(shown.flatMap(captionsOf), directionFrom),
  ];
  const [first, ...others] = stages.find((found) => found.length > 0) ?? [];
  if (!first || others.some(({ sender }) => sender !== first.sender)) return undefined;
  return { ...first, evidence: first.evidence.replace("\0", () => method) };
}

/** A longer lead-in is prose, which speaks of other messages too. */
function captionsOf({ context, section }: MethodUse): string[] {
  const headings = lineage(section).flatMap(({ level, title }) => (level > 1 ? title : []));
  return context.split(" ").length <= 8 ? [context, ...headings] : headings;
}

function findPhrases(texts: string[], patternFor: (sender: Peer) => RegExp): StatedSender[] {
  return PEERS.flatMap((sender) => {
    const pattern = patternFor(sender);
    return texts.flatMap((text) => {
      const [phrase] = pattern.exec(text) ?? [];
      return phrase ? { sender, evidence: `"${phrase}"` } : [];
    });
  });
}

/** The start of a text or of a label in it. Further in, a phrase may be about another message. */
const OPENING = String.raw`(?<=^[\d. ]*|^@description |[(:—–] ?)(?:(?:an?|the|this) )?(?:(?:request|notification|message)s? )?`;

/** "Server → Client", "A server-initiated request", "Sent by the server", "The server asks". */
function directionFrom(sender: Peer): RegExp {
  const phrases = [
    `${sender}(?: ?(?:→|--?>) ?|[ -]to[ -])${otherPeer(sender)}`,
    `${sender}-initiated`,
    `(?:(?:is )?(?:sent|issued) (?:by|from)|from) (?:the |an? )?(?:MCP )?${sender}`,
    `${sender} (?:asks|notifies|tells|sends this)`,
  ];
  return new RegExp(String.raw`${OPENING}(?:${phrases.join("|")})\b`, "i");
}

/** "Servers MAY send a NUL", where NUL stands for the method. */
function sendsIt(sender: Peer): RegExp {
  return new RegExp(
    String.raw`\b${sender}s? (?:(?:${KEYWORD_VERB}|can|then) )?(?:send|issue|call)s? (?:an? |the )?\0(?![\w/])`,
    "i",
  );
}
