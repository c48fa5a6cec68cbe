import { readSource } from "../../base/disk.js";
import { InputError } from "../../base/errors.js";
import { wordReport } from "../../report/finding.js";
import { aggregate } from "../../verify/aggregate.js";
import { observeClient } from "../../verify/client/observe.js";
import type { VerifyHost } from "../../verify/host.js";
import { applyExpected, readExpectedFailures } from "../../verify/report/expected.js";
import { findingsOf, summarize } from "../../verify/report/findings.js";
import { forDisplay, redactError } from "../../verify/report/redact.js";
import { Secrets } from "../../verify/report/secrets.js";
import { observeServer } from "../../verify/server/observe.js";
import { conclude } from "../../verify/verdict.js";
import { createOutputFolder, writeOutput } from "./output.js";
import { type PlanOptions, readPlan } from "./plan.js";
import { readTargets, type TargetOptions } from "./targets.js";

export interface VerifyOptions extends PlanOptions, TargetOptions {
  host: VerifyHost;
  /** In seconds. */
  timeout: string;
  expectedFailures?: string;
  output?: string;
  /** Throws unless requests may go to this URL, which is not loopback. */
  confirmRemote(url: URL): Promise<void>;
}

export async function verify(options: VerifyOptions) {
  const { cwd, host, expectedFailures, output } = options;
  const timeoutMs = readTimeout(options.timeout);
  const { targets, remoteUrl, headers } = readTargets(options);
  const plan = readPlan(options, options.client ? "client" : "server");
  const expected = expectedFailures
    ? readExpectedFailures(readSource(expectedFailures, cwd), plan)
    : [];
  if (remoteUrl) await options.confirmRemote(remoteUrl);
  if (output) createOutputFolder(output, cwd);

  const secrets = new Secrets(headers);
  const observing = options.client
    ? observeClient(plan, options.command, { host, timeoutMs })
    : observeServer(plan, targets, { host, timeoutMs });
  const observed = await observing.catch((error) => {
    throw redactError(error, secrets);
  });
  const verification = forDisplay(aggregate(plan, observed), secrets);
  const stale = applyExpected(verification, expected);
  if (output) writeOutput(output, verification, plan, cwd);
  const findings = [...findingsOf(verification, plan), ...stale];
  return {
    verification,
    conclusion: conclude(verification, expected),
    report: wordReport({ findings }),
    note: summarize(verification, plan),
  };
}

function readTimeout(seconds: string): number {
  const value = Number(seconds);
  if (value > 0 && value <= 600) return value * 1000;
  throw new InputError("--timeout takes a number of seconds, above 0 and at most 600.");
}
