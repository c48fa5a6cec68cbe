import type { Revision } from "../../mcp/revisions/revision.js";
import type { VerifyHost } from "../host.js";
import { isHandshake, type MockExchange, mockLinesOf } from "../mock/exchange.js";
import { listenForClients } from "../mock/http.js";
import type { Samples } from "../mock/samples.js";
import { MockServer } from "../mock/server.js";
import type { TestPlan } from "../plan.js";
import type { WireLine } from "../results.js";
import { findPassedLimit, LIMITS } from "./limits.js";
import { type ClientOutput, watchOutput } from "./output.js";
import type { Scenario } from "./scenarios.js";

export interface ClientSetup {
  plan: TestPlan;
  samples: Samples;
  command: string[];
  host: VerifyHost;
  timeoutMs: number;
}

export interface ClientExit {
  /** `finished`: exit code 0. `stopped`: by `verify`, at a limit. */
  kind: "finished" | "failed" | "stopped";
  /** Completes "The client …". */
  description: string;
}

/** What happened in one run of the client. */
export interface ClientRun extends ClientOutput {
  scenario: Scenario;
  /** Those in the mock's revision. */
  exchanges: MockExchange[];
  triedAnotherRevision: boolean;
  exit: ClientExit;
}

/** Runs the client against a mock of its own. Both have ended when this settles. */
export async function runClient(
  { plan, samples, command, host, timeoutMs }: ClientSetup,
  revision: Revision,
  scenario: Scenario,
): Promise<ClientRun> {
  host.signal.throwIfAborted();
  const mock = new MockServer(plan, samples, [revision], scenario);
  const received: MockExchange[] = [];
  let end: (exit: ClientExit) => void = () => {};
  let fail: (error: unknown) => void = () => {};
  const ended = new Promise<ClientExit>((resolve, reject) => {
    end = resolve;
    fail = reject;
  });
  // Output can pass its limit after the exit, and what was cut off may have shown a fault.
  let limit: ClientExit | undefined;
  const stop = (description: string) => {
    limit ??= { kind: "stopped", description };
    end(limit);
  };
  const seconds = timeoutMs / 1000;
  const silent = `sent nothing for ${seconds} s, and did not exit`;
  // It starts with the first message: a client may take long to start.
  let silence: NodeJS.Timeout | undefined;
  const server = await listenForClients({
    answer(post) {
      clearTimeout(silence);
      silence = setTimeout(stop, timeoutMs, silent);
      const exchange = mock.answer(post);
      received.push(exchange);
      return exchange;
    },
    endSession: (headers) => mock.endSession(headers),
    admits(used) {
      const passed = findPassedLimit(used);
      if (passed) stop(passed);
      return !passed;
    },
    onError: fail,
  });

  const longest = `ran for more than ${(timeoutMs * LIMITS.timeouts) / 1000} s`;
  const deadline = setTimeout(stop, timeoutMs * LIMITS.timeouts, longest);
  const interrupt = () => fail(host.signal.reason);
  host.signal.addEventListener("abort", interrupt);
  let program: ReturnType<VerifyHost["launch"]> | undefined;
  try {
    host.signal.throwIfAborted();
    const { identifier: extension, settings } = plan;
    program = host.launch([...command, server.url], {
      MCP_CONFORMANCE_SCENARIO: scenario.name,
      MCP_CONFORMANCE_PROTOCOL_VERSION: revision.date,
      MCP_CONFORMANCE_CONTEXT: JSON.stringify({
        extension,
        settings: settings.client,
        requests: scenario.calls,
        notifications: scenario.notifications ?? samples.notifications,
        values: samples.requestValues,
      }),
    });
    const readOutput = watchOutput(program, stop);
    program.ended.then(({ code, description }) =>
      end({ kind: code === 0 ? "finished" : "failed", description }),
    );
    const first = await ended;
    for (const timer of [silence, deadline]) clearTimeout(timer);
    if (limit) await program.stop();
    const output = await readOutput();
    const exit = limit ?? first;
    const exchanges = received.filter(({ isOtherRevision }) => !isOtherRevision);
    const triedAnotherRevision = exchanges.length < received.length;
    return { scenario, exchanges, triedAnotherRevision, exit, ...output };
  } finally {
    await program?.stop();
    server.close();
    for (const timer of [silence, deadline]) clearTimeout(timer);
    host.signal.removeEventListener("abort", interrupt);
  }
}

/** The handshake, one exchange, and what the client printed if it did not finish. */
export function evidenceOf(run: ClientRun, exchange = run.exchanges.at(-1)): WireLine[] {
  const lines = mockLinesOf(run.exchanges.find(isHandshake), exchange);
  if (run.exit.kind === "finished" || !run.tail) return lines;
  return [...lines, { direction: "received", note: "output", content: run.tail.slice(-900) }];
}
