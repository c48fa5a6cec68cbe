import type { StepAction } from "../../file/format.js";
import type { TestPlan } from "../../plan.js";
import { notObserved, type Observation } from "../../results.js";
import { wireLinesOf } from "../../wire/exchange.js";
import type { Driver, SentRequest, ServerTarget } from "../driver.js";
import type { Recording } from "../recording.js";
import { ToolResolver } from "../tools.js";

export interface Caller {
  driver: Driver;
  tools: ToolResolver;
}

/** Those who take the steps of one case. Each further one has a process or session of its own. */
export class Callers {
  readonly #further = new Map<string, Caller>();

  constructor(private readonly first: Recording) {}

  /** Why this run cannot have the caller. */
  findObstacle(role: string): Observation | undefined {
    if (this.#targetOf(role)) return undefined;
    const { plan, driver } = this.first;
    if (driver.target.transport === "stdio") {
      return notObserved("It needs a second caller's credentials, and stdio has none.");
    }
    const { description = "" } = entryOf(plan, role);
    const flag = `--caller "${role}=Authorization: Bearer TOKEN"`;
    return notObserved(`It needs a second caller: \`${flag}\`. ${description}`.trimEnd());
  }

  /** Without a role, the first. */
  get(role: string | undefined): Caller {
    if (role === undefined) return this.first;
    const known = this.#further.get(role);
    if (known) return known;
    const target = this.#targetOf(role);
    if (!target) throw new Error(`The caller ${role} has no credentials.`);
    const driver = this.first.driver.forCaller(target);
    const caller = { driver, tools: new ToolResolver(this.first.plan, driver) };
    this.#further.set(role, caller);
    return caller;
  }

  async disconnect(): Promise<void> {
    await Promise.all([...this.#further.values()].map(({ driver }) => driver.disconnect()));
  }

  #targetOf(role: string): ServerTarget | undefined {
    const { target } = this.first.driver;
    if (entryOf(this.first.plan, role).sameCredentials) return target;
    if (target.transport === "stdio") return undefined;
    const headers = target.callers.get(role);
    return headers && { ...target, headers };
  }
}

/**
 * A caller who is not let in at all shows nothing about what the server keeps from them. `sent` is
 * all that went out for the step, and a refusal of any of it is no breach of the transport.
 */
export function findRefusal(
  role: string,
  action: StepAction,
  sent: SentRequest[],
): Observation | undefined {
  const refused = sent.filter(({ status }) => status === 401 || status === 403);
  for (const each of refused) each.testsHttp = true;
  const asked = action.send ?? "tools/call";
  const refusal = refused.find(({ status, method }) => status === 401 || method !== asked);
  const looksAtStatus = [action.until, action.given, action.expect].some((own) => own?.status);
  if (!refusal || looksAtStatus) return undefined;
  const message = `The server refused the credentials of the caller \`${role}\`, with HTTP status ${refusal.status}.`;
  return { outcome: "prevented", message, exchange: wireLinesOf(refusal) };
}

function entryOf({ checks }: TestPlan, role: string) {
  return checks?.callers?.[role] ?? {};
}
