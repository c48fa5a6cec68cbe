import { InputError } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { revisionName } from "../../mcp/revisions/revision.js";
import type { RunObservations } from "../aggregate.js";
import type { VerifyHost } from "../host.js";
import { ownMessagesFor } from "../own-messages.js";
import type { TestPlan } from "../plan.js";
import { printablePartOf } from "../report/secrets.js";
import { SchemaValues } from "../values.js";
import { Driver, type ServerTarget } from "./driver.js";
import { PrestartedServers } from "./prestart.js";
import { planProbes } from "./probes.js";
import { RequestValues } from "./request-values.js";
import { ServerRun } from "./run.js";

/** Tests each target in each revision, one after the other. It leaves no process running. */
export async function observeServer(
  plan: TestPlan,
  targets: ServerTarget[],
  { host, timeoutMs, prestart }: { host: VerifyHost; timeoutMs: number; prestart?: boolean },
): Promise<RunObservations[]> {
  const observed: RunObservations[] = [];
  for (const target of targets) {
    const servers = prestart ? new PrestartedServers(host) : undefined;
    const options = { host: { ...host, launch: servers?.launch ?? host.launch }, timeoutMs };
    observed.push(...(await observeTarget(plan, target, options).finally(() => servers?.close())));
  }
  host.signal.throwIfAborted();
  return observed;
}

async function observeTarget(
  plan: TestPlan,
  target: ServerTarget,
  options: { host: VerifyHost; timeoutMs: number },
): Promise<RunObservations[]> {
  const values = new SchemaValues(plan.exampleValues);
  const probes = planProbes(plan, values);
  const expectsNotifications = ownMessagesFor(plan, "notification", "server").length > 0;
  const requestValues = new RequestValues(plan, values);
  const runs = plan.revisions.map((revision) => {
    const driver = new Driver(target, revision, {
      ...options,
      expectsNotifications,
      requestValues,
    });
    return new ServerRun(plan, driver, probes, values);
  });
  for (const [index, run] of runs.entries()) {
    const earlier = runs.slice(0, index);
    await run.perform(earlier);
    // A server with a handshake may pass over `server/discover`, but not over `initialize`.
    const isDead =
      !run.isSupported && run.refusal?.isUnresponsive && run.driver.revision.hasHandshake;
    if (isDead && !earlier.some(({ isSupported }) => isSupported)) break;
  }
  if (!runs.some(({ isSupported }) => isSupported)) throw nothingTested(target, runs);
  for (const run of runs) await run.performLast();
  return runs.map((run) => run.judge());
}

function nothingTested(target: ServerTarget, runs: ServerRun[]): InputError {
  const refusals = runs.flatMap(({ refusal, driver }) =>
    refusal ? { ...refusal, revision: revisionName(driver.revision) } : [],
  );
  const reasons = [...groupBy(refusals, ({ reason }) => reason)].map(
    ([reason, own]) => `  ${own.map(({ revision }) => revision).join(", ")}: ${reason}`,
  );
  const output = refusals.findLast((refusal) => refusal.output)?.output;
  const name = target.transport === "stdio" ? target.command[0] : printablePartOf(target.url);
  const isSlow = refusals.some(({ reason }) => reason.includes("did not answer within"));
  return new InputError(
    [
      `Could not test ${name}.`,
      ...reasons,
      ...(isSlow ? ["If it is only slow, raise --timeout."] : []),
      ...(output ? ["Its last output:", output.replace(/^/gm, "  ")] : []),
    ].join("\n"),
  );
}
