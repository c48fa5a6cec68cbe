import type { JsonObject, JsonValue } from "../../base/json.js";
import { FIRST_REVISION, statesRevisionRule } from "../../extension/revision-setting.js";
import { CORE_OBJECTS } from "../../mcp/core-objects.js";
import { INVALID_PARAMS, METHOD_NOT_FOUND, MISSING_CAPABILITY } from "../../mcp/error-codes.js";
import { OFFICIAL_METHODS } from "../../mcp/names.js";
import { asObject } from "../../schema/example.js";
import { appliesTo } from "../aggregate.js";
import { describeInvalid, describeKey, describeMissing, holdersIn, keyOf } from "../attachments.js";
import { ownMessageOf } from "../features.js";
import type { Transport } from "../file/format.js";
import type { ServerCheck } from "../generic-checks.js";
import { isBetweenViewAndHost } from "../own-messages.js";
import type { TestPlan } from "../plan.js";
import {
  bodyOf,
  isHandshake,
  isRequest,
  type MessageFault,
  type MockExchange,
  malformed,
} from "./exchange.js";
import { MessageProblems } from "./problems.js";
import type { Reply } from "./replies.js";
import type { Samples } from "./samples.js";
import type { MockScript } from "./server.js";
import {
  describeTool,
  findWrongArgument,
  type MockTool,
  makeTools,
  type Outcome,
} from "./tools.js";

/** It stands beside the extension's entries, as those of others do on a real server. */
const UNRELATED_KEY = "com.example.unrelated/entry";

/** A server that keeps to the schema and the checks. No answer depends on an earlier one. */
export class CorrectScript implements MockScript {
  readonly declaration: JsonValue;
  readonly calls: MockScript["calls"];
  readonly tools: MockTool[];
  readonly #hasRevisionRule: boolean;

  constructor(
    private readonly plan: TestPlan,
    private readonly samples: Samples,
    private readonly transport: Transport,
  ) {
    this.declaration = samples.settings.valid;
    const notified = samples.notificationMeta.flatMap(({ feature }) => feature.carrier.methods);
    this.calls = ["resources/list", "prompts/list", ...notified].map((method) => ({ method }));
    this.tools = makeTools(plan, samples);
    this.#hasRevisionRule = statesRevisionRule(plan.extension);
  }

  /** A new one each time, because its validator remembers every value that it has judged. */
  get #problems(): MessageProblems {
    return new MessageProblems(this.plan);
  }

  /** In the order in which a server looks for them: the first decides its answer. */
  findFaults(exchange: MockExchange): MessageFault[] {
    const isActive = this.#isActive(exchange);
    const envelope = this.#problems.inEnvelope(exchange);
    const faults = [
      envelope && malformed(envelope, 400, INVALID_PARAMS),
      this.#faultInDeclaration(exchange),
      !isActive && this.#needOfDeclaration(exchange),
      // The shape of a core request has the envelope too.
      (!envelope || ownMessageOf(this.plan, exchange.method)) && this.#faultInMessage(exchange),
      ...this.#faultsInAttachments(exchange, isActive),
    ].flatMap((fault) => fault || []);
    // A server ignores a notification that it cannot use.
    return isRequest(exchange) ? faults : faults.map(({ text }) => ({ text }));
  }

  reply(request: MockExchange): Reply {
    const { method, params } = request;
    const isActive = this.#isActive(request);
    const data = this.samples.data
      .filter(({ kind, carriers }) => kind !== "notification" && carriers.includes(method))
      .flatMap((source) => {
        const isSent = isActive || source.feature.servesUndeclared;
        const other = { source: { ...source, name: UNRELATED_KEY }, value: true, isValid: true };
        return [
          ...(source.kind === "meta" ? [other] : []),
          ...(isSent ? [{ source, value: source.valid, isValid: true }] : []),
        ];
      });
    if (method === "tools/list") return { data, result: { tools: this.tools.map(describeTool) } };
    if (method === "resources/read") {
      const contents = [{ ...CORE_OBJECTS.ResourceContents.example, uri: params.uri ?? "" }];
      return { data, result: { contents } };
    }
    const tool = this.#toolOf(request);
    return { data, ...(tool && callTool(tool, request, isActive)) };
  }

  #toolOf({ method, params }: MockExchange): MockTool | undefined {
    return this.tools.find(({ name }) => method === "tools/call" && name === params.name);
  }

  #isActive(exchange: MockExchange): boolean {
    return exchange.declaration !== undefined && !this.#problemInSettings(exchange);
  }

  #problemInSettings(exchange: MockExchange): string | undefined {
    const { declaration } = exchange;
    if (declaration === undefined) return undefined;
    const { revision: declared = FIRST_REVISION } = asObject(declaration);
    const { revision: known = FIRST_REVISION } = this.plan.settings.client;
    const isUnknown =
      declared !== known &&
      (this.#hasRevisionRule || this.#demands("unknown-revision-as-absent", exchange));
    const unknown = `The declaration is not for \`revision\` ${JSON.stringify(known)}.`;
    return this.#problems.inSettings(declaration) ?? (isUnknown ? unknown : undefined);
  }

  #faultInDeclaration(exchange: MockExchange): MessageFault | undefined {
    // In a session it has been said already.
    if (exchange.revision.hasHandshake && !isHandshake(exchange)) return undefined;
    const isAbsent = exchange.declaration === undefined && isHandshake(exchange);
    const problem = isAbsent
      ? `The client does not declare \`${this.plan.identifier}\`.`
      : this.#problemInSettings(exchange);
    return problem ? { text: `${problem} So the extension is not active.` } : undefined;
  }

  #needOfDeclaration(exchange: MockExchange): MessageFault | undefined {
    const { method } = exchange;
    const { identifier } = this.plan;
    const own = this.#servedMessageOf(exchange);
    const needsIt = own
      ? !own.servesUndeclared
      : method === "tools/call" && this.#demands("refuses-undeclared-tool-calls", exchange);
    if (!needsIt) return undefined;
    const data = { requiredCapabilities: { extensions: { [identifier]: {} } } };
    return {
      text: `\`${method}\` needs a valid declaration of \`${identifier}\`.`,
      refusal: { code: MISSING_CAPABILITY, data },
    };
  }

  #faultInMessage(exchange: MockExchange): MessageFault | undefined {
    const { method, params, revision } = exchange;
    const own = ownMessageOf(this.plan, method);
    const isServed = own
      ? this.#servedMessageOf(exchange)?.kind === "method"
      : revision.methods.has(method);
    const text = [
      this.#problems.inMessage(exchange),
      !own && !OFFICIAL_METHODS.has(method) && `Neither MCP nor the extension has \`${method}\`.`,
      own && isBetweenViewAndHost(own) && `\`${method}\` is for a view and its host.`,
      method === "tools/call" &&
        typeof params.name === "string" &&
        !this.#toolOf(exchange) &&
        `There is no tool \`${params.name}\`.`,
    ].find(Boolean);
    const code = isServed ? INVALID_PARAMS : METHOD_NOT_FOUND;
    return text ? { text, refusal: { code } } : undefined;
  }

  #faultsInAttachments(exchange: MockExchange, isActive: boolean): MessageFault[] {
    const { plan } = this;
    const refusal = { code: INVALID_PARAMS };
    return plan.schema.attachments.flatMap((attachment) =>
      holdersIn(attachment, bodyOf(exchange), plan).flatMap((holder): MessageFault | [] => {
        if (!isActive && !attachment.servesUndeclared) {
          const text = `The extension is not active, so ${describeKey(keyOf(attachment, plan))} is ignored.`;
          return holder.value === undefined ? [] : { text };
        }
        const invalid = describeInvalid(attachment, holder, plan, this.#problems.values);
        if (invalid && attachment.ignoreInvalid) return { text: `${invalid} It is ignored.` };
        const text =
          invalid ??
          (isActive && attachment.isRequired && describeMissing(attachment, holder, plan));
        return text ? { text, refusal } : [];
      }),
    );
  }

  /** The extension's own message, if a client sends it to a server. */
  #servedMessageOf({ method }: MockExchange) {
    const own = ownMessageOf(this.plan, method);
    return own?.sender === "client" && !isBetweenViewAndHost(own) ? own : undefined;
  }

  #demands(check: ServerCheck, { revision }: MockExchange): boolean {
    const run = { revision: revision.readAs ?? revision.date, transport: this.transport };
    const rows = this.plan.checks?.rows ?? [];
    return rows.some((row) => row.generic.includes(check) && appliesTo(row, run));
  }
}

function callTool(tool: MockTool, call: MockExchange, isActive: boolean): Partial<Reply> {
  const failure = (text: string): JsonObject => ({
    content: [{ type: "text", text }],
    isError: true,
  });
  const wrong = findWrongArgument(tool, call);
  if (wrong) return { result: failure(wrong) };
  if (!isActive && tool.effects.length > 0) {
    const text = "This tool does nothing while the extension is not active.";
    return { result: { content: [{ type: "text", text }] } };
  }
  const outcomes = tool.effects.map(({ cause }) => cause(call));
  const notifications = outcomes.flatMap(({ notification }) =>
    notification ? [notification] : [],
  );
  const { error, interim, lack }: Outcome = Object.assign({}, ...outcomes);
  // The extension's entries and members belong on a final result.
  if (interim) return { notifications, result: interim, data: [] };
  return { notifications, error, result: lack ? failure(lack) : undefined };
}
