import type { ServerCheck } from "../../generic-checks.js";
import * as clientNotifications from "./client-notifications.js";
import * as fallback from "./fallback.js";
import * as messages from "./messages.js";
import * as methods from "./methods.js";
import * as negotiation from "./negotiation.js";
import type { CheckFunction } from "./observation.js";
import * as received from "./received-attachments.js";
import * as sent from "./sent-attachments.js";
import * as wire from "./wire.js";

export const CHECKS: Record<ServerCheck, CheckFunction> = {
  "clean-wire": wire.cleanWire,
  "answers-requests": wire.answersRequests,
  "open-discovery": negotiation.openDiscovery,
  "valid-settings": negotiation.validSettings,
  "serves-methods": methods.servesMethods,
  "survives-declaration": methods.survivesDeclaration,
  "refuses-invalid-params": methods.refusesInvalidParams,
  "valid-results": messages.validResults,
  "valid-notifications": messages.validNotifications,
  "valid-meta": sent.validValues("meta"),
  "valid-member": sent.validValues("member"),
  "sends-required": sent.sendsRequired,
  "enforces-required": received.enforcesRequired,
  "valid-errors": messages.validErrors,
  "accepts-notifications": clientNotifications.acceptsNotifications,
  advertises: negotiation.advertises,
  "no-offer-without-session": negotiation.noOfferWithoutSession,
  "refuses-undeclared-requests": fallback.refusesUndeclaredRequests,
  "refuses-undeclared-first": fallback.refusesUndeclaredFirst,
  "refuses-undeclared-tool-calls": fallback.refusesUndeclaredToolCalls,
  "names-missing-extension": fallback.namesMissingExtension,
  "serves-undeclared-clients": fallback.servesUndeclaredClients,
  "silent-to-undeclared": fallback.silentToUndeclared,
  "invalid-settings-as-absent": negotiation.invalidSettingsAsAbsent,
  "unknown-revision-as-absent": negotiation.unknownRevisionAsAbsent,
  "ignores-unknown-settings": negotiation.ignoresUnknownSettings,
  "ignores-unknown-fields": methods.ignoresUnknownFields,
  "no-carry-over": negotiation.noCarryOver,
  "adds-meta": sent.addsMeta,
  "keeps-other-meta": sent.keepsOtherMeta,
  "notifies-before-result": messages.notifiesBeforeResult,
  "survives-invalid-notifications": clientNotifications.survivesInvalidNotifications,
  "accepts-missing-meta": received.acceptsMissing("meta"),
  "accepts-missing-member": received.acceptsMissing("member"),
  "ignores-invalid-meta": received.ignoresInvalid("meta"),
  "ignores-invalid-member": received.ignoresInvalid("member"),
  "refuses-invalid-meta": received.refusesInvalid("meta"),
  "refuses-invalid-member": received.refusesInvalid("member"),
  "serves-resource-metadata": wire.servesResourceMetadata,
};
