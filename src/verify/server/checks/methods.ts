import { INVALID_PARAMS, METHOD_NOT_FOUND, MISSING_CAPABILITY } from "../../../mcp/error-codes.js";
import { untestedServerRequests } from "../../own-messages.js";
import { notObserved } from "../../results.js";
import {
  describeAnswer,
  type Exchange,
  errorCodeOf,
  memberOf,
  resultOf,
} from "../../wire/exchange.js";
import { summarizeAnswer } from "../answers.js";
import { subjectsOfProbe } from "../probes.js";
import type { Recording } from "../recording.js";
import { type CheckFunction, failIf, skipped } from "./observation.js";

/** An error without the name of the method that it is about. */
function errorTextOf(exchange: Exchange): string | undefined {
  const error = exchange.response?.error;
  return error === undefined ? undefined : JSON.stringify(error).replaceAll(exchange.method, "");
}

/** Some SDKs give another code than -32601, so the answer to a made-up method is the measure. */
export function isUnknownMethod({ unknownMethod }: Recording, exchange: Exchange): boolean {
  if (errorCodeOf(exchange) === METHOD_NOT_FOUND) return true;
  if (!unknownMethod || errorCodeOf(exchange) !== errorCodeOf(unknownMethod)) return false;
  const text = errorTextOf(exchange);
  return text !== undefined && text === errorTextOf(unknownMethod);
}

/** The answers to the extension's own requests while it is active. */
export function ownAnswersOf({ declared }: Recording) {
  return [...(declared?.answers ?? [])].filter(([{ feature }]) => feature);
}

export function isServed(
  recording: Recording,
  exchange: Exchange | undefined,
): exchange is Exchange {
  if (!exchange?.response || isUnknownMethod(recording, exchange)) return false;
  // A refused handshake stands in for the answer, and a refusal may be for another capability.
  const required = memberOf(exchange.response, "error", "data", "requiredCapabilities");
  const isForOther =
    required !== undefined &&
    memberOf(required, "extensions", recording.plan.identifier) === undefined;
  const isRefused = errorCodeOf(exchange) === MISSING_CAPABILITY && !isForOther;
  return exchange.method !== "initialize" && !isRefused;
}

export const servesMethods: CheckFunction = function* (recording) {
  for (const [probe, sent] of ownAnswersOf(recording)) {
    const asUnknown = isUnknownMethod(recording, sent) ? ", as an unknown method does" : "";
    const problem = `With the extension declared, \`${sent.method}\` got ${describeAnswer(sent)}${asUnknown}.`;
    // Any other error may be right, as for an id that an example made up.
    yield failIf(!isServed(recording, sent) && problem, [sent], subjectsOfProbe(probe));
  }
  const own = recording.probes.filter(({ feature }) => feature).map(({ method }) => method);
  yield* skipped(recording, own);
  yield* untestedServerRequests(recording.plan);
};

export const refusesInvalidParams: CheckFunction = function* (recording) {
  for (const { probe, sent } of recording.invalidParams) {
    const about = subjectsOfProbe(probe);
    const valid = recording.declared?.answers.get(probe);
    if (!isServed(recording, valid)) {
      yield notObserved(`The server does not serve \`${probe.method}\`.`, about);
    } else if (errorCodeOf(sent) !== INVALID_PARAMS) {
      const problem = `With invalid parameters, \`${probe.method}\` got ${describeAnswer(sent)}, not \`${INVALID_PARAMS}\`.`;
      yield failIf(problem, [sent], about);
    } else if (errorTextOf(sent) === errorTextOf(valid)) {
      yield notObserved(
        `\`${probe.method}\` gives some invalid parameters the same error as valid ones.`,
        about,
      );
    } else {
      yield failIf(undefined, [], about);
    }
  }
};

export const ignoresUnknownFields: CheckFunction = function* (recording) {
  for (const { probe, sent, attachment } of recording.unknownFields) {
    const before = recording.declared?.answers.get(probe);
    const [got, usual] = [sent, before].map((each) => summarizeAnswer(recording.plan, each));
    const about = [...subjectsOfProbe(probe), ...(attachment ? [attachment.definition.name] : [])];
    if (!got || !usual || !isServed(recording, before)) continue;
    // A request's entry may rightly add one to the result, so only a refusal counts against it.
    const differs = attachment ? !resultOf(sent) : got !== usual;
    if (!resultOf(before) && (attachment || !differs)) {
      yield notObserved(`\`${probe.method}\` gets ${usual} even without an unknown field.`, about);
    } else {
      const problem = `With an unknown field, \`${probe.method}\` got ${got}. Without, it gets ${usual}.`;
      yield failIf(differs && problem, [sent], about);
    }
  }
};
