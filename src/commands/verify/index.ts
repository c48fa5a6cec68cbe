import { readSource } from "../../base/disk.js";
import { InputError } from "../../base/errors.js";
import { wordReport } from "../../report/finding.js";
import { aggregate } from "../../verify/aggregate.js";
import { observeClient } from "../../verify/client/observe.js";
import type { VerifyHost } from "../../verify/host.js";
import { basisOf } from "../../verify/report/basis.js";
import { applyExpected, readExpectedFailures } from "../../verify/report/expected.js";
import { findingsOf, type RepeatCommand, summarize } from "../../verify/report/findings.js";
import { forDisplay, redactError } from "../../verify/report/redact.js";
import { Secrets } from "../../verify/report/secrets.js";
import { ReusedProcesses } from "../../verify/reuse.js";
import { keepSelected, narrowPlan, select } from "../../verify/selection.js";
import { observeServer } from "../../verify/server/observe.js";
import { conclude } from "../../verify/verdict.js";
import { createOutputFolder, writeOutput } from "./output.js";
import { type PlanOptions, readPlan } from "./plan.js";
import { readTargets, refuseUnknownCallers, type TargetOptions } from "./targets.js";

export interface VerifyOptions extends PlanOptions, TargetOptions {
  host: VerifyHost;
  /** In seconds. */
  timeout: string;
  expectedFailures?: string;
  output?: string;
  only?: string[];
  prestart?: boolean;
  reuse?: boolean;
  /** A script runs `verify` for the other side too, with the same `only`. */
  hasOtherRun?: boolean;
  repeat?: RepeatCommand;
  /** Throws unless requests may go to this URL, which is not loopback. */
  confirmRemote(url: URL): Promise<void>;
}

/** Undefined if all that `only` names is left to the other side's run. */
export async function verify(options: VerifyOptions) {
  const { cwd, expectedFailures, output, only, prestart, hasOtherRun = false } = options;
  const timeoutMs = readTimeout(options.timeout);
  const { targets, remoteUrl, headers, callers } = readTargets(options);
  const plan = readPlan(options, options.client ? "client" : "server");
  refuseUnknownCallers(callers.keys(), plan);
  const selection = only && select(plan, only, hasOtherRun);
  if (selection?.size === 0) return undefined;
  const expected = expectedFailures
    ? readExpectedFailures(readSource(expectedFailures, cwd), plan)
    : [];
  if (remoteUrl) await options.confirmRemote(remoteUrl);
  if (output) createOutputFolder(output, cwd);

  const secrets = new Secrets(headers, ...callers.values());
  const needed = selection ? narrowPlan(plan, selection) : plan;
  const reused = options.reuse ? new ReusedProcesses(options.host, options.command) : undefined;
  const host = { ...options.host, launch: reused?.launch ?? options.host.launch };
  const observing = options.client
    ? observeClient(needed, options.command, { host, timeoutMs })
    : observeServer(needed, targets, { host, timeoutMs, prestart });
  const observed = await observing
    .finally(() => reused?.close())
    .catch((error) => {
      throw redactError(error, secrets);
    });
  const whole = aggregate(plan, observed);
  const verification = forDisplay(selection ? keepSelected(whole, selection) : whole, secrets);
  const stale = applyExpected(verification, expected);
  if (output) writeOutput(output, verification, plan, cwd);
  const findings = [...findingsOf(verification, plan, options.repeat), ...stale];
  return {
    verification,
    conclusion: conclude(verification, expected, selection),
    basis: basisOf(plan),
    report: wordReport({ findings }),
    note: summarize(verification, plan),
  };
}

function readTimeout(seconds: string): number {
  const value = Number(seconds);
  if (value > 0 && value <= 600) return value * 1000;
  throw new InputError("--timeout takes a number of seconds, above 0 and at most 600.");
}
