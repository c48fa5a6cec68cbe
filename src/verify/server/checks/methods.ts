import { INVALID_PARAMS, METHOD_NOT_FOUND, MISSING_CAPABILITY } from "../../../mcp/error-codes.js";
import { ownMessageOf } from "../../features.js";
import { untestedServerRequests } from "../../own-messages.js";
import { notObserved } from "../../results.js";
import {
  describeAnswer,
  type Exchange,
  errorCodeOf,
  memberOf,
  resultOf,
} from "../../wire/exchange.js";
import { hindranceOf, isCrash, summarizeAnswer } from "../answers.js";
import { answersIn } from "../controls.js";
import { type Probe, subjectsOfProbe } from "../probes.js";
import type { Recording } from "../recording.js";
import { type CheckFunction, failIf, notComparable, skipped } from "./observation.js";

/** An error without the name of the method that it is about. */
function errorTextOf(exchange: Exchange | undefined): string | undefined {
  if (exchange?.response?.error === undefined) return undefined;
  return JSON.stringify(exchange.response.error).replaceAll(exchange.method, "");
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

export function isServed<Sent extends Exchange>(
  recording: Recording,
  exchange: Sent | undefined,
): exchange is Sent {
  if (!exchange?.response || isUnknownMethod(recording, exchange)) return false;
  // A refused handshake stands in for the answer, and a refusal may be for another capability.
  const required = memberOf(exchange.response, "error", "data", "requiredCapabilities");
  const isForOther =
    required !== undefined &&
    memberOf(required, "extensions", recording.plan.identifier) === undefined;
  const isRefused = errorCodeOf(exchange) === MISSING_CAPABILITY && !isForOther;
  return exchange.method !== "initialize" && !isRefused;
}

/** The answers under each valid declaration, with the words that start a sentence about one. */
function activeAnswersOf({ declared, optionalSettings }: Recording) {
  const further = `With the settings \`${JSON.stringify(optionalSettings?.settings)}\``;
  return [
    ...answersIn(declared).map((each) => ({ ...each, start: "With the extension declared" })),
    ...answersIn(optionalSettings).map((each) => ({ ...each, start: further })),
  ];
}

/** Whether the parameters are an example's, which may name something that the server lacks. */
function hasMadeUpParams({ plan }: Recording, { method, params }: Probe): boolean {
  return Object.keys(params).length > 0 && !plan.checks?.methods?.[method]?.params;
}

/** An error for invalid parameters that valid ones do not get shows that the server reads them. */
function readsParams({ declared, invalidParams }: Recording): boolean {
  return invalidParams.some(
    ({ probe, sent }) => errorTextOf(sent) !== errorTextOf(declared?.answers.get(probe)),
  );
}

export const servesMethods: CheckFunction = function* (recording) {
  const { plan, driver } = recording;
  const hasOnlyErrors = !driver.log.some(
    (sent) => (resultOf(sent) || sent.isAcknowledged) && ownMessageOf(plan, sent.method),
  );
  for (const { probe, sent, start } of activeAnswersOf(recording)) {
    if (!probe.feature) continue;
    const asUnknown = isUnknownMethod(recording, sent) ? ", as an unknown method does" : "";
    const problem = `${start}, \`${sent.method}\` got ${describeAnswer(sent)}${asUnknown}.`;
    const about = subjectsOfProbe(probe);
    const mayLackTarget = hasMadeUpParams(recording, probe) && readsParams(recording);
    const isUnexplained = !mayLackTarget && hindranceOf(plan, sent) === "prevented";
    if (!isServed(recording, sent)) {
      yield failIf(problem, [sent], about);
    } else if (isCrash(plan, sent)) {
      yield { ...failIf(problem, [sent], about), outcome: "prevented" };
    } else if (hasOnlyErrors && isUnexplained) {
      const message = `${problem} None of the extension's requests got a result.`;
      yield { ...failIf(message, [sent], about), outcome: "prevented" };
    } else {
      // Any other error may be right, as for a method that has state.
      yield failIf(undefined, [], about);
    }
  }
  const own = recording.probes.filter(({ feature }) => feature).map(({ method }) => method);
  yield* skipped(recording, own);
  yield* untestedServerRequests(recording.plan);
};

/** The core requests that get an internal error while the extension is declared. */
export function crashesOf(recording: Recording) {
  return activeAnswersOf(recording).filter(
    ({ probe, sent }) => !probe.feature && isCrash(recording.plan, sent),
  );
}

/** An extension may refuse a core request, so only an internal error counts against the server. */
export const survivesDeclaration: CheckFunction = function* (recording) {
  for (const { probe, sent } of answersIn(recording.declared)) {
    if (!probe.feature && resultOf(sent)) yield failIf(undefined, [], [probe.method]);
  }
  for (const { probe, sent, start } of crashesOf(recording)) {
    const control = recording.undeclared[0]?.answers.get(probe);
    const got = `${start}, \`${sent.method}\` got ${describeAnswer(sent)}.`;
    yield resultOf(control) && !control?.isUnrepeatable
      ? failIf(`${got} Without, it gets a result.`, [control, sent], [probe.method])
      : { ...failIf(got, [sent], [probe.method]), outcome: "prevented" };
  }
  for (const { probe, sent, preceding } of recording.failingCalls) {
    const message = `With the extension declared, \`${probe.method}\` got a result with \`isError\`. Without, the same call succeeds.`;
    yield { ...failIf(message, [preceding, sent], [probe.method]), outcome: "prevented" };
  }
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
    if (before.isUnrepeatable) {
      yield notComparable(before, about);
    } else if (!resultOf(before) && (attachment || !differs)) {
      yield notObserved(`\`${probe.method}\` gets ${usual} even without an unknown field.`, about);
    } else {
      const problem = `With an unknown field, \`${probe.method}\` got ${got}. Without, it gets ${usual}.`;
      yield failIf(differs && problem, [sent], about);
    }
  }
};
