import { isJsonObject, type JsonObject } from "../../../base/json.js";
import { coreMessageShape, coreResultShape } from "../../../extension/core-shapes.js";
import { errorsMatching } from "../../../extension/declarations.js";
import type { ErrorFeature } from "../../../extension/features.js";
import type { Definition } from "../../../extension/schema.js";
import { MISSING_CAPABILITY, rangeOf } from "../../../mcp/error-codes.js";
import { NEWEST_REVISION } from "../../../mcp/revisions/index.js";
import { hasError, resultMembersOf, retires } from "../../../mcp/revisions/revision.js";
import { propertyAt } from "../../../schema/structure.js";
import { subjectsOf } from "../../features.js";
import { OutputSchemas } from "../../output-schema.js";
import { findWrongSender, ownMessagesFor } from "../../own-messages.js";
import { notObserved, type Observation } from "../../results.js";
import { extendsCacheableResult } from "../../values.js";
import { type Exchange, memberOf, resultOf } from "../../wire/exchange.js";
import { subjectsOfProbe } from "../probes.js";
import type { Recording } from "../recording.js";
import { findUnaskedType } from "../result-types.js";
import { type CheckFunction, failIf } from "./observation.js";

/** These judge whatever came back during the run, also in answer to steps. */

export const validResults: CheckFunction = function* (recording) {
  const requests = ownMessagesFor(recording.plan, "method", "client");
  const outputSchemas = new OutputSchemas(recording.driver.log, recording.values);
  const answered = new Set<string>();
  for (const sent of recording.driver.log) {
    const { method } = sent;
    const result = resultOf(sent);
    if (!result || sent.isAuxiliary) continue;
    answered.add(method);
    const feature = requests.find(({ carrier }) => carrier.method === method);
    const problem =
      findUnaskedType(recording, sent) ??
      resultProblem(recording, method, result, feature?.definition) ??
      outputSchemas.problemOf(sent);
    const message = problem && `The result of \`${method}\` ${problem}.`;
    // A valid core result must not stand in for the extension's own.
    if (problem || feature || requests.length === 0) {
      yield failIf(message, [sent], subjectsOfProbe({ method, feature }));
    }
    const gap = outputSchemas.gapOf(sent);
    if (gap) yield notObserved(gap, [method]);
  }
  for (const feature of requests) {
    const { method } = feature.carrier;
    if (!answered.has(method))
      yield notObserved(`\`${method}\` gave no result.`, subjectsOf(feature));
  }
};

function resultProblem(
  recording: Recording,
  method: string,
  result: JsonObject,
  own: { result?: Definition } | undefined,
): string | undefined {
  const { plan, driver, values } = recording;
  const { resultType, _meta, ...bare } = result;
  const { revision } = driver;
  const { date, resultTypes } = revision;
  if (resultTypes && typeof resultType !== "string") return `lacks the \`resultType\` of ${date}`;
  if (_meta !== undefined && !isJsonObject(_meta)) return "has a `_meta` that is not an object";
  const isUsual = !resultTypes || resultType === "complete";
  const ownShape = isUsual ? own?.result : plan.schema.resultTypes.get(String(resultType));
  const coreShape = own && isUsual ? undefined : coreResultShape(revision, method, result);
  if (!isUsual && !ownShape && !coreShape)
    return `has the unknown \`resultType\` \`${resultType}\``;
  // A schema is written for one revision: it may require the members of later ones, or not allow for them.
  const forms = [
    bare,
    ...(resultTypes ? [] : [{ ...resultMembersOf(NEWEST_REVISION), ...result }]),
  ];
  const shape = ownShape ?? coreShape;
  const problem =
    shape &&
    (values.problemOf([shape.node], result, ...(ownShape ? forms : [])) ??
      cachingProblem(recording, shape, result));
  return problem && `is no valid \`${shape?.name}\`${ownShape ? "" : ` of ${date}`}: ${problem}`;
}

function cachingProblem(
  { driver: { revision }, values }: Recording,
  { node }: Definition,
  result: JsonObject,
): string | undefined {
  const { caching } = revision;
  if (!caching || !extendsCacheableResult([node], revision)) return undefined;
  const model = coreResultShape(revision, revision.capabilitiesMethod, {});
  const wrong = Object.keys(caching.members).find((name) => {
    const value = result[name];
    return (
      value === undefined ||
      !values.examples.fits(propertyAt(model ? [model.node] : [], name), value)
    );
  });
  return wrong && `as a \`${caching.base}\`, it needs a valid \`${wrong}\``;
}

export const validNotifications: CheckFunction = function* ({ plan, driver, values }) {
  const own = ownMessagesFor(plan, "notification", "server");
  const seen = new Set<string>();
  for (const sent of driver.log) {
    for (const notification of sent.notifications) {
      const { method, message } = notification;
      const shown = { ...sent, notifications: [notification] };
      const wrongSender = findWrongSender(plan, method, "server");
      if (wrongSender) yield failIf(wrongSender, [shown], [method]);
      const feature = own.find(({ carrier }) => carrier.method === method);
      const shape = feature?.definition ?? coreMessageShape(driver.revision, method);
      if (!shape) continue;
      seen.add(method);
      const problem = values.messageProblemOf(shape, message);
      if (!problem && !feature) continue;
      const about = [method, shape.name];
      yield failIf(
        problem && `\`${method}\` is no valid \`${shape.name}\`: ${problem}.`,
        [shown],
        about,
      );
    }
  }
  for (const feature of own) {
    const { method } = feature.carrier;
    if (!seen.has(method)) yield notObserved(`Nothing caused \`${method}\`.`, subjectsOf(feature));
  }
};

export const notifiesBeforeResult: CheckFunction = function* (recording) {
  const { plan, driver } = recording;
  for (const feature of ownMessagesFor(plan, "notification", "server")) {
    const { method } = feature.carrier;
    const about = subjectsOf(feature);
    const arrivals = driver.log.flatMap((sent) =>
      sent.notifications
        .filter((each) => each.method === method)
        .map((each) => ({ ...each, sent })),
    );
    for (const { arrival, sent } of arrivals) {
      yield failIf(
        arrival !== "before the result" && `\`${method}\` came ${arrival}.`,
        [sent],
        about,
      );
    }
    if (arrivals.length === 0) yield { ...explainSilence(recording, method), about };
  }
};

/** A notification that is sent on no request's stream may reach nobody, and so leave no trace. */
function explainSilence({ probes, declared, skipped }: Recording, method: string): Observation {
  const probe = probes.find(({ causes }) => causes === method);
  const sent = probe && declared?.answers.get(probe);
  const result = resultOf(sent);
  if (result && !result.isError) {
    return failIf(`The tool that is to cause \`${method}\` ran, but it did not come.`, [sent]);
  }
  const advice = `Name a tool that does, with \`--tool ${method}=NAME\`.`;
  return (probe && skipped.get(probe)) ?? notObserved(`Nothing caused \`${method}\`. ${advice}`);
}

export const validErrors: CheckFunction = function* (recording) {
  const { errors } = recording.plan.schema;
  const seen = new Set<ErrorFeature>();
  for (const sent of recording.driver.log) {
    const error = sent.response?.error;
    if (!isJsonObject(error) || sent.isAuxiliary || sent.testsHttp) continue;
    const own = errorsMatching(errors, error.code, error.message);
    for (const feature of own) seen.add(feature);
    const problems = own.map(({ definition }) =>
      recording.values.problemOf([definition.node], error.data ?? {}),
    );
    const ownProblem =
      own[0] &&
      problems.every(Boolean) &&
      `has no valid \`${own[0].definition.name}\` as data: ${problems[0]}`;
    const problem = ownProblem || coreErrorProblem(recording, sent, error, own.length > 0);
    const about = [sent.method, ...own.flatMap(subjectsOf)];
    yield failIf(problem && `The error for \`${sent.method}\` ${problem}.`, [sent], about);
  }
  for (const feature of errors.filter((each) => !seen.has(each))) {
    yield notObserved(`Nothing caused \`${feature.definition.name}\`.`, subjectsOf(feature));
  }
};

function coreErrorProblem(
  { driver: { revision } }: Recording,
  { status }: Exchange,
  { code, message, data }: JsonObject,
  isOwn: boolean,
): string | undefined {
  if (typeof code !== "number" || !Number.isInteger(code)) return "has no integer as its `code`";
  if (typeof message !== "string") return "has no string as its `message`";
  if (!revision.reservesErrorCodes || isOwn) return undefined;
  if (retires(revision, code) || (rangeOf(code) === "mcp" && !hasError(revision, code))) {
    return `has the code \`${code}\`, which ${revision.date} does not allow`;
  }
  if (code !== MISSING_CAPABILITY) return undefined;
  if (!isJsonObject(memberOf(data, "requiredCapabilities"))) {
    return `is \`${code}\` without \`data.requiredCapabilities\``;
  }
  const expected = revision.http.errorStatuses[code] ?? 200;
  if (status === undefined || status === expected) return undefined;
  return `is \`${code}\` with HTTP status ${status}, not ${expected}`;
}
