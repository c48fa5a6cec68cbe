import { MISSING_CAPABILITY } from "../../mcp/error-codes.js";
import { errorCodeOf, resultOf } from "../wire/exchange.js";
import { summarizeAnswer, usesExtension } from "./answers.js";
import type { ProbeRound, ProbeVariant, Recording } from "./recording.js";

/** Twice, so that an answer which alternates shows too. */
const REPEATS = 2;

export function answersIn(...rounds: Array<ProbeRound | undefined>): ProbeVariant[] {
  return rounds.flatMap((round) =>
    [...(round?.answers ?? [])].map(([probe, sent]) => ({ probe, sent })),
  );
}

/**
 * Where a variant got another answer than its control in `round`, sends the control again. If that
 * now differs from itself, the method has state, and the variant's change is not to blame.
 */
export async function repeatControls(
  recording: Recording,
  round: ProbeRound | undefined,
  variants: ProbeVariant[],
): Promise<void> {
  const { plan, driver } = recording;
  for (const [probe, control] of round?.answers ?? []) {
    const usual = summarizeAnswer(plan, control);
    // The refusal of a client without the extension depends on no state.
    if (!usual || errorCodeOf(control) === MISSING_CAPABILITY) continue;
    const differs = variants.some(
      (variant) =>
        variant.probe === probe && (summarizeAnswer(plan, variant.sent) ?? usual) !== usual,
    );
    for (let count = 0; differs && count < REPEATS && !control.isUnrepeatable; count++) {
      await driver.declare(control.declaration);
      control.isUnrepeatable = summarizeAnswer(plan, await recording.send(probe)) !== usual;
    }
  }
}

/**
 * SDKs turn an exception in a tool call into a result with `isError`. The control comes between two
 * such calls, so that neither a spent quota nor one bad moment is put down to the declaration.
 */
export async function recordFailingCalls(recording: Recording): Promise<void> {
  const { plan, driver, declared } = recording;
  for (const { probe, sent: first } of answersIn(declared)) {
    const hasFailed = first.method === "tools/call" && resultOf(first)?.isError;
    // With the extension's data, it is the extension's own way to refuse a call.
    if (!hasFailed || probe.causes || usesExtension(plan, first)) continue;
    await driver.declare(recording.declaring());
    const preceding = await recording.send(probe);
    const control = resultOf(preceding);
    if (!control || control.isError) continue;
    await driver.declare(first.declaration);
    const sent = await recording.send(probe);
    if (sent && resultOf(sent)?.isError) recording.failingCalls.push({ probe, sent, preceding });
  }
}
