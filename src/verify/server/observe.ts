import { InputError } from "../../base/errors.js";
import type { VerifyHost } from "../host.js";
import type { Plan } from "../plan.js";
import type { RunObservations } from "../tally.js";

export type Target =
  | { transport: "stdio"; command: string[] }
  | { transport: "http"; url: URL; headers: Record<string, string> };

export async function observeServer(
  _plan: Plan,
  _targets: Target[],
  _options: { host: VerifyHost; timeoutMs: number },
): Promise<RunObservations[]> {
  throw new InputError("verify cannot test a server yet.");
}
