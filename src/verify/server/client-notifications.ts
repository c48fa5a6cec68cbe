import type { JsonObject } from "../../base/json.js";
import { isJsonObject } from "../../base/json.js";
import type { NotificationFeature } from "../../extension/features.js";
import { propertyAt } from "../../schema/structure.js";
import { findParams, obstacleTo, ownMessagesFor } from "../own-messages.js";
import type { Exchange } from "../wire/exchange.js";
import type { ClientDeclaration } from "./driver.js";
import type { Recording } from "./recording.js";

const MAX_INVALID = 3;

/** A client's notification, between two equal requests that show whether the server goes on. */
export interface NotificationTrial {
  feature: NotificationFeature;
  form: "valid" | "invalid" | "undeclared";
  before: Exchange;
  sent: Exchange;
  after: Exchange;
}

/** Sends each of a client's notifications in the forms that the checks need. */
export async function recordClientNotifications(recording: Recording): Promise<void> {
  const { plan, driver, values } = recording;
  const control = async () =>
    driver.revision.hasHandshake ? driver.request("ping") : driver.negotiate();
  const attempt = async (
    feature: NotificationFeature,
    form: NotificationTrial["form"],
    declaration: ClientDeclaration,
    params: JsonObject,
  ) => {
    // One breakdown is the finding. Another would end the run, and with it the other checks.
    if (recording.notified.some(({ sent, after }) => sent.isBroken || after.isBroken)) return;
    await driver.declare(declaration);
    const before = await control();
    const sent = await driver.notify(feature.carrier.method, params);
    if (sent) recording.notified.push({ feature, form, before, sent, after: await control() });
  };
  const sendable = ownMessagesFor(plan, "notification", "client").flatMap((feature) => {
    const params = findParams(plan, values, feature.definition);
    return params && !obstacleTo(plan, feature.carrier.method, params) ? { feature, params } : [];
  });
  const declared = recording.declaring(plan.settings.client);
  for (const { feature, params } of sendable) await attempt(feature, "valid", declared, params);
  if (!recording.wants("survives-invalid-notifications")) return;
  for (const { feature, params } of sendable) {
    const nodes = propertyAt([feature.definition.node], "params");
    const given = values.invalidExamples(nodes, params).filter(isJsonObject);
    const invented = values.invalidVariants(nodes, params).slice(0, MAX_INVALID);
    for (const variant of [...given, ...invented]) {
      await attempt(feature, "invalid", declared, variant);
    }
  }
  // Last, because with a handshake another declaration takes another session.
  for (const { feature, params } of sendable) {
    await attempt(feature, "undeclared", recording.declaring(), params);
  }
}
