import { isMember, type JsonMember, namesAbove } from "../../extension/document/json-node.js";
import { isCapabilities } from "../../extension/document/keys.js";
import { speaksOfOtherTime } from "../../extension/prose/asides.js";
import { introductionOf } from "../../extension/prose/blocks.js";
import { findKeywords } from "../../extension/prose/keywords.js";
import { isDiscussion } from "../../extension/prose/sections.js";
import { CLIENT_CAPABILITIES_KEY, CORE_CAPABILITIES } from "../../mcp/names.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const under = (name: string) =>
  `- **Extension Identifier**: \`com.example/shelves\`\n\n${jsonFence(`{ "capabilities": { "${name}": { "com.example/shelves": {} } } }`)}`;

const IN_CAPABILITIES =
  /^(?:(?:params|result)\.)?capabilities(?:\.experimental)?$|\/clientCapabilities$/;
const IN_WRONG_MEMBER = /(?:[cC]apabilities|experimental)(?:\[["']|\.)$/;

const say = defineMessages({
  misplaced: (place: string, { isPerRequest }: { isPerRequest: boolean }) => ({
    message: `The extension is declared in ${quote(place)}, where no peer looks for it.`,
    hint: `Move it to ${quote(isPerRequest ? `_meta["${CLIENT_CAPABILITIES_KEY}"].extensions` : "capabilities.extensions")}.`,
  }),
  bareCapability: (name: string, { identifier }: { identifier?: string }) => ({
    message: `${quote(name)} is not a capability of MCP, and an extension cannot add one.`,
    hint: `Declare it in \`capabilities.extensions\`, under ${identifier ? quote(identifier) : "an identifier"}.`,
  }),
});

export const negotiationPlacement: SpecRule = {
  id: "negotiation-placement",
  severity: "error",
  summary: "The extension is declared outside `capabilities.extensions`.",
  reason:
    "That is the only place where peers and SDKs look. Under `experimental`, or anywhere else, the declaration goes unseen.",
  source: SOURCES.negotiation,
  example: { language: "markdown", bad: under("experimental"), good: under("extensions") },
  *check(spec) {
    const { keyUses, identifier, messages } = spec;
    const methods = new Map(messages.map(({ example, method }) => [example, method]));
    const declaring = new Set(
      keyUses
        .filter(({ role, name }) => role === "extension" && name === identifier)
        .map(({ example }) => example),
    );
    if (declaring.size === 0 && spec.specifiesExtension) yield* findBareCapabilities(spec);
    for (const { name, start, member, example, prose } of keyUses) {
      if (name !== identifier) continue;
      let place: string | undefined;
      if (prose && !prose.isAside) {
        place = IN_WRONG_MEMBER.exec(prose.before)?.[0].replace(/\W+$/, "");
        if (place === "experimental" && declaring.size > 0 && statesFallback(prose.statement))
          continue;
      } else if (member && example && !isDiscussion(example.fence.section)) {
        // A spec may add `experimental` for peers that predate `extensions`.
        const isForOldPeers =
          member.parent.key?.name === "experimental" &&
          declaring.size > 0 &&
          (declaring.has(example) || statesFallback(introductionOf(example.fence)));
        const method = example.values.length === 1 ? methods.get(example) : undefined;
        place = isForOldPeers ? undefined : wrongPlaceOf(member, method);
      }
      if (!place) continue;
      const isPerRequest = Boolean(
        place.includes("_meta") ||
          (member &&
            namesAbove(member).includes("params") &&
            example &&
            methods.get(example) !== "initialize"),
      );
      yield { at: start, cause: place, message: say.misplaced(place, { isPerRequest }) };
    }
  },
};

function statesFallback(text: string): boolean {
  const isPermission = findKeywords(text).some(({ term }) => term === "MAY");
  return (
    isPermission || speaksOfOtherTime(text) || /\b(?:also|instead|fall ?back|as well)\b/.test(text)
  );
}

/** A name of the document's own among the core capabilities, in place of an identifier. */
function* findBareCapabilities({ examples, identifier }: Spec): Iterable<Problem> {
  for (const { nodes, fence, isJson } of examples) {
    if (!isJson || isDiscussion(fence.section)) continue;
    for (const member of nodes.filter(isMember)) {
      const { name, start } = member.key;
      const path = namesAbove(member).reverse().join(".");
      if (!IN_CAPABILITIES.test(path) || CORE_CAPABILITIES.has(name) || name === identifier)
        continue;
      if (member.type !== "object" || member.children.some(({ key }) => key?.name === identifier))
        continue;
      yield {
        at: start,
        cause: name,
        message: say.bareCapability(name, { identifier }),
        severity: "warning",
      };
    }
  }
}

function wrongPlaceOf(member: JsonMember, method: string | undefined): string | undefined {
  const path = namesAbove(member);
  const [parent, grandparent, outer] = path;
  // MCP Apps negotiates between view and host in objects of its own, which have no `extensions`.
  if (path.some((name) => /^(?:app|host)Capabilities$/.test(name))) return undefined;
  let isWrong: boolean;
  if (parent !== "extensions") {
    isWrong =
      parent === "experimental" ||
      (parent !== "_meta" && (isCapabilities(parent) || isCapabilities(grandparent)));
  } else if (isCapabilities(grandparent)) {
    const isInOtherRequest =
      outer === "params" && method !== undefined && !method.endsWith("initialize");
    isWrong = isInOtherRequest || (outer === "_meta" && !grandparent?.includes("/"));
  } else {
    isWrong =
      /^(?:_meta|params|experimental|clientInfo|serverInfo)$/.test(grandparent ?? "") ||
      (grandparent === "result" && path.length === 2);
  }
  return isWrong ? path.slice(0, 3).reverse().join(".") : undefined;
}
