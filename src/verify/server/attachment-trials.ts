import { isJsonObject, type JsonValue } from "../../base/json.js";
import type { Attachment } from "../../extension/features.js";
import { keyOf, valueAt, withValue } from "../attachments.js";
import { chooseInvalid, UNKNOWN_FIELD } from "../values.js";
import type { SentRequest } from "./driver.js";
import type { Probe } from "./probes.js";
import type { Recording } from "./recording.js";

const MAX_INVALID_FIELDS = 3;

/** One request in several forms, which differ only in the value of one entry or member. */
export interface AttachmentTrial {
  attachment: Attachment;
  /** The control. */
  valid?: SentRequest;
  missing?: SentRequest;
  invalid: SentRequest[];
}

/** Sends the probe in the forms that the checks need. `usual` is what it got as it is. */
export async function recordAttachmentTrials(
  recording: Recording,
  probe: Probe,
  usual: SentRequest,
): Promise<void> {
  const { plan, values, wants, driver } = recording;
  const { requestValues } = driver.options;
  for (const attachment of requestValues.attachmentsOn(probe.method)) {
    const { kind, isRequired, definition } = attachment;
    const key = keyOf(attachment, plan);
    const send = (value: JsonValue) => recording.send(probe, withValue(probe.params, key, value));
    const valid = requestValues.validValueOf(attachment, probe.method);
    if (wants("ignores-unknown-fields") && isJsonObject(valid)) {
      const sent = await send({ ...valid, [UNKNOWN_FIELD]: true });
      if (sent) recording.unknownFields.push({ probe, sent, attachment });
    }

    const triesInvalid =
      isRequired || wants(`refuses-invalid-${kind}`) || wants(`ignores-invalid-${kind}`);
    if (!triesInvalid && !wants(`accepts-missing-${kind}`)) continue;
    const trial: AttachmentTrial = { attachment, invalid: [] };
    if (valid !== undefined) trial.valid = await send(valid);
    trial.missing =
      valueAt(usual.request.params, key) === undefined
        ? usual
        : await recording.send(probe, probe.params, [definition.name]);
    const nodes = [definition.node];
    const variants = isJsonObject(valid) ? values.invalidVariants(nodes, valid) : [];
    const wrong = [
      ...values.invalidExamples(nodes, valid),
      ...chooseInvalid(variants, valid, MAX_INVALID_FIELDS),
      ...values.invalidValues(nodes, valid),
    ];
    for (const value of triesInvalid ? wrong : []) {
      const sent = await send(value);
      if (sent) trial.invalid.push(sent);
    }
    recording.attachmentTrials.push(trial);
  }
}
