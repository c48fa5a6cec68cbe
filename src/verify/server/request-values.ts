import type { JsonObject, JsonValue } from "../../base/json.js";
import type { Attachment } from "../../extension/features.js";
import { keyOf, valueAt, withValue } from "../attachments.js";
import type { TestPlan } from "../plan.js";
import type { SchemaValues } from "../values.js";
import { memberOf } from "../wire/exchange.js";

/** The entries and members that a client puts on its requests. */
export class RequestValues {
  constructor(
    private readonly plan: TestPlan,
    private readonly values: SchemaValues,
  ) {}

  attachmentsOn(method: string): Attachment[] {
    return this.plan.schema.attachments.filter(
      ({ sender, carrier }) => sender === "client" && carrier.methods.includes(method),
    );
  }

  /** From the checks file, an example file or else the schema. Undefined if none was found that fits. */
  validValueOf(attachment: Attachment, method: string): JsonValue | undefined {
    const { plan, values } = this;
    const given = valueAt(plan.checks?.methods?.[method]?.params, keyOf(attachment, plan));
    return given === undefined ? values.validValue([attachment.definition.node], "minimal") : given;
  }

  /** A valid value for each, as a client under test is told of it. */
  listFor(methods: string[]): JsonObject[] {
    return methods.flatMap((method) =>
      this.attachmentsOn(method).flatMap((attachment) => {
        const { kind, name } = keyOf(attachment, this.plan);
        const value = this.validValueOf(attachment, method);
        return value === undefined ? [] : { [kind]: name, method, value };
      }),
    );
  }

  /** Adds the required ones that `params` lack, for a client that declares the extension. */
  complete(method: string, params: JsonObject, capabilities: JsonObject, without: string[]) {
    const isDeclared = memberOf(capabilities, "extensions", this.plan.identifier) !== undefined;
    return this.attachmentsOn(method).reduce((own, attachment) => {
      const key = keyOf(attachment, this.plan);
      if (without.includes(attachment.definition.name)) return withValue(own, key, undefined);
      const isLacking = isDeclared && attachment.isRequired && valueAt(own, key) === undefined;
      return isLacking ? withValue(own, key, this.validValueOf(attachment, method)) : own;
    }, params);
  }
}
