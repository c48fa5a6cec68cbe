import { pascalCase } from "../../../base/casing.js";
import { groupBy } from "../../../base/group-by.js";
import { isBinding } from "../../../extension/document/binding.js";
import {
  type JsonNode,
  memberAt,
  membersOf,
  namesAbove,
  stringOf,
} from "../../../extension/document/json-node.js";
import { sideOfPath } from "../../../extension/document/settings.js";
import { sentenceBefore } from "../../../extension/prose/sentences.js";
import { readSchema, settingsOf } from "../../../extension/schema.js";
import type { SpecFile } from "../../../extension/spec.js";
import { SERVER_MESSAGES } from "../../../mcp/core-requests.js";
import { findCoreError, MISSING_CAPABILITY } from "../../../mcp/error-codes.js";
import { otherPeer, PEERS, type Peer } from "../../../mcp/peers.js";
import { propertyAt } from "../../../schema/structure.js";
import type { AddRequest } from "../../add/addition.js";
import { freeName } from "./complete-schema.js";
import { foundIn, realMembersOf, typeOfExamples } from "./examples.js";
import { isForeign } from "./messages.js";
import { openIn } from "./schema-files.js";
import { peerNamed } from "./senders.js";
import type { Found, Survey } from "./survey.js";

const CAPABILITIES_OF: Record<Peer, string[]> = {
  client: ["roots", "sampling", "elicitation"],
  server: ["tools", "resources", "prompts", "logging", "completions"],
};
/** "Server capabilities", "A client MUST declare". */
const SIDE_LABEL =
  /^[\d. ]*(?:(?:an?|the) )?(client|host|server)s?(?:[ -](?:capabilit|settings|declaration)|(?: (?!client|host|server)\w+){0,6} (?:advertise|declare))/i;

/** The members of what the examples declare under the identifier. */
export function findSettings(spec: SpecFile, { start, identifier, files }: Survey): Found[] {
  const schema = readSchema(openIn(files));
  const shown = spec.settingsOf(start.identifier ?? identifier).flatMap((settings) => {
    const { node, showsUnknown, side: guess = "client" } = settings;
    const example = spec.keyUses.find(({ member }) => member === node)?.example;
    if (showsUnknown || !example || !isBinding(example)) return [];
    const labels = [sentenceBefore(example.fence), example.fence.section.title];
    const side =
      sideShownBy(node) ??
      labels.map((label) => peerNamed(SIDE_LABEL.exec(label)?.[1] ?? "")).find(Boolean);
    return realMembersOf(node).map((member) => ({ member, side, guess }));
  });
  const isDeclared = (peer: Peer, name: string) =>
    propertyAt(
      settingsOf(schema, peer).map(({ node }) => node),
      name,
    ).length > 0;

  const groups = groupBy(shown, ({ member, side }) => `${side} ${member.key.name}`);
  return [...groups.values()].flatMap((all) => {
    const [{ member, side, guess }] = all;
    const { name } = member.key;
    const isKnown = (peer: Peer) => isDeclared(peer, name) || groups.has(`${peer} ${name}`);
    if (side ? isDeclared(side, name) : isKnown(guess)) return [];
    const nodes = all.map((each) => each.member);
    const sides = side ? [side] : [guess, otherPeer(guess)].filter((peer) => !isKnown(peer));
    const type = typeOfExamples(nodes);
    const readings = sides.map(
      (peer): AddRequest => ({ kind: "setting", name, wire: name, side: peer, type }),
    );
    const doubt = side
      ? settingsOf(schema, side)[0] && "the spec's declaration of the settings lacks it."
      : "the example does not show who declares it.";
    return foundIn(spec, nodes, `the setting ${name}`, readings, doubt);
  });
}

/** By the message around the settings, or by the capabilities beside them. */
function sideShownBy(settings: JsonNode): Peer | undefined {
  const capabilities = settings.parent?.parent;
  if (memberAt(capabilities?.parent, "supportedVersions")) return "server";
  const beside = membersOf(capabilities).map(({ key }) => key.name);
  const [only, other] = PEERS.filter((peer) =>
    CAPABILITIES_OF[peer].some((name) => beside.includes(name)),
  );
  return sideOfPath(namesAbove(settings)) ?? (other ? undefined : only);
}

/** The errors in example responses. One with a core code counts only if it has data of its own. */
export function findErrors(spec: SpecFile, { files, found }: Survey): Found[] {
  const schema = readSchema(openIn(files));
  const names = new Set(schema.graph.definitions.keys());
  // A request may be shown with a result and then with an error, of which only the first is paired.
  const methods = new Map<unknown, string>();
  const errors = spec.messages.flatMap((response) => {
    const { error, example, id } = response;
    if (response.method) methods.set(id?.value, response.method);
    const [code, message] = [memberAt(error, "code")?.value, stringOf(memberAt(error, "message"))];
    if (!error || typeof code !== "number" || !message || !isBinding(example)) return [];
    const data = memberAt(error, "data");
    const isCore = code === MISSING_CAPABILITY || (findCoreError(code) && !data);
    const isDeclared = schema.errors.some(({ carrier }) => carrier.code === code);
    return isCore || isDeclared || isForeign(spec, response)
      ? []
      : { error, code, message, data, method: methods.get(id?.value) ?? "" };
  });
  return [...groupBy(errors, ({ code }) => code)].map(([code, all]) => {
    const [{ message }] = all;
    const name = freeName(errorNameFor(code, message), "", (stem) => names.has(`${stem}Error`));
    names.add(`${name}Error`);
    const data = all.flatMap((each) => each.data ?? []);
    const core = findCoreError(code);
    const request: AddRequest = {
      kind: "error",
      name,
      code,
      wire: message,
      sharedCode: core && true,
      type: data.length > 0 ? typeOfExamples(data) : undefined,
    };
    const former = spec.codeUses.find((use) => use.code === code && use.outdated)?.outdated;
    const owner = (core ?? former)?.name;
    const doubt = owner
      ? `the code is or was MCP's "${owner}", so it may be no error of your own.`
      : all.some(({ method }) => mayBeAnsweredByServer(method, found))
        ? undefined
        : "it answers a request that is not known to be a client's.";
    const nodes = all.map(({ error }) => error);
    return foundIn(spec, nodes, `the error ${code}`, [request], doubt);
  });
}

function mayBeAnsweredByServer(method: string, messages: Found[]): boolean {
  const own = messages.find(({ readings }) => readings[0]?.wire === method);
  return own ? own.chosen?.side === "client" : !SERVER_MESSAGES.has(method);
}

export function errorNameFor(code: number, message = ""): string {
  const stem = pascalCase(message.split(/\s+/, 5).join(" ")).replace(/Error$/, "");
  return /^[A-Z]\w*$/.test(stem) ? stem : `Code${Math.abs(code)}`;
}
