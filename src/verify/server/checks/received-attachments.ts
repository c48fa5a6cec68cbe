import type { Attachment, AttachmentKind } from "../../../extension/features.js";
import { INVALID_PARAMS } from "../../../mcp/error-codes.js";
import { subjectsOf } from "../../features.js";
import { notObserved, type Observation } from "../../results.js";
import { describeAnswer, type Exchange, errorCodeOf, resultOf } from "../../wire/exchange.js";
import { isToolsOwnError } from "../answers.js";
import type { AttachmentTrial } from "../attachment-trials.js";
import type { Recording } from "../recording.js";
import { isAdvertised } from "./negotiation.js";
import { type CheckFunction, failIf, skipped } from "./observation.js";
import { notDeclared } from "./sent-attachments.js";

/** What a server does about the entries and members of a request. */

function* judgeTrials(
  recording: Recording,
  concerns: (attachment: Attachment) => boolean | undefined,
  judge: (trial: AttachmentTrial) => Observation[],
): Iterable<Observation> {
  for (const attachment of recording.plan.schema.attachments) {
    if (attachment.sender !== "client" || !concerns(attachment)) continue;
    const about = subjectsOf(attachment);
    for (const trial of recording.attachmentTrials) {
      if (trial.attachment === attachment) yield* judge(trial).map((each) => ({ ...each, about }));
    }
    yield* skipped(recording, attachment.carrier.methods, about);
  }
}

/** An error proves nothing unless the request is served with a valid value. */
function lackOfControl({ attachment, valid }: AttachmentTrial): Observation | undefined {
  if (resultOf(valid)) return undefined;
  const { name } = attachment.definition;
  if (!valid) return notObserved(`No value was found that fits \`${name}\`. Give it \`examples\`.`);
  const message = `\`${valid.method}\` got ${describeAnswer(valid)} even with a valid \`${name}\`. If it needs other values, give it \`params\` under \`methods\` in the checks file.`;
  return {
    ...failIf(message, [valid]),
    outcome: attachment.isRequired ? "prevented" : "not-observed",
  };
}

function isRefused(trial: AttachmentTrial, sent: Exchange, change: string): Observation {
  const got = describeAnswer(sent);
  const problem = `${change} \`${trial.attachment.definition.name}\`, \`${sent.method}\` got ${got}, not \`${INVALID_PARAMS}\`.`;
  const lack = resultOf(sent) ? undefined : lackOfControl(trial);
  return lack ?? failIf(errorCodeOf(sent) !== INVALID_PARAMS && problem, [trial.valid, sent]);
}

function refusesEachInvalid(trial: AttachmentTrial): Observation[] {
  return trial.invalid.map((sent) => isRefused(trial, sent, "With an invalid"));
}

export const refusesInvalid =
  (kind: AttachmentKind): CheckFunction =>
  (recording) =>
    judgeTrials(recording, (each) => each.kind === kind, refusesEachInvalid);

export const enforcesRequired: CheckFunction = (recording) =>
  judgeTrials(
    recording,
    ({ isRequired }) => isRequired,
    (trial) => {
      if (!isAdvertised(recording)) return [notDeclared(trial.attachment)];
      const missing = trial.missing ? [isRefused(trial, trial.missing, "Without a")] : [];
      return [...missing, ...refusesEachInvalid(trial)];
    },
  );

export const acceptsMissing =
  (kind: AttachmentKind): CheckFunction =>
  (recording) =>
    judgeTrials(
      recording,
      (each) => each.kind === kind && !each.isRequired,
      (trial) => isServed(trial, trial.missing, "Without a"),
    );

export const ignoresInvalid =
  (kind: AttachmentKind): CheckFunction =>
  (recording) =>
    judgeTrials(
      recording,
      (each) => each.kind === kind && each.ignoreInvalid,
      (trial) => trial.invalid.flatMap((sent) => isServed(trial, sent, "With an invalid")),
    );

function isServed(
  trial: AttachmentTrial,
  sent: Exchange | undefined,
  change: string,
): Observation[] {
  if (!sent || isToolsOwnError(sent)) return [];
  if (resultOf(sent)) return [{ outcome: "passed" }];
  const lack = lackOfControl(trial);
  if (lack) return [{ ...lack, outcome: "prevented" }];
  const problem = `${change} \`${trial.attachment.definition.name}\`, \`${sent.method}\` got ${describeAnswer(sent)}.`;
  return [failIf(problem, [trial.valid, sent])];
}
