import { type MetaPlace, placeOf } from "../../../extension/declarations.js";
import { INVALID_PARAMS } from "../../../mcp/error-codes.js";
import { asObject } from "../../../schema/example.js";
import { unseen } from "../../results.js";
import {
  describeAnswer,
  type Exchange,
  errorCodeOf,
  memberOf,
  resultOf,
} from "../../wire/exchange.js";
import { isToolsOwnError, ownMetaKeysIn } from "../stance.js";
import type { Survey } from "../survey.js";
import { type Check, judge, skipped } from "./observation.js";

function entriesOf({ plan }: Survey, place: MetaPlace) {
  return plan.schema.meta
    .filter((entry) => placeOf(entry) === place)
    .map((entry) => ({
      ...entry,
      key: entry.key ?? plan.identifier,
      about: [entry.name, ...entry.methods],
    }));
}

function isFinal(exchange: Exchange | undefined): exchange is Exchange {
  const result = resultOf(exchange);
  return result !== undefined && (result.resultType ?? "complete") === "complete";
}

export const validMeta: Check = function* (survey) {
  const carried = survey.driver.log.flatMap((sent) => [
    { sent, method: sent.method, body: resultOf(sent) },
    ...sent.notifications.map((notification) => ({
      sent: { ...sent, notifications: [notification] },
      method: notification.method,
      body: notification.message.params,
    })),
  ]);
  const entries = [...entriesOf(survey, "result"), ...entriesOf(survey, "message")];
  for (const { key, name, node, methods, about } of entries) {
    let isSeen = false;
    for (const { sent, method, body } of carried) {
      const value = memberOf(body, "_meta", key);
      if (value === undefined || !methods.includes(method)) continue;
      isSeen = true;
      const problem = survey.values.problemOf([node], value);
      const message = `\`${key}\` in \`_meta\` is no valid \`${name}\`: ${problem}.`;
      yield judge(problem && message, [sent], about);
    }
    if (isSeen) continue;
    const reasons = skipped(survey, methods, about);
    yield* reasons.length > 0 ? reasons : [unseen(`Nothing carried a \`${name}\`.`, about)];
  }
};

export const addsMeta: Check = function* (survey) {
  for (const { key, methods, about } of entriesOf(survey, "result")) {
    const results = survey.driver.log.filter(
      (sent) => sent.declaration.isValid && methods.includes(sent.method) && isFinal(sent),
    );
    for (const sent of results) {
      const problem = `With the extension declared, the result of \`${sent.method}\` lacks \`${key}\` in \`_meta\`.`;
      yield judge(memberOf(resultOf(sent), "_meta", key) === undefined && problem, [sent], about);
    }
    yield* skipped(survey, methods, about);
    for (const [{ method }, sent] of results.length > 0 ? [] : (survey.declared?.answers ?? [])) {
      if (!methods.includes(method)) continue;
      const message = `\`${method}\` got ${describeAnswer(sent)}, and no final result.`;
      yield { ...judge(message, [sent], about), outcome: "blocked" };
    }
  }
};

export const keepsOtherMeta: Check = function* (survey) {
  const { plan, declared, undeclared } = survey;
  for (const { methods, about } of entriesOf(survey, "result")) {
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
        ? judge(lost !== undefined && problem, [plain, sent], about)
        : unseen(`Without the extension, \`${probe.method}\` gives no \`_meta\` to keep.`, about);
    }
    yield* skipped(survey, methods, about);
  }
};

export const acceptsMissingMeta: Check = function* (survey) {
  for (const { name, methods, about } of entriesOf(survey, "request")) {
    for (const [{ method }, sent] of survey.declared?.answers ?? []) {
      if (!methods.includes(method) || isToolsOwnError(sent)) continue;
      const problem = `Without a \`${name}\`, \`${method}\` got ${describeAnswer(sent)}.`;
      yield judge(!resultOf(sent) && problem, [sent], about);
    }
    yield* skipped(survey, methods, about);
  }
};

export const refusesInvalidMeta: Check = function* (survey) {
  for (const { name, methods, about } of entriesOf(survey, "request")) {
    for (const { probe, sent, entry } of survey.invalidMeta) {
      if (entry?.name !== name) continue;
      const problem = `With an invalid \`${name}\`, \`${probe.method}\` got ${describeAnswer(sent)}, not \`${INVALID_PARAMS}\`.`;
      yield resultOf(survey.declared?.answers.get(probe))
        ? judge(errorCodeOf(sent) !== INVALID_PARAMS && problem, [sent], about)
        : unseen(`\`${probe.method}\` fails even without a \`${name}\`.`, about);
    }
    yield* skipped(survey, methods, about);
  }
};
