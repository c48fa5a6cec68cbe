import { addonNamed, isAddonName } from "../../addons/index.js";
import { InputError } from "../../base/errors.js";
import { ADDABLE_NOUNS, type AddableKind } from "../../commands/add/addable-kinds.js";
import type { AnyRequest } from "../../commands/add/addition.js";
import { listFieldOwners } from "../../commands/add/field-owner.js";
import { noteCode } from "../../commands/add/kinds/error.js";
import { tryRequest } from "../../commands/add/try-request.js";
import { listTargets, partsOf, placesFor } from "../../extension/core-places.js";
import type { Extension } from "../../extension/extension.js";
import type { AttachmentKind } from "../../extension/features.js";
import { USUAL_SENDERS } from "../../extension/schema.js";
import { otherPeer, PEERS, type Peer } from "../../mcp/peers.js";
import { printable } from "../../report/printable.js";
import { ask } from "../ask.js";
import { confirm, select, text } from "../question-kinds.js";
import type { Session } from "../session.js";
import { type Answers, Interview } from "./interview.js";
import { askDescription, askFields, askValue } from "./value-questions.js";

interface KindQuestions {
  summary: string;
  exampleName: string;
  /** What decides whether a name is free comes before the name. */
  askPlace?(interview: Interview): Promise<void>;
  askDetails(interview: Interview): Promise<void>;
}

const QUESTIONS: Record<AddableKind, KindQuestions> = {
  setting: {
    summary: "What a client or a server declares",
    exampleName: "max retries",
    askPlace: (interview) =>
      interview.settleFlag("side", () => ask(select("  Declared by", PEERS))),
    async askDetails(interview) {
      await askValue(interview, "string");
      await askRequired(interview);
    },
  },
  method: {
    summary: "A request of its own",
    exampleName: "search",
    async askDetails(interview) {
      const { field, result } = interview.request;
      await askMessage(interview, USUAL_SENDERS.request);
      if (field === undefined && result === undefined)
        await askFields(interview, "Result field", "result.");
    },
  },
  notification: {
    summary: "A message that gets no answer",
    exampleName: "changed",
    askDetails: (interview) => askMessage(interview, USUAL_SENDERS.notification),
  },
  meta: {
    summary: "Data in _meta of a core message, or of a tool, resource or prompt",
    exampleName: "trace",
    askPlace: (interview) => askCarrier(interview, "meta"),
    askDetails: askAttachedValue,
  },
  error: {
    summary: "An error code with data",
    exampleName: "quota exceeded",
    async askPlace(interview) {
      if (interview.request.code === undefined) interview.standIns = { code: 1, sharedCode: true };
    },
    async askDetails(interview) {
      interview.standIns = {};
      if (interview.request.code === undefined) await interview.settle(() => askCode(interview));
      await askValue(interview, "object");
    },
  },
  member: {
    summary: "Data beside _meta, which other SDKs may not carry",
    exampleName: "cost",
    askPlace: (interview) => askCarrier(interview, "member"),
    askDetails: askAttachedValue,
  },
  type: {
    summary: "A definition that several values share",
    exampleName: "shelf",
    askDetails: (interview) => askValue(interview, "object"),
  },
  field: {
    summary: "One more field of a feature or type",
    exampleName: "limit",
    askPlace: askOwner,
    async askDetails(interview) {
      await askValue(interview, "string");
      await askRequired(interview);
    },
  },
};

/** In the order of the menu. */
export function listKinds(): AddableKind[] {
  return Object.keys(QUESTIONS) as AddableKind[];
}

/** For a list of kinds and add-ons. */
export function summaryOf(name: string): string {
  return isAddonName(name)
    ? `Add-on: ${addonNamed(name).summary}`
    : QUESTIONS[name as AddableKind].summary;
}

/** Asks for what the flags left open. A flag that `add` refuses is thrown, as no answer can mend it. */
export async function askRequest(
  session: Session,
  extension: Extension,
  flags: Omit<AnyRequest, "name">,
): Promise<AnyRequest> {
  const { askPlace, askDetails } = QUESTIONS[flags.kind];
  // An example can only be judged once the type is known.
  const { example, ...others } = flags;
  const interview = new Interview(session, extension, others);
  await askPlace?.(interview);
  interview.try();
  await interview.settle(() => askName(interview));
  if (!addsPlaceOnly(interview)) {
    await askDetails(interview);
    await interview.settleFlag("description", () => askDescription("  What it is for"));
  }
  return { ...interview.request, example };
}

async function askName({ request, extension }: Interview): Promise<Answers> {
  const { kind, wire } = request;
  const question = `Name of the ${ADDABLE_NOUNS[kind]} (such as ${QUESTIONS[kind].exampleName})`;
  const name = (await ask<string>(text(question))).trim();
  if (kind === "field") {
    const isInResult = request.name.startsWith("result.") && !name.startsWith("result.");
    return { name: isInResult ? `result.${name}` : name };
  }
  // Someone who types `tides/get` may well mean just that on the wire.
  const mayBeWhole =
    (kind === "method" || kind === "notification") &&
    wire === undefined &&
    name.includes("/") &&
    !name.includes(extension.identifier);
  return mayBeWhole &&
    (await ask(confirm(`  Is ${printable(name)} its whole name on the wire?`, true)))
    ? { wire: name, name: name.replace(/^notifications\//, "").replace(/^[^/]*\.[^/]*\//, "") }
    : { name };
}

/** The name is that of an entry or member that the schema has, so its value is settled. */
function addsPlaceOnly(interview: Interview): boolean {
  const count = ({ validSchema }: Extension) => validSchema.attachments.length;
  return (
    interview.request.on !== undefined && count(interview.try()) === count(interview.extension)
  );
}

async function askMessage(interview: Interview, usual: Peer): Promise<void> {
  await interview.settleFlag("side", async () => {
    const side = await ask<Peer>(select("  Sent by", [usual, otherPeer(usual)]));
    return side === usual ? undefined : side;
  });
  const { field, type } = interview.request;
  if (field === undefined && type === undefined) await askFields(interview, "Parameter");
}

async function askCarrier(interview: Interview, kind: AttachmentKind): Promise<void> {
  const { name, on: given, in: part } = interview.request;
  const partsOn = (target: string) => partsOf(target, placesFor(kind));
  const askPart = async ([target = ""]: string[]): Promise<Answers["in"]> => {
    const parts = partsOn(target.split(",")[0] ?? "");
    return part ?? (parts.length > 1 ? await ask(select("  In its", parts)) : parts[0]);
  };
  if (given) return interview.keep({ in: await askPart(given) });
  const targets = listTargets(kind).filter((each) => !part || partsOn(each).includes(part));
  if (targets.length === 0) throw new InputError(`No ${part} takes a ${ADDABLE_NOUNS[kind]}.`);
  await interview.settle(
    async () => {
      const on = [await ask<string>(select("  On", targets))];
      return { on, in: await askPart(on) };
    },
    // Without the other flags, which would have every place refused if one of them is wrong.
    (place) => tryRequest(interview.extension, { kind, name, ...place }),
  );
}

async function askAttachedValue(interview: Interview): Promise<void> {
  await askValue(interview, "object");
  if (!interview.request.ignoreInvalid) await askRequired(interview);
}

function askRequired(interview: Interview): Promise<void> {
  return interview.settleFlag(
    "required",
    async () => (await ask<boolean>(confirm("  Must it always be there?", false))) || undefined,
  );
}

/** `add` takes a code that is in use or reserved only with a flag or a notice, so these ask back. */
async function askCode(interview: Interview): Promise<Answers> {
  for (;;) {
    const code = (await ask<string>(text("  Code, outside -32768 to -32000"))).trim();
    const shared = { code, sharedCode: true };
    if (interview.problemWith(shared)) return shared;
    const problem = interview.problemWith({ code });
    const objection = problem ?? noteCode(Number(code))[0];
    if (!objection) return { code };
    interview.say(objection);
    const question = problem ? "  Share the code?" : "  Use it anyway?";
    if (await ask(confirm(question, false))) return problem ? shared : { code };
  }
}

async function askOwner(interview: Interview): Promise<void> {
  const { name, to, side } = interview.request;
  const owners = listFieldOwners(interview.extension.validSchema, { to, side });
  if (owners.length === 0) {
    if (to !== undefined) return;
    throw new InputError(
      "The schema has no object that could take a field. Add a feature or type first.",
    );
  }
  const labels = owners.map(({ label }) => printable(label));
  const chosen =
    to !== undefined && owners.length === 1
      ? labels[0]
      : await ask<string>(select("  Add it to", labels));
  const owner = owners[labels.indexOf(chosen as string)];
  interview.keep({ to: to ?? owner?.to, name: owner?.isInResult ? `result.${name}` : name });
}
