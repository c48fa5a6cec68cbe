import { once } from "node:events";
import { codeOf, InputError, messageOf } from "../../base/errors.js";
import { datesOf } from "../../mcp/revisions/index.js";
import { CorrectScript } from "../../verify/mock/correct.js";
import type { Incoming } from "../../verify/mock/exchange.js";
import { type HttpHandler, listenForClients } from "../../verify/mock/http.js";
import { logLinesOf, redactLines } from "../../verify/mock/log.js";
import { makeSamples } from "../../verify/mock/samples.js";
import { MockServer } from "../../verify/mock/server.js";
import { type StdioStreams, serveStdio } from "../../verify/mock/stdio.js";
import { type PlanOptions, readPlan } from "../verify/plan.js";

export interface MockHost extends StdioStreams {
  log(lines: string[]): void;
}

export interface MockOptions extends Omit<PlanOptions, "tool"> {
  /** The port. */
  http?: string;
  host: MockHost;
}

/** Serves until the host's signal aborts, or on stdio until the input ends. */
export async function mock({ http, host, ...options }: MockOptions): Promise<void> {
  const port = http === undefined ? undefined : readPort(http);
  const plan = readPlan(options, "client");
  const samples = makeSamples(plan);
  const script = new CorrectScript(plan, samples, port === undefined ? "stdio" : "http");
  const server = new MockServer(plan, samples, plan.revisions, script);
  const answer = (incoming: Incoming) => {
    const exchange = server.answer(incoming);
    host.log(logLinesOf(exchange));
    return exchange;
  };
  const introduce = (place: string) =>
    host.log([
      `Mocking ${plan.identifier} on ${place}, in ${datesOf(plan.revisions).join(", ")}.`,
      ...script.tools.map(({ name, description }) => `  Tool ${name}: ${description}`),
    ]);
  if (port === undefined) {
    introduce("stdio");
    return serveStdio(answer, host);
  }

  const failure = new AbortController();
  const listener = await listen(port, {
    answer,
    endSession: (headers) => server.endSession(headers),
    onOther: (description, headers) => host.log(redactLines(headers, [`< ${description}`])),
    onError: (error) => failure.abort(error),
  });
  introduce(listener.url);
  host.stdout.write(`${listener.url}\n`);
  if (!host.signal.aborted) {
    await Promise.race([host.signal, failure.signal].map((signal) => once(signal, "abort")));
  }
  listener.close();
  failure.signal.throwIfAborted();
}

function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InputError("--http takes a port from 1 to 65535, or 0 for any free one.");
}

async function listen(port: number, handler: HttpHandler) {
  try {
    return await listenForClients(handler, port);
  } catch (error) {
    const reason = codeOf(error) === "EADDRINUSE" ? "it is in use" : messageOf(error);
    throw new InputError(`Cannot listen on port ${port}: ${reason}. --http 0 takes a free one.`);
  }
}
