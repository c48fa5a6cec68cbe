import type { Attachment, AttachmentKind } from "../../../extension/features.js";
import { asObject } from "../../../schema/example.js";
import { describeInvalid, describeMissing, holdersIn, keyOf } from "../../attachments.js";
import { subjectsOf } from "../../features.js";
import { notObserved, type Observation } from "../../results.js";
import { describeAnswer, type Exchange, memberOf, resultOf } from "../../wire/exchange.js";
import { hindranceOf, messagesIn } from "../answers.js";
import type { Recording } from "../recording.js";
import { isAdvertised } from "./negotiation.js";
import { type CheckFunction, failIf, skipped } from "./observation.js";

/** The entries and members that a server sends, in whichever answer they came. */

export function sentAttachmentsOf({ plan }: Recording): Attachment[] {
  return plan.schema.attachments.filter(({ sender }) => sender === "server");
}

/** Each holder, with the exchange that shows it. */
export function holdersAmong({ plan }: Recording, attachment: Attachment, exchanges: Exchange[]) {
  return exchanges.flatMap(messagesIn).flatMap(({ message, shown }) => {
    return holdersIn(attachment, message, plan).map((holder) => ({ ...holder, message, shown }));
  });
}

/** Those that must have a required value: an interim result has none yet. */
function finalHoldersAmong(recording: Recording, attachment: Attachment, exchanges: Exchange[]) {
  return holdersAmong(recording, attachment, exchanges).filter(
    ({ message }) => (memberOf(message.body, "resultType") ?? "complete") === "complete",
  );
}

/** What was not looked at. `ifUnseen` is said only if nothing else explains it. */
export function gapsOf(
  recording: Recording,
  attachment: Attachment,
  ifUnseen?: string | false,
): Observation[] {
  const about = subjectsOf(attachment);
  const { methods } = attachment.carrier;
  const left = methods.flatMap((method) => recording.declared?.browsed.get(method)?.gaps ?? []);
  const reasons = skipped(recording, methods, about);
  const unseen = ifUnseen && reasons.length === 0 ? [ifUnseen] : [];
  return [...reasons, ...[...unseen, ...left].map((gap) => notObserved(gap, about))];
}

export function nothingCarried({ definition: { name }, carrier, isImplicit }: Attachment): string {
  const hasRole = !isImplicit && carrier.methods.includes("tools/call");
  const advice = hasRole ? ` Name a tool that returns one, with \`--tool ${name}=NAME\`.` : "";
  return `Nothing carried a \`${name}\`.${advice}`;
}

export const validValues = (kind: AttachmentKind): CheckFunction =>
  function* (recording) {
    const { plan, values, driver } = recording;
    for (const attachment of sentAttachmentsOf(recording).filter((each) => each.kind === kind)) {
      const about = subjectsOf(attachment);
      const seen = holdersAmong(recording, attachment, driver.log).filter(
        ({ value }) => value !== undefined,
      );
      for (const holder of seen) {
        yield failIf(describeInvalid(attachment, holder, plan, values), [holder.shown], about);
      }
      yield* gapsOf(recording, attachment, seen.length === 0 && nothingCarried(attachment));
    }
  };

function* isAlwaysThere(recording: Recording, attachment: Attachment): Iterable<Observation> {
  const { plan, driver, declared } = recording;
  const about = subjectsOf(attachment);
  const { methods, place } = attachment.carrier;
  const active = driver.log.filter(({ declaration }) => declaration.isValid);
  const holders = finalHoldersAmong(recording, attachment, active);
  for (const holder of holders) {
    yield failIf(describeMissing(attachment, holder, plan), [holder.shown], about);
  }
  const isUnseen = holders.length === 0;
  for (const [{ method }, sent] of isUnseen ? (declared?.answers ?? []) : []) {
    // A list may be empty.
    if (!methods.includes(method) || (place === "object" && resultOf(sent))) continue;
    const message = `\`${method}\` got ${describeAnswer(sent)}, and no final result.`;
    yield { ...failIf(message, [sent], about), outcome: hindranceOf(plan, sent) };
  }
  const unseen = `The server sent nothing that a \`${attachment.definition.name}\` belongs on.`;
  yield* gapsOf(recording, attachment, isUnseen && unseen);
}

export const addsMeta: CheckFunction = (recording) =>
  sentAttachmentsOf(recording)
    .filter(({ kind, carrier }) => kind === "meta" && carrier.place === "result")
    .flatMap((attachment) => [...isAlwaysThere(recording, attachment)]);

export const sendsRequired: CheckFunction = (recording) =>
  sentAttachmentsOf(recording)
    .filter(({ isRequired }) => isRequired)
    .flatMap((attachment) =>
      isAdvertised(recording) ? [...isAlwaysThere(recording, attachment)] : notDeclared(attachment),
    );

/** A value is required only between peers that have both declared the extension. */
export function notDeclared(attachment: Attachment): Observation {
  return notObserved("The server does not declare the extension.", subjectsOf(attachment));
}

export const keepsOtherMeta: CheckFunction = function* (recording) {
  const { plan, driver, declared, undeclared } = recording;
  // An SDK adds these after the extension's handler has run, so that they survive any fault.
  const stamped = Object.values<string>({ ...driver.revision.envelope });
  const own = [plan.identifier, ...plan.schema.attachments.map((each) => keyOf(each, plan).name)];
  for (const attachment of sentAttachmentsOf(recording)) {
    if (attachment.kind !== "meta" || attachment.carrier.place === "message") continue;
    const about = subjectsOf(attachment);
    for (const [probe, sent] of declared?.answers ?? []) {
      const [active = [], plain = []] = [declared, undeclared[0]].map((round) => {
        const answer = round?.answers.get(probe);
        const all = probe.causes ? undefined : round?.browsed.get(probe.method)?.requests;
        return finalHoldersAmong(recording, attachment, all ?? (answer ? [answer] : []));
      });
      const byPlace = new Map(plain.map((holder) => [placeOf(holder), holder]));
      let isCompared = false;
      for (const holder of active) {
        const control = byPlace.get(placeOf(holder));
        const others = Object.keys(asObject(control?.content._meta)).filter(
          (key) => !own.includes(key),
        );
        const lost = others.find((key) => memberOf(holder.content, "_meta", key) === undefined);
        if (lost === undefined && others.every((key) => stamped.includes(key))) continue;
        isCompared = true;
        const problem = `With the extension declared, ${holder.description} loses \`${lost}\` from \`_meta\`.`;
        yield failIf(lost !== undefined && problem, [control?.shown, holder.shown], about);
      }
      if (active.length === 0 || isCompared) continue;
      const lack = attachment.carrier.objects ? "no object has a" : `\`${sent.method}\` gives no`;
      yield notObserved(`Without the extension, ${lack} \`_meta\` to keep.`, about);
    }
    yield* gapsOf(recording, attachment);
  }
};

/** The same for one holder under two declarations. */
function placeOf({ description, shown }: { description: string; shown: Exchange }): string {
  const { name, uri } = asObject(shown.request.params);
  return JSON.stringify([description, name, uri]);
}
