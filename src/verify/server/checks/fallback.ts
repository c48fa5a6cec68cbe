import { isJsonObject } from "../../../base/json.js";
import { servesUndeclared } from "../../../extension/declarations.js";
import { MISSING_CAPABILITY } from "../../../mcp/error-codes.js";
import { unseen } from "../../results.js";
import { describeAnswer, errorCodeOf, memberOf, resultOf } from "../../wire/exchange.js";
import type { Probe } from "../probes.js";
import { isToolsOwnError, ownMetaKeysIn, ownNotificationsIn } from "../stance.js";
import type { Survey } from "../survey.js";
import { isUnknownMethod } from "./methods.js";
import { type Check, judge, skipped, skippedWitnesses, subjectsOf } from "./observation.js";

/** What a client that has not declared the extension gets. */

function answersTo({ undeclared, driver }: Survey, probes: Probe[]) {
  return undeclared.flatMap(({ greeting, answers }) =>
    [...answers]
      .filter(([probe]) => probes.includes(probe))
      .map(([probe, sent]) => {
        const shown = driver.revision.hasHandshake ? [greeting, sent] : [sent];
        return { probe, sent, shown, about: subjectsOf(probe) };
      }),
  );
}

function* refuses(survey: Survey, probes: Probe[]) {
  for (const { probe, sent, shown, about } of answersTo(survey, probes)) {
    const isRefused = errorCodeOf(sent) === MISSING_CAPABILITY;
    const declared = survey.declared?.answers.get(probe);
    if (!isRefused && probe.definition && declared && isUnknownMethod(survey, declared)) {
      yield unseen(`The server does not serve \`${probe.method}\` to any client.`, about);
    } else {
      const problem = `Without the extension, \`${probe.method}\` got ${describeAnswer(sent)}, not \`${MISSING_CAPABILITY}\`.`;
      yield judge(!isRefused && problem, shown, about);
    }
  }
  yield* skipped(
    survey,
    probes.map(({ method }) => method),
  );
}

export const refusesUndeclaredRequests: Check = (survey) =>
  refuses(
    survey,
    survey.probes.filter(({ definition }) => definition && !servesUndeclared(definition)),
  );

export const refusesUndeclaredToolCalls: Check = (survey) =>
  refuses(
    survey,
    survey.probes.filter(({ method }) => method === "tools/call"),
  );

export const namesMissingExtension: Check = function* ({ undeclared, invalid, plan }) {
  const refusals = [...undeclared, ...invalid]
    .flatMap(({ answers }) => [...answers.values()])
    .filter((sent) => errorCodeOf(sent) === MISSING_CAPABILITY);
  for (const sent of refusals) {
    const required = memberOf(sent.response, "error", "data", "requiredCapabilities");
    const isNamed = isJsonObject(memberOf(required, "extensions", plan.identifier));
    const problem = `The refusal of \`${sent.method}\` lacks an object under \`${plan.identifier}\` in \`data.requiredCapabilities.extensions\`.`;
    yield judge(!isNamed && problem, [sent], [sent.method]);
  }
  if (refusals.length === 0) yield unseen(`No request got \`${MISSING_CAPABILITY}\`.`);
};

export const servesUndeclaredClients: Check = function* (survey) {
  const core = survey.probes.filter(({ definition }) => !definition);
  for (const { probe, sent, shown, about } of answersTo(survey, core)) {
    const got = describeAnswer(sent);
    const declared = survey.declared?.answers.get(probe);
    const failsAnyway = isToolsOwnError(sent) || (declared && describeAnswer(declared) === got);
    if (!resultOf(sent) && failsAnyway) {
      const message = `\`${probe.method}\` got ${got}, which has nothing to do with the declaration.`;
      yield { ...judge(message, [sent], about), outcome: "blocked" };
    } else {
      const problem = `Without the extension, \`${sent.method}\` got ${got}.`;
      yield judge(!resultOf(sent) && problem, shown, about);
    }
  }
  yield* skipped(
    survey,
    core.map(({ method }) => method),
  );
};

export const silentToUndeclared: Check = function* (survey) {
  const { plan, undeclared, probes } = survey;
  const greetings = undeclared.map(({ greeting }) => ({ sent: greeting, shown: [greeting] }));
  const answers = answersTo(survey, probes);
  for (const { sent, shown } of [...answers, ...greetings]) {
    const [leak] = [
      ...ownNotificationsIn(plan, sent).map(({ method }) => `\`${method}\``),
      ...ownMetaKeysIn(plan, sent).map((key) => `\`${key}\` in \`_meta\``),
    ];
    if (leak) yield judge(`A client without the extension got ${leak}.`, shown, [sent.method]);
  }
  for (const { sent, about } of answers) if (sent.response) yield judge(undefined, [], about);
  yield* skippedWitnesses(survey);
};
