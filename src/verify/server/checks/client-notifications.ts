import { subjectsOf } from "../../features.js";
import { findParams, obstacleTo, ownMessagesFor } from "../../own-messages.js";
import { notObserved, type Observation } from "../../results.js";
import { describeAnswer } from "../../wire/exchange.js";
import { ACCEPTED } from "../../wire/headers.js";
import type { NotificationTrial } from "../client-notifications.js";
import type { Recording } from "../recording.js";
import { type CheckFunction, failIf } from "./observation.js";

const FORMS: Record<NotificationTrial["form"], string> = {
  valid: "",
  invalid: " with invalid parameters",
  undeclared: " from a client without the extension",
};

export const acceptsNotifications: CheckFunction = (recording) => judge(recording, ["valid"]);

export const survivesInvalidNotifications: CheckFunction = (recording) =>
  judge(recording, ["invalid", "undeclared"]);

function* judge(
  { plan, values, notified }: Recording,
  forms: NotificationTrial["form"][],
): Iterable<Observation> {
  for (const feature of ownMessagesFor(plan, "notification", "client")) {
    const { definition } = feature;
    const { method } = definition;
    const about = subjectsOf(feature);
    const trials = notified.filter(
      (trial) => trial.feature.carrier.method === method && forms.includes(trial.form),
    );
    for (const trial of trials) {
      const problem = problemOf(trial);
      const message = problem && `After \`${method}\`${FORMS[trial.form]}, ${problem}.`;
      yield failIf(message, [trial.sent, trial.after], about);
    }
    const gap =
      trials.length > 0
        ? `Whether the server acts on \`${method}\` shows only in steps with \`notify\`.`
        : obstacleTo(plan, method, findParams(plan, values, definition));
    if (gap) yield notObserved(gap, about);
  }
}

/** Over HTTP, a server may refuse with an error status what it does not accept. */
function problemOf({ form, before, sent, after }: NotificationTrial): string | undefined {
  const { status, response } = sent;
  if (sent.isBroken) return `the server ${sent.noResponseReason}`;
  const isRefused = form !== "valid" && status !== undefined && status >= 400 && status < 500;
  if (status !== undefined && status !== ACCEPTED && !isRefused) {
    return `the server sent HTTP status ${status}, not ${ACCEPTED}`;
  }
  // On stdio, such an answer comes while the next request waits for its own.
  const hasStray = after.response !== undefined && after.response.id !== after.request.id;
  if ((response && !isRefused) || hasStray) return "the server sent an answer";
  if (status === ACCEPTED && sent.faults.length > 0) {
    return `the server sent a body with HTTP status ${ACCEPTED}`;
  }
  const [got, usual] = [after, before].map(describeAnswer);
  return got === usual ? undefined : `\`${after.method}\` got ${got}. Before, it got ${usual}`;
}
