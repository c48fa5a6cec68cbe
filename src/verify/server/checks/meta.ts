import type { CorePlace } from "../../../extension/core-places.js";
import { INVALID_PARAMS } from "../../../mcp/error-codes.js";
import { asObject } from "../../../schema/example.js";
import { keyOf, subjectsOf, valueIn } from "../../features.js";
import { notObserved } from "../../results.js";
import {
  describeAnswer,
  type Exchange,
  errorCodeOf,
  memberOf,
  resultOf,
} from "../../wire/exchange.js";
import { isToolsOwnError, ownMetaKeysIn } from "../answers.js";
import type { Recording } from "../recording.js";
import { type CheckFunction, failIf, skipped } from "./observation.js";

function entriesOf({ plan }: Recording, place: CorePlace) {
  return plan.schema.meta
    .filter(({ carrier }) => carrier.place === place)
    .map((entry) => [entry, entry.carrier.methods, subjectsOf(entry)] as const);
}

function isFinal(exchange: Exchange | undefined): exchange is Exchange {
  const result = resultOf(exchange);
  return result !== undefined && (result.resultType ?? "complete") === "complete";
}

export const validMeta: CheckFunction = function* (recording) {
  const carried = recording.driver.log.flatMap((sent) => [
    { sent, method: sent.method, body: resultOf(sent) },
    ...sent.notifications.map((notification) => ({
      sent: { ...sent, notifications: [notification] },
      method: notification.method,
      body: notification.message.params,
    })),
  ]);
  const { plan, values } = recording;
  for (const entry of plan.schema.meta.filter(({ sender }) => sender === "server")) {
    const { name, node } = entry.definition;
    const about = subjectsOf(entry);
    let isSeen = false;
    for (const { sent, method, body } of carried) {
      const value = valueIn(entry, { sender: "server", method, body }, plan);
      if (value === undefined) continue;
      isSeen = true;
      const problem = values.problemOf([node], value);
      const message = `\`${keyOf(entry, plan)}\` in \`_meta\` is no valid \`${name}\`: ${problem}.`;
      yield failIf(problem && message, [sent], about);
    }
    if (isSeen) continue;
    const reasons = skipped(recording, entry.carrier.methods, about);
    yield* reasons.length > 0 ? reasons : [notObserved(`Nothing carried a \`${name}\`.`, about)];
  }
};

export const addsMeta: CheckFunction = function* (recording) {
  for (const [entry, methods, about] of entriesOf(recording, "result")) {
    const key = keyOf(entry, recording.plan);
    const results = recording.driver.log.filter(
      (sent) => sent.declaration.isValid && methods.includes(sent.method) && isFinal(sent),
    );
    for (const sent of results) {
      const problem = `With the extension declared, the result of \`${sent.method}\` lacks \`${key}\` in \`_meta\`.`;
      yield failIf(memberOf(resultOf(sent), "_meta", key) === undefined && problem, [sent], about);
    }
    yield* skipped(recording, methods, about);
    for (const [{ method }, sent] of results.length > 0
      ? []
      : (recording.declared?.answers ?? [])) {
      if (!methods.includes(method)) continue;
      const message = `\`${method}\` got ${describeAnswer(sent)}, and no final result.`;
      yield { ...failIf(message, [sent], about), outcome: "blocked" };
    }
  }
};

export const keepsOtherMeta: CheckFunction = function* (recording) {
  const { plan, declared, undeclared } = recording;
  for (const [, methods, about] of entriesOf(recording, "result")) {
    for (const [probe, sent] of declared?.answers ?? []) {
      if (!methods.includes(probe.method) || !isFinal(sent)) continue;
      const plain = undeclared[0]?.answers.get(probe);
      const others = isFinal(plain)
        ? Object.keys(asObject(resultOf(plain)?._meta)).filter(
            (key) => !ownMetaKeysIn(plan, plain).includes(key),
          )
        : [];
      const lost = others.find((key) => memberOf(resultOf(sent), "_meta", key) === undefined);
      const problem = `With the extension declared, the result of \`${probe.method}\` loses \`${lost}\` from \`_meta\`.`;
      yield others.length > 0
        ? failIf(lost !== undefined && problem, [plain, sent], about)
        : notObserved(
            `Without the extension, \`${probe.method}\` gives no \`_meta\` to keep.`,
            about,
          );
    }
    yield* skipped(recording, methods, about);
  }
};

export const acceptsMissingMeta: CheckFunction = function* (recording) {
  for (const [entry, methods, about] of entriesOf(recording, "request")) {
    const { name } = entry.definition;
    for (const [{ method }, sent] of recording.declared?.answers ?? []) {
      if (!methods.includes(method) || isToolsOwnError(sent)) continue;
      const problem = `Without a \`${name}\`, \`${method}\` got ${describeAnswer(sent)}.`;
      yield failIf(!resultOf(sent) && problem, [sent], about);
    }
    yield* skipped(recording, methods, about);
  }
};

export const refusesInvalidMeta: CheckFunction = function* (recording) {
  for (const [entry, methods, about] of entriesOf(recording, "request")) {
    const { name } = entry.definition;
    for (const { probe, sent } of recording.invalidMeta.filter((each) => each.entry === entry)) {
      const problem = `With an invalid \`${name}\`, \`${probe.method}\` got ${describeAnswer(sent)}, not \`${INVALID_PARAMS}\`.`;
      yield resultOf(recording.declared?.answers.get(probe))
        ? failIf(errorCodeOf(sent) !== INVALID_PARAMS && problem, [sent], about)
        : notObserved(`\`${probe.method}\` fails even without a \`${name}\`.`, about);
    }
    yield* skipped(recording, methods, about);
  }
};
