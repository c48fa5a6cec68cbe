import { INVALID_PARAMS, METHOD_NOT_FOUND, MISSING_CAPABILITY } from "../../../mcp/error-codes.js";
import { unseen } from "../../results.js";
import {
  describeAnswer,
  type Exchange,
  errorCodeOf,
  memberOf,
  resultOf,
} from "../../wire/exchange.js";
import { stanceOf } from "../stance.js";
import type { Survey } from "../survey.js";
import { type Check, judge, skipped, subjectsOf } from "./observation.js";

/** An error without the name of the method that it is about. */
function errorTextOf(exchange: Exchange): string | undefined {
  const error = exchange.response?.error;
  return error === undefined ? undefined : JSON.stringify(error).replaceAll(exchange.method, "");
}

/** Some SDKs give another code than -32601, so the answer to a made-up method is the measure. */
export function isUnknownMethod({ unknownMethod }: Survey, exchange: Exchange): boolean {
  if (errorCodeOf(exchange) === METHOD_NOT_FOUND) return true;
  if (!unknownMethod || errorCodeOf(exchange) !== errorCodeOf(unknownMethod)) return false;
  const text = errorTextOf(exchange);
  return text !== undefined && text === errorTextOf(unknownMethod);
}

/** The answers to the extension's own requests while it is active. */
export function ownAnswersOf({ declared }: Survey) {
  return [...(declared?.answers ?? [])].filter(([{ definition }]) => definition);
}

export function isServed(survey: Survey, exchange: Exchange | undefined): exchange is Exchange {
  if (!exchange?.response || isUnknownMethod(survey, exchange)) return false;
  // A refused handshake stands in for the answer, and a refusal may be for another capability.
  const required = memberOf(exchange.response, "error", "data", "requiredCapabilities");
  const isForOther =
    required !== undefined &&
    memberOf(required, "extensions", survey.plan.identifier) === undefined;
  const isRefused = errorCodeOf(exchange) === MISSING_CAPABILITY && !isForOther;
  return exchange.method !== "initialize" && !isRefused;
}

export const servesMethods: Check = function* (survey) {
  for (const [probe, sent] of ownAnswersOf(survey)) {
    const asUnknown = isUnknownMethod(survey, sent) ? ", as an unknown method does" : "";
    const problem = `With the extension declared, \`${sent.method}\` got ${describeAnswer(sent)}${asUnknown}.`;
    // Any other error may be right, as for an id that an example made up.
    yield judge(!isServed(survey, sent) && problem, [sent], subjectsOf(probe));
  }
  const own = survey.probes.filter(({ definition }) => definition).map(({ method }) => method);
  yield* skipped(survey, own);
};

export const refusesInvalidParams: Check = function* (survey) {
  for (const { probe, sent } of survey.invalidParams) {
    const about = subjectsOf(probe);
    const valid = survey.declared?.answers.get(probe);
    if (!isServed(survey, valid)) {
      yield unseen(`The server does not serve \`${probe.method}\`.`, about);
    } else if (errorCodeOf(sent) !== INVALID_PARAMS) {
      const problem = `With invalid parameters, \`${probe.method}\` got ${describeAnswer(sent)}, not \`${INVALID_PARAMS}\`.`;
      yield judge(problem, [sent], about);
    } else if (errorTextOf(sent) === errorTextOf(valid)) {
      yield unseen(
        `\`${probe.method}\` gives some invalid parameters the same error as valid ones.`,
        about,
      );
    } else {
      yield judge(undefined, [], about);
    }
  }
};

export const ignoresUnknownFields: Check = function* (survey) {
  for (const { probe, sent, entry } of survey.unknownFields) {
    const before = survey.declared?.answers.get(probe);
    const [got, usual] = [sent, before].map((own) => stanceOf(survey.plan, own));
    const about = [...subjectsOf(probe), ...(entry ? [entry.name] : [])];
    if (!got || !usual || !isServed(survey, before)) continue;
    // A request's entry may rightly add one to the result, so only a refusal counts against it.
    const differs = entry ? !resultOf(sent) : got !== usual;
    if (!resultOf(before) && (entry || !differs)) {
      yield unseen(`\`${probe.method}\` gets ${usual} even without an unknown field.`, about);
    } else {
      const problem = `With an unknown field, \`${probe.method}\` got ${got}. Without, it gets ${usual}.`;
      yield judge(differs && problem, [sent], about);
    }
  }
};
