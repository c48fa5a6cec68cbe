import { isJsonObject } from "../../../base/json.js";
import { settingsOf } from "../../../extension/schema.js";
import { ownMessageOf } from "../../features.js";
import { notObserved } from "../../results.js";
import { describeAnswer, resultOf } from "../../wire/exchange.js";
import { SESSION_HEADER } from "../../wire/headers.js";
import { ownNotificationsIn, summarizeAnswer, usesExtension } from "../answers.js";
import type { SentRequest } from "../driver.js";
import { subjectsOfProbe } from "../probes.js";
import { type ProbeRound, type Recording, requestsOf } from "../recording.js";
import {
  type CheckFunction,
  failIf,
  notComparable,
  skippedExtensionProbes,
} from "./observation.js";

const INVISIBLE = "No request shows whether the extension is active.";

/** The server's capabilities, as told to a client with the extension and to one without. */
function negotiationsOf({ declared, undeclared }: Recording) {
  return [declared, undeclared[0]].flatMap((round) =>
    round && resultOf(round.negotiation) ? round.negotiation : [],
  );
}

export function isAdvertised(recording: Recording): boolean {
  return negotiationsOf(recording).some(
    (negotiation) => recording.advertisedIn(negotiation) !== undefined,
  );
}

/** The first core request whose answer shows the extension to a client that has declared it. */
export function findCoreUse({ declared, plan }: Recording): SentRequest | undefined {
  return requestsOf(declared).find(
    (sent) => !ownMessageOf(plan, sent.method) && usesExtension(plan, sent),
  );
}

/** Whether a revision that has sessions is served over HTTP without them. */
export function lacksSessions(recording: Recording): boolean {
  const [negotiation] = negotiationsOf(recording);
  return (
    recording.driver.revision.http.hasSessions &&
    !!negotiation?.headers &&
    !negotiation.headers[SESSION_HEADER]
  );
}

export const advertises: CheckFunction = function* (recording) {
  const negotiation = recording.declared?.negotiation;
  if (negotiation && !resultOf(negotiation)) {
    const problem = `With the extension declared, \`${negotiation.method}\` got ${describeAnswer(negotiation)}.`;
    yield failIf(problem, [negotiation]);
  }
  const use = isAdvertised(recording) ? undefined : findCoreUse(recording);
  const cause = use
    ? ` Yet the server uses the extension for \`${use.method}\`. Declare it (some SDKs drop it from this result), or leave it off in this protocol version.`
    : "";
  for (const own of negotiationsOf(recording)) {
    const whom = own === negotiation ? "" : " for a client that has not declared it";
    const problem = `The result of \`${own.method}\` lacks \`${recording.plan.identifier}\` in \`capabilities.extensions\`${whom}.${cause}`;
    yield failIf(recording.advertisedIn(own) === undefined && problem, [own, use]);
  }
};

export const validSettings: CheckFunction = function* (recording) {
  const definitions = settingsOf(recording.plan.schema, "server");
  const about = definitions.map(({ name }) => name);
  const nodes = definitions.map(({ node }) => node);
  for (const negotiation of negotiationsOf(recording)) {
    const settings = recording.advertisedIn(negotiation);
    if (settings === undefined) continue;
    const problem = isJsonObject(settings)
      ? recording.values.problemOf(nodes, settings)
      : "they must be an object";
    yield failIf(problem && `The server's settings are invalid: ${problem}.`, [negotiation], about);
  }
  if (recording.declared && !isAdvertised(recording)) {
    // Not every spec demands it. Where one does, that requirement has failed already.
    const outcome = recording.wants("advertises") ? "not-observed" : "blocked";
    yield {
      outcome,
      message: `The server does not declare \`${recording.plan.identifier}\`.`,
      about,
    };
  }
};

export const openDiscovery: CheckFunction = function* ({ driver, undeclared }) {
  for (const { negotiation } of driver.revision.hasHandshake ? [] : undeclared) {
    const problem = `Without the extension, \`${negotiation.method}\` got ${describeAnswer(negotiation)}.`;
    yield failIf(!resultOf(negotiation) && problem, [negotiation]);
  }
};

export const noOfferWithoutSession: CheckFunction = function* (recording) {
  const [negotiation] = negotiationsOf(recording);
  if (!recording.driver.revision.http.hasSessions || !negotiation?.headers) return;
  const problem = "The server declares the extension, but gives no `Mcp-Session-Id`.";
  yield failIf(lacksSessions(recording) && isAdvertised(recording) && problem, [negotiation]);
};

export const invalidSettingsAsAbsent: CheckFunction = function* (recording) {
  yield* countAsAbsent(recording, recording.invalid);
  if (!recording.invalid.some(({ settings }) => isJsonObject(settings))) {
    yield notObserved("The schema allows any object as the client's settings.");
  }
};

export const unknownRevisionAsAbsent: CheckFunction = (recording) =>
  countAsAbsent(recording, recording.unknownRevision);

function* countAsAbsent(recording: Recording, rounds: ProbeRound[]) {
  const { plan, undeclared } = recording;
  const [baseline] = undeclared;
  if (!baseline) return;
  const isVisible = recording.probes.some((probe) => recording.showsExtension(probe));
  const isQuiet = [...baseline.answers.values()].every(
    (sent) => ownNotificationsIn(plan, sent).length === 0,
  );
  for (const { settings, negotiation, answers } of rounds) {
    // Settings that are no object break the core protocol, so the server may refuse the message.
    const mayRefuse = !isJsonObject(settings);
    const start = `With the settings \`${JSON.stringify(settings)}\``;
    if (!resultOf(negotiation) && resultOf(baseline.negotiation) && !mayRefuse) {
      const got = describeAnswer(negotiation);
      yield failIf(`${start}, \`${negotiation.method}\` got ${got}, not a result.`, [negotiation]);
    }
    for (const [probe, sent] of answers) {
      const [got, usual] = [sent, baseline.answers.get(probe)].map((each) =>
        summarizeAnswer(plan, each),
      );
      const [leak] = isQuiet ? ownNotificationsIn(plan, sent) : [];
      const exchanges = [recording.driver.revision.hasHandshake ? negotiation : undefined, sent];
      if (leak) yield failIf(`${start}, the server sent \`${leak.method}\`.`, exchanges);
      if (!got || !usual || (mayRefuse && !resultOf(sent))) continue;
      const problem = `${start}, \`${probe.method}\` got ${got}. Without a declaration it gets ${usual}.`;
      if (baseline.answers.get(probe)?.isUnrepeatable) {
        yield notComparable(sent, subjectsOfProbe(probe));
      } else if (got !== usual || recording.showsExtension(probe)) {
        yield failIf(got !== usual && problem, exchanges, subjectsOfProbe(probe));
      }
    }
  }
  if (!isVisible) yield notObserved(INVISIBLE);
  yield* skippedExtensionProbes(recording);
}

export const ignoresUnknownSettings: CheckFunction = function* (recording) {
  const { plan, declared, unknownSettings } = recording;
  if (!declared || !unknownSettings) return;
  const { negotiation, answers } = unknownSettings;
  const pairs = [
    [negotiation, declared.negotiation],
    ...[...answers].map(([probe, sent]) => [sent, declared.answers.get(probe)] as const),
  ] as const;
  for (const [sent, before] of pairs) {
    const [got, usual] = [summarizeAnswer(plan, sent), summarizeAnswer(plan, before)];
    if (!got || !usual) continue;
    if (before?.isUnrepeatable) {
      yield notComparable(before);
      continue;
    }
    const problem = `With an unknown setting, \`${sent.method}\` got ${got}. Without, it gets ${usual}.`;
    yield failIf(got !== usual && problem, [
      recording.driver.revision.hasHandshake ? negotiation : undefined,
      sent,
    ]);
  }
  yield* skippedExtensionProbes(recording);
};

export const noCarryOver: CheckFunction = function* (recording) {
  if (recording.driver.revision.hasHandshake) return;
  const { plan, afterDeclared, undeclared } = recording;
  for (const { probe, preceding, sent } of afterDeclared) {
    const got = summarizeAnswer(plan, sent);
    const before = undeclared.map(({ answers }) => summarizeAnswer(plan, answers.get(probe)));
    if (!got) continue;
    if (undeclared[0]?.answers.get(probe)?.isUnrepeatable) {
      yield notComparable(sent, subjectsOfProbe(probe));
      continue;
    }
    const problem = `After a request with the extension, \`${probe.method}\` without it got ${got}. Before, it got ${before[0]}.`;
    yield failIf(!before.includes(got) && problem, [preceding, sent], subjectsOfProbe(probe));
  }
  if (afterDeclared.length === 0) yield notObserved(INVISIBLE);
  yield* skippedExtensionProbes(recording);
};
