import { capitalize } from "../../../base/casing.js";
import { memberAt } from "../../../extension/document/json-node.js";
import type { ExampleMessage } from "../../../extension/document/messages.js";
import type { MethodUse } from "../../../extension/document/method-uses.js";
import { lineage } from "../../../extension/prose/sections.js";
import { splitPlainText } from "../../../extension/prose/sentences.js";
import {
  type ExtensionSchema,
  type MessageDefinition,
  methodOf,
  SENDER_KEYWORD,
  USUAL_SENDERS,
} from "../../../extension/schema.js";
import type { SpecFile } from "../../../extension/spec.js";
import { CLIENT_CAPABILITIES_KEY } from "../../../mcp/names.js";
import { otherPeer, PEERS, type Peer } from "../../../mcp/peers.js";
import { SUPPORTED_REVISIONS } from "../../../mcp/revisions/index.js";
import type { SchemaNode } from "../../../schema/load/node.js";
import {
  alternativesOf,
  descriptionOf,
  keywordsOf,
  withConjuncts,
} from "../../../schema/structure.js";

/** With a `doubt`, the sender is only the one to offer first. */
export interface Direction {
  sender: Peer;
  evidence?: string;
  doubt?: string;
}

interface Message extends Pick<MessageDefinition, "kind" | "method"> {
  schema: ExtensionSchema;
  /** Its declaration. */
  node?: SchemaNode;
  spec?: SpecFile;
  shown: ExampleMessage[];
}

/** A label such as "Server → Host". It has no sender unless it leads from one peer to the other. */
interface Route {
  sender?: Peer;
  text: string;
}

const PEER = "client|host|server";
const ARROW = /([a-z]+) ?(→|--?>|←|<--?|↔|⇄|<->) ?(?:MCP )?([a-z]+)/gi;
/** At the start of a text or of a bracket. Further in, it may be about another message. */
const SENT_BY = new RegExp(
  String.raw`(?<=^[\d. ]*|^@description |[(:—–] ?)(?:(?:an?|the|this) )?(?:(?:request|notification)s? )?(?:(${PEER})[ -]to[ -](?:${PEER})|(${PEER})-initiated|sent (?:by|from) (?:the |an? )?(${PEER}))\b`,
  "i",
);
const SENDS = String.raw`s?(?: \S+){0,2} (?:send|issue|ask|call|invoke|initiate|emit|push|notifie|tell)s?\b`;

/** Data and labels decide. A sentence can only raise a doubt, or choose what is offered first. */
export function readDirection(message: Message): Direction {
  const { kind, method, node, spec, shown } = message;
  const usual = USUAL_SENDERS[kind];
  const stated = PEERS.find((peer) => node && keywordsOf(node)[SENDER_KEYWORD] === peer);
  if (stated) return { sender: stated, evidence: SENDER_KEYWORD };
  const inUnion = statedByUnion(message);
  if (inUnion) return inUnion;
  if (shown.some(({ params }) => memberAt(params, "_meta", CLIENT_CAPABILITIES_KEY))) {
    return { sender: "client", evidence: "it carries the client's capabilities" };
  }

  const uses = spec?.methodUses.filter(({ name, place }) => name === method && place !== "aside");
  const calls = uses?.filter(({ place }) => place === "definition" || place === "call") ?? [];
  const description = node && descriptionOf(withConjuncts([node]).slice(0, 2));
  const [summary = ""] = splitPlainText(description ?? "");
  const labelled = [[summary], ...calls.map(captionsOf)].flatMap(
    (captions) => captions.map(routeIn).find(Boolean) ?? [],
  );
  const [route, ...others] = labelled.length > 0 ? labelled : routesInDiagrams(message);
  if (route) {
    const other = others.find(({ sender }) => sender !== route.sender);
    if (route.sender && !other) return { sender: route.sender, evidence: `"${route.text}"` };
    const doubt = other
      ? `it is labelled both "${route.text}" and "${other.text}".`
      : `"${route.text}" does not lead from one MCP peer to the other.`;
    return { sender: route.sender ?? usual, doubt };
  }

  const texts = [summary, ...(uses ?? []).map(({ context }) => context)];
  const maySend = (peer: Peer) => texts.some((text) => suggestsSender(text, method, peer));
  const other = otherPeer(usual);
  if (maySend(other) && !maySend(usual)) {
    return {
      sender: other,
      doubt: `no label says who sends it, and the text suggests the ${other}.`,
    };
  }
  const revisions = spec?.claims.length ? spec.claims : SUPPORTED_REVISIONS;
  const strict = kind === "request" && revisions.find((each) => !each.hasServerRequests);
  return strict
    ? { sender: usual, evidence: `no server sends requests in ${strict.date}` }
    : { sender: usual, doubt: "no label says who sends it." };
}

/** "Servers MAY send `METHOD`", "The server asks the client", "The server sends:". */
function suggestsSender(text: string, method: string, peer: Peer): boolean {
  const names = { client: "(?:client|host)", server: "server" };
  const object = String.raw`(?: \S+){0,3} (?:\0(?![\w/]| res)|${names[otherPeer(peer)]}\b)|(?: \S+){0,3}[:.]?$`;
  const pattern = String.raw`\b${names[peer]}${SENDS}(?:${object})|\0(?: \S+){0,3} (?:by|from) (?:the |an? )?${names[peer]}`;
  return new RegExp(pattern, "i").test(text.replaceAll(method, "\0"));
}

/** As in MCP's own schema, unions such as `ServerRequest` say who sends a message. */
function statedByUnion({ schema, kind, method }: Message): Direction | undefined {
  const find = (suffix: string) =>
    [...schema.graph.definitions].find(
      ([name, node]) =>
        // A union of one is a reference or the message itself, but `RestartServerRequest` is none.
        (name === suffix || (name.endsWith(suffix) && !node.sub.properties)) &&
        [node, ...withConjuncts([node]).flatMap(alternativesOf)].some(
          (member) => methodOf(member) === method,
        ),
    )?.[0];
  const usual = USUAL_SENDERS[kind];
  for (const sender of [usual, otherPeer(usual)]) {
    const name = find(capitalize(sender) + capitalize(kind));
    if (name) return { sender, evidence: `it is in ${name}` };
  }
  return undefined;
}

/** The nearest first. A longer lead-in is prose, which speaks of other messages too. */
function captionsOf({ context, section }: MethodUse): string[] {
  const headings = lineage(section)
    .filter(({ level }) => level > 1)
    .toSorted((a, b) => b.level - a.level)
    .map(({ title }) => title);
  return context.split(" ").length <= 8 ? [context, ...headings] : headings;
}

function routeIn(caption: string): Route | undefined {
  for (const [text, left = "", arrow = "", right = ""] of caption.matchAll(ARROW)) {
    if (!peerNamed(left) && !peerNamed(right)) continue;
    if (/^(?:→|--?>)$/.test(arrow)) return routeBetween(left, right, text);
    return /^(?:←|<--?)$/.test(arrow) ? routeBetween(right, left, text) : { text };
  }
  const [text, ...names] = SENT_BY.exec(caption) ?? [];
  return text ? { sender: peerNamed(names.find(Boolean) ?? ""), text } : undefined;
}

/** The first arrow with its name in a sequence diagram. A later one may be the answer. */
function routesInDiagrams({ spec, method }: Message): Route[] {
  return (spec?.document.fences ?? []).flatMap(({ language, text }) => {
    if (language !== "mermaid" || !text.includes(method)) return [];
    const aliases = text.matchAll(/^ *(?:participant|actor) (\w+) as (.+)/gm);
    const names = new Map([...aliases].map(([, id, name]) => [id, name?.trim()]));
    const arrow = [...text.matchAll(/^ *(\w+) ?--?(?:>>?|\))[+-]? ?(\w+) ?: *([\w./-]+)/gm)].find(
      (match) => match[3] === method,
    );
    const [from, to] = arrow?.slice(1, 3).map((id) => names.get(id) ?? id) ?? [];
    return from && to ? routeBetween(from, to, `${from} → ${to}`) : [];
  });
}

function routeBetween(from: string, to: string, text: string): Route {
  const sender = peerNamed(from);
  return { sender: sender && peerNamed(to) === otherPeer(sender) ? sender : undefined, text };
}

/** A host speaks to a server through its client. */
export function peerNamed(name: string): Peer | undefined {
  if (/^(?:MCP )?server$/i.test(name)) return "server";
  return /^(?:MCP )?(?:client|host)$/i.test(name) ? "client" : undefined;
}
