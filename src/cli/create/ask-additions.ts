import { ADDON_NAMES, addonNamed, isAddonName, type KnownAddon } from "../../addons/index.js";
import type { AddRequest } from "../../commands/add/addition.js";
import { identifierOf } from "../../commands/create/answers.js";
import { templateNamed } from "../../commands/create/templates.js";
import { listTargets, partsOf, placesFor } from "../../extension/core-places.js";
import { FEATURE_KINDS, FEATURE_NOUNS, type FeatureKind } from "../../extension/feature-kinds.js";
import type { AttachmentKind } from "../../extension/features.js";
import { USUAL_SENDERS } from "../../extension/schema.js";
import { otherPeer, type Peer } from "../../mcp/peers.js";
import { printable } from "../../report/printable.js";
import { ask } from "../ask.js";
import type { Session } from "../session.js";
import type { Choices } from "./choices.js";
import { confirm, select, selectSeveral, text } from "./question-kinds.js";
import { tryChoices } from "./try-choices.js";

interface KindQuestions {
  summary: string;
  exampleName: string;
  askDetails(name: string, identifier: string): Promise<Partial<AddRequest>>;
}

const QUESTIONS: Record<FeatureKind, KindQuestions> = {
  setting: {
    summary: "What a client or a server declares",
    exampleName: "max retries",
    askDetails: async () => ({
      side: await ask(select("  Declared by", ["client", "server"])),
      type: await ask(select("  Type", TYPES)),
    }),
  },
  method: {
    summary: "A request of its own",
    exampleName: "search",
    askDetails: askMessage(USUAL_SENDERS.request),
  },
  notification: {
    summary: "A message that gets no answer",
    exampleName: "changed",
    askDetails: askMessage(USUAL_SENDERS.notification),
  },
  meta: {
    summary: "Data in _meta of a core message, or of a tool, resource or prompt",
    exampleName: "trace",
    askDetails: () => askCarrier("meta"),
  },
  member: {
    summary: "The same outside _meta, which other SDKs may not carry",
    exampleName: "cost",
    askDetails: async () => ({
      ...(await askCarrier("member")),
      type: await ask(select("  Type", TYPES)),
    }),
  },
  error: {
    summary: "An error code with data",
    exampleName: "quota exceeded",
    askDetails: async () => ({ code: await ask(text("  Code, outside -32768 to -32000")) }),
  },
};

const TYPES = ["string", "integer", "number", "boolean", "object", "string[]"];

/** Asks what the extension adds. Each answer is tried in memory, so `add` refuses it on the spot. */
export async function askAdditions(
  session: Session,
  answers: Choices,
): Promise<{ additions: AddRequest[]; addons: KnownAddon[] }> {
  const { addon: given } = templateNamed(answers.template);
  const works = ({ worksIn }: KnownAddon) => !worksIn || answers.revisions.some(worksIn);
  const offered = [
    ...FEATURE_KINDS,
    ...ADDON_NAMES.filter((name) => name !== given?.name && works(addonNamed(name))),
  ];
  const chosen = await ask<string[]>(selectSeveral("What does it add?", offered, summaryOf));
  const addons = chosen.filter(isAddonName).map(addonNamed);

  const additions: AddRequest[] = [];
  for (const kind of chosen.filter((name): name is FeatureKind => !isAddonName(name))) {
    for (;;) {
      const noun = FEATURE_NOUNS[kind];
      const { exampleName, askDetails } = QUESTIONS[kind];
      const isFirst = additions.at(-1)?.kind !== kind;
      const question = text(
        isFirst
          ? `Name of the ${noun} (such as ${exampleName})`
          : `Another ${noun}, or Enter to go on`,
      );
      const name = (await ask<string>(question)).trim();
      if (!name) break;
      const request = { kind, name, ...(await askDetails(name, identifierOf(answers))) };
      const tried = { ...answers, addons, additions: [...additions, request] };
      if (await tryChoices(session, tried)) additions.push(request);
    }
  }
  return { additions, addons };
}

function askMessage(usual: Peer): KindQuestions["askDetails"] {
  return async (name, identifier) => {
    const wire = await askWireName(name, identifier);
    const side = await ask<Peer>(select("  Sent by", [usual, otherPeer(usual)]));
    return side === usual ? wire : { ...wire, side };
  };
}

/** Someone who types `tides/get` may well mean just that on the wire. */
async function askWireName(name: string, identifier: string): Promise<Partial<AddRequest>> {
  if (!name.includes("/") || name.includes(identifier)) return {};
  if (!(await ask(confirm(`  Is ${printable(name)} its whole name on the wire?`, true)))) return {};
  return { wire: name, name: name.replace(/^notifications\//, "").replace(/^[^/]*\.[^/]*\//, "") };
}

async function askCarrier(kind: AttachmentKind): Promise<Partial<AddRequest>> {
  const target = await ask<string>(select("  On", listTargets(kind)));
  const parts = partsOf(target, placesFor(kind));
  return {
    on: [target],
    in: parts.length > 1 ? await ask(select("  In its", parts)) : parts[0],
    required: await ask(confirm("  Must it always be there?", false)),
  };
}

function summaryOf(name: string): string {
  return isAddonName(name)
    ? `Add-on: ${addonNamed(name).summary}`
    : QUESTIONS[name as FeatureKind].summary;
}
