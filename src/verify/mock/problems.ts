import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { coreMessageShape, coreShape } from "../../extension/core-shapes.js";
import { type Definition, settingsOf } from "../../extension/schema.js";
import { isCoreMethod } from "../../mcp/core-requests.js";
import { asObject } from "../../schema/example.js";
import { ownMessageOf } from "../features.js";
import { findWrongSender } from "../own-messages.js";
import type { TestPlan } from "../plan.js";
import { SchemaValues } from "../values.js";
import { isRequest, type MockExchange, metaOf } from "./exchange.js";

/** Holds a client's messages to the schemas. Each method gives a sentence, if something is wrong. */
export class MessageProblems {
  readonly values = new SchemaValues();

  constructor(private readonly plan: TestPlan) {}

  inMessage(exchange: MockExchange): string | undefined {
    const { method, message, revision } = exchange;
    const what = `\`${method}\``;
    const own = ownMessageOf(this.plan, method)?.definition;
    if (!own) {
      if (isCoreMethod(method) && !revision.methods.has(method))
        return `${revision.date} has no ${what}.`;
      return this.#against(coreMessageShape(revision, method), what, message);
    }
    const wrongSender = findWrongSender(this.plan, method, "client");
    if (wrongSender) return wrongSender;
    if (isRequest(exchange) !== (own.kind === "request")) {
      return `${what} is a ${own.kind}, but has ${isRequest(exchange) ? "an" : "no"} \`id\`.`;
    }
    return this.#against(own, what, message, ...otherFormsOf(exchange));
  }

  /** In what a revision without a handshake demands of each request's `_meta`. */
  inEnvelope(exchange: MockExchange): string | undefined {
    const { method, revision } = exchange;
    if (!revision.envelope || !isRequest(exchange)) return undefined;
    const shape = coreShape(revision, "RequestMetaEnvelope");
    return this.#against(shape, `The \`_meta\` of \`${method}\``, metaOf(exchange));
  }

  inSettings(declared: JsonValue): string | undefined {
    const problem = settingsOf(this.plan.schema, "client")
      .map((shape) => this.#against(shape, "The declaration", declared))
      .find(Boolean);
    return problem ?? (isJsonObject(declared) ? undefined : "The declaration is not an object.");
  }

  #against(shape: Definition | undefined, what: string, value: JsonValue, ...others: JsonValue[]) {
    const problem = shape && this.values.problemOf([shape.node], value, ...others);
    return problem && `${what} is no valid \`${shape?.name}\`: ${problem}.`;
  }
}

/** A schema may describe a message with or without the members that the core protocol adds. */
function otherFormsOf({ message, method, params }: MockExchange): JsonObject[] {
  const { _meta, ...own } = params;
  const whole = asObject(message);
  const bare: JsonObject[] = Object.keys(own).length === 0 ? [{ method }] : [];
  return [{ ...whole, params: own }, { method, params }, { method, params: own }, ...bare];
}
