import { isJsonObject } from "../../../base/json.js";
import type { Attachment } from "../../../extension/features.js";
import { MISSING_CAPABILITY } from "../../../mcp/error-codes.js";
import { describeKey, keyOf } from "../../attachments.js";
import { subjectsOf } from "../../features.js";
import { notObserved, type Observation } from "../../results.js";
import { describeAnswer, errorCodeOf, memberOf, resultOf } from "../../wire/exchange.js";
import { hindranceOf, isToolsOwnError, ownMetaKeysIn, ownNotificationsIn } from "../answers.js";
import type { Probe } from "../probes.js";
import { subjectsOfProbe } from "../probes.js";
import { type ProbeRound, type Recording, requestsOf } from "../recording.js";
import { findUnaskedType } from "../result-types.js";
import { isUnknownMethod } from "./methods.js";
import { type CheckFunction, failIf, skipped, skippedExtensionProbes } from "./observation.js";
import { gapsOf, holdersAmong, nothingCarried, sentAttachmentsOf } from "./sent-attachments.js";

/** What a client that has not declared the extension gets. */

function answersTo({ undeclared, driver }: Recording, probes: Probe[]) {
  return undeclared.flatMap(({ negotiation, answers }) =>
    [...answers]
      .filter(([probe]) => probes.includes(probe))
      .map(([probe, sent]) => {
        const shown = driver.revision.hasHandshake ? [negotiation, sent] : [sent];
        return { probe, sent, shown, about: subjectsOfProbe(probe) };
      }),
  );
}

function* refuses(recording: Recording, probes: Probe[]) {
  for (const { probe, sent, shown, about } of answersTo(recording, probes)) {
    const isRefused = errorCodeOf(sent) === MISSING_CAPABILITY;
    const declared = recording.declared?.answers.get(probe);
    if (!isRefused && probe.feature && declared && isUnknownMethod(recording, declared)) {
      yield notObserved(`The server does not serve \`${probe.method}\` to any client.`, about);
    } else {
      const problem = `Without the extension, \`${probe.method}\` got ${describeAnswer(sent)}, not \`${MISSING_CAPABILITY}\`.`;
      yield failIf(!isRefused && problem, shown, about);
    }
  }
  yield* skipped(
    recording,
    probes.map(({ method }) => method),
  );
}

export const refusesUndeclaredRequests: CheckFunction = (recording) =>
  refuses(
    recording,
    recording.probes.filter(({ feature }) => feature && !feature.servesUndeclared),
  );

export const refusesUndeclaredFirst: CheckFunction = function* (recording) {
  for (const { probe, sent } of recording.undeclaredInvalidParams) {
    // If valid parameters are not refused either, the order of the two tests is not at fault.
    const control = recording.undeclared[0]?.answers.get(probe);
    if (!control || errorCodeOf(control) !== MISSING_CAPABILITY) continue;
    const problem = `Without the extension and with invalid parameters, \`${probe.method}\` got ${describeAnswer(sent)}, not \`${MISSING_CAPABILITY}\`.`;
    const isRefused = errorCodeOf(sent) === MISSING_CAPABILITY;
    yield failIf(!isRefused && problem, [sent], subjectsOfProbe(probe));
  }
};

export const refusesUndeclaredToolCalls: CheckFunction = (recording) =>
  refuses(
    recording,
    recording.probes.filter(({ method }) => method === "tools/call"),
  );

export const namesMissingExtension: CheckFunction = function* ({ undeclared, invalid, plan }) {
  const refusals = [...undeclared, ...invalid]
    .flatMap(({ answers }) => [...answers.values()])
    .filter((sent) => errorCodeOf(sent) === MISSING_CAPABILITY);
  for (const sent of refusals) {
    const required = memberOf(sent.response, "error", "data", "requiredCapabilities");
    const isNamed = isJsonObject(memberOf(required, "extensions", plan.identifier));
    const problem = `The refusal of \`${sent.method}\` lacks an object under \`${plan.identifier}\` in \`data.requiredCapabilities.extensions\`.`;
    yield failIf(!isNamed && problem, [sent], [sent.method]);
  }
  if (refusals.length === 0) yield notObserved(`No request got \`${MISSING_CAPABILITY}\`.`);
};

export const servesUndeclaredClients: CheckFunction = function* (recording) {
  const core = recording.probes.filter(({ feature }) => !feature);
  for (const { probe, sent, shown, about } of answersTo(recording, core)) {
    const got = describeAnswer(sent);
    const declared = recording.declared?.answers.get(probe);
    const failsAnyway = isToolsOwnError(sent) || (declared && describeAnswer(declared) === got);
    if (!resultOf(sent) && failsAnyway) {
      const message = `\`${probe.method}\` got ${got}, which has nothing to do with the declaration.`;
      yield { ...failIf(message, [sent], about), outcome: hindranceOf(recording.plan, sent) };
    } else {
      const unasked = findUnaskedType(recording, sent);
      const problem = `Without the extension, \`${sent.method}\` got ${got}${unasked ? ` that ${unasked}` : ""}.`;
      yield failIf((!resultOf(sent) || unasked) && problem, shown, about);
    }
  }
  yield* skipped(
    recording,
    core.map(({ method }) => method),
  );
};

export const silentToUndeclared: CheckFunction = function* (recording) {
  const { plan, undeclared, probes } = recording;
  for (const attachment of sentAttachmentsOf(recording)) {
    if (!attachment.servesUndeclared) yield* withholds(recording, attachment);
  }
  const negotiations = undeclared.map(({ negotiation }) => ({
    sent: negotiation,
    shown: [negotiation],
  }));
  const answers = answersTo(recording, probes);
  for (const { sent, shown } of [...answers, ...negotiations]) {
    const [leak] = [
      ...ownNotificationsIn(plan, sent).map(({ method }) => `\`${method}\``),
      ...ownMetaKeysIn(plan, sent).map((key) => `\`${key}\` in \`_meta\``),
    ];
    if (leak) yield failIf(`A client without the extension got ${leak}.`, shown, [sent.method]);
  }
  for (const { sent, about } of answers) if (sent.response) yield failIf(undefined, [], about);
  yield* skippedExtensionProbes(recording);
};

/** It passes only where a client with the extension gets the value for the same method. */
function* withholds(recording: Recording, attachment: Attachment): Iterable<Observation> {
  const { plan, driver, declared, undeclared } = recording;
  const about = subjectsOf(attachment);
  const valuesIn = (round: ProbeRound | undefined) =>
    holdersAmong(recording, attachment, requestsOf(round)).filter(
      ({ value }) => value !== undefined,
    );
  for (const round of undeclared) {
    const handshake = driver.revision.hasHandshake ? round.negotiation : undefined;
    for (const { description, shown } of valuesIn(round)) {
      const problem = `A client without the extension got ${describeKey(keyOf(attachment, plan))} in ${description}.`;
      yield failIf(problem, [handshake, shown], about);
    }
  }
  const answered = requestsOf(undeclared[0]).flatMap(({ method, response }) =>
    response ? method : [],
  );
  const isShown = valuesIn(declared).some(({ shown }) => answered.includes(shown.method));
  if (isShown) yield { outcome: "passed", about };
  yield* gapsOf(recording, attachment, !isShown && nothingCarried(attachment));
}
