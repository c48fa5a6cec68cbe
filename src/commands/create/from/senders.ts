import { InputError } from "../../../base/errors.js";
import type { MethodUse } from "../../../extension/document/method-uses.js";
import { KEYWORD_VERB } from "../../../extension/prose/keywords.js";
import { lineage } from "../../../extension/prose/sections.js";
import { splitPlainText } from "../../../extension/prose/sentences.js";
import {
  type ExtensionSchema,
  type MessageDefinition,
  methodOf,
  ownMessagesOf,
} from "../../../extension/schema.js";
import { PEERS, type Peer } from "../../../mcp/peers.js";
import { revisionSince } from "../../../mcp/revisions/index.js";
import { alternativesOf, descriptionOf, withConjuncts } from "../../../schema/structure.js";
import { listUnder } from "./schema-files.js";

/** The generated handlers carry a client's requests and a server's notifications. */
const CARRIED = {
  request: { sender: "client", union: "ClientRequest", otherUnion: "ServerRequest" },
  notification: {
    sender: "server",
    union: "ServerNotification",
    otherUnion: "ClientNotification",
  },
} as const;

/** Where the author's file says who sends a message. */
interface StatedSender {
  sender: Peer;
  evidence: string;
}

export interface Senders {
  /** The messages that go the way that no handler carries. */
  reversed: { message: MessageDefinition; reason: string }[];
  /** The messages of which the file does not say, or says both. */
  unknown: MessageDefinition[];
}

/** `uses` are the places where a spec names methods. */
export function readSenders(schema: ExtensionSchema, uses: readonly MethodUse[] = []): Senders {
  const senders: Senders = { reversed: [], unknown: [] };
  for (const message of ownMessagesOf(schema)) {
    const { kind, method } = message;
    const stated = statedByUnion(schema, message) ?? statedInWords(message, uses);
    if (!stated) senders.unknown.push(message);
    else if (stated.sender !== CARRIED[kind].sender) {
      const reason = `${method} is a ${kind} that the ${stated.sender} sends (${stated.evidence})`;
      senders.reversed.push({ message, reason });
    }
  }
  return senders;
}

export function refuseReversed({ reversed }: Senders): void {
  if (reversed.length === 0) return;
  const since = revisionSince(({ hasServerRequests }) => !hasServerRequests);
  const lines = reversed.map(({ message: { kind, name }, reason }) => {
    const advice =
      kind === "request"
        ? `Since protocol revision ${since.date} a server sends no requests: it asks for input in a result. Remove ${name}, or make it a notification and a request of the client.`
        : `The generated handlers carry only a server's notifications. Remove ${name}, or make it a request with an empty result.`;
    return `${reason}. ${advice} If the ${CARRIED[kind].sender} sends it, list it in a union named ${CARRIED[kind].union}.`;
  });
  throw new InputError(lines.join("\n"));
}

export function describeAssumed({ unknown }: Senders): string[] {
  return listUnder(
    "Could not read who sends these. Remove any that goes the other way, which the handlers cannot carry:",
    (["request", "notification"] as const).flatMap((kind) => {
      const methods = unknown.filter((each) => each.kind === kind).map(({ method }) => method);
      const label = `Assumed that the ${CARRIED[kind].sender} sends`;
      return methods.length > 0 ? `${label}: ${methods.join(", ")}` : [];
    }),
  );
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
  const { sender, union, otherUnion } = CARRIED[kind];
  const name = find(union);
  if (name) return { sender, evidence: `it is in ${name}` };
  const other = find(otherUnion);
  return other ? { sender: otherThan(sender), evidence: `it is in ${other}` } : undefined;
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
    `${sender}(?: ?(?:→|--?>) ?|[ -]to[ -])${otherThan(sender)}`,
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

function otherThan(peer: Peer): Peer {
  return peer === "client" ? "server" : "client";
}
