import type { Peer } from "../mcp/peers.js";

export interface GenericCheckInfo {
  /** What a correct peer does, as one sentence. */
  summary: string;
  /** Whether it holds for every extension. The others run only where a row names them. */
  always?: true;
}

const always = (summary: string): GenericCheckInfo => ({ summary, always: true });
const ifNamed = (summary: string): GenericCheckInfo => ({ summary });

/** Checks files refer to these names, so none may change. */
export const SERVER_CHECKS = {
  "clean-wire": always("The server sends only well-formed messages, as its transport requires."),
  "answers-requests": always("The server answers every request, within the limits."),
  "open-discovery": always("`server/discover` answers a client without the extension."),
  "valid-settings": always("The settings that the server declares match the schema."),
  "serves-methods": always("The server serves each of the extension's methods."),
  "survives-declaration": always(
    "A core request that is served without the extension gets no `-32603` with it.",
  ),
  "refuses-invalid-params": always("Parameters that do not match the schema get `-32602`."),
  "valid-results": always("Each result matches its schema and its protocol revision."),
  "valid-notifications": always("Each notification matches its schema."),
  "valid-meta": always("Each of the extension's `_meta` entries matches its schema."),
  "valid-member": always("Each of the extension's members matches its schema."),
  "sends-required": always("Each required entry or member is there while the extension is active."),
  "enforces-required": always(
    "A request whose required entry or member is missing or invalid gets `-32602`.",
  ),
  "valid-errors": always("Each error has a code and data that its protocol revision allows."),
  "accepts-notifications": always(
    "The server takes each of a client's notifications without an answer, and goes on.",
  ),
  advertises: ifNamed("The server declares the extension in its capabilities."),
  "no-offer-without-session": ifNamed(
    "In revisions that have sessions, a server without them does not declare the extension.",
  ),
  "refuses-undeclared-requests": ifNamed(
    "The extension's requests get `-32021` from a client that has not declared it.",
  ),
  "refuses-undeclared-first": ifNamed(
    "Such a request gets `-32021`, and not `-32602`, when its parameters are invalid too.",
  ),
  "refuses-undeclared-tool-calls": ifNamed(
    "`tools/call` gets `-32021` from a client that has not declared the extension.",
  ),
  "names-missing-extension": ifNamed(
    "With `-32021`, `data.requiredCapabilities` names the extension.",
  ),
  "serves-undeclared-clients": ifNamed("A client without the extension gets core results."),
  "silent-to-undeclared": ifNamed(
    "A client without the extension gets none of its notifications, `_meta` entries or members.",
  ),
  "invalid-settings-as-absent": ifNamed("A declaration with invalid settings counts as none."),
  "unknown-revision-as-absent": ifNamed("A declaration with an unknown `revision` counts as none."),
  "ignores-unknown-settings": ifNamed("An unknown setting changes nothing."),
  "ignores-unknown-fields": ifNamed("An unknown field in a request changes nothing."),
  "no-carry-over": ifNamed(
    "In revisions without a handshake, a declaration holds for its own request only.",
  ),
  "adds-meta": ifNamed("Results carry the extension's `_meta` entries while it is active."),
  "keeps-other-meta": ifNamed(
    "Results and objects keep their other `_meta` entries while it is active.",
  ),
  "notifies-before-result": ifNamed(
    "The extension's notifications come on the request's stream, before its result.",
  ),
  "survives-invalid-notifications": ifNamed(
    "An invalid notification, or one from a client without the extension, does not stop the server.",
  ),
  "accepts-missing-meta": ifNamed("A request without the extension's `_meta` entry is served."),
  "accepts-missing-member": ifNamed("A request without the extension's member is served."),
  "refuses-invalid-member": ifNamed("A request with an invalid member gets `-32602`."),
  "refuses-invalid-meta": ifNamed("A request with an invalid `_meta` entry gets `-32602`."),
  "ignores-invalid-meta": ifNamed("A request with an invalid `_meta` entry is served."),
  "ignores-invalid-member": ifNamed("A request with an invalid member is served."),
  "serves-resource-metadata": ifNamed(
    "A request without a token gets a challenge, whose `resource_metadata` needs no token.",
  ),
};

const CLIENT_CHECKS = {
  "client-clean-wire": always("The client sends only well-formed messages and headers."),
  "client-valid-settings": always(
    "The client declares the settings that it was asked for, and they match the schema.",
  ),
  "client-valid-requests": always(
    "Each request and notification matches its schema and its protocol revision.",
  ),
  "client-valid-meta": always("Each of the extension's `_meta` entries matches its schema."),
  "client-valid-member": always("Each of the extension's members matches its schema."),
  "client-sends-required": always(
    "Each required entry or member is there while the extension is active.",
  ),
  "client-survives-errors": always(
    "One of the extension's errors, in answer to its request, does not stop the client.",
  ),
  "client-declares": ifNamed("The client declares the extension where it uses it."),
  "client-declares-in-notifications": ifNamed(
    "In revisions without a handshake, the client's notifications carry its declaration.",
  ),
  "client-silent-to-undeclared": ifNamed(
    "A server without the extension gets none of its messages, `_meta` entries or members.",
  ),
  "client-invalid-settings-as-absent": ifNamed(
    "A declaration with invalid settings counts as none.",
  ),
  "client-unknown-revision-as-absent": ifNamed(
    "A declaration with an unknown `revision` counts as none.",
  ),
  "client-validates-data": ifNamed(
    "Invalid notifications, entries, members and results do not reach the application.",
  ),
  "client-ignores-unknown-fields": ifNamed("Unknown settings and fields change nothing."),
  "client-ignores-undeclared-data": ifNamed(
    "Notifications, entries and members from a server without the extension change nothing.",
  ),
  "client-accepts-missing-meta": ifNamed(
    "A result or object without the `_meta` entry is accepted.",
  ),
  "client-accepts-missing-member": ifNamed("A result or object without the member is accepted."),
  "client-survives-invalid-data": ifNamed(
    "An invalid notification, entry or member does not stop the client, nor does a missing required one.",
  ),
  "client-survives-unknown-method": ifNamed("`-32601` for a method does not stop the client."),
};

export type ServerCheck = keyof typeof SERVER_CHECKS;
export type ClientCheck = keyof typeof CLIENT_CHECKS;
export type GenericCheck = ServerCheck | ClientCheck;

export const GENERIC_CHECKS: Record<GenericCheck, GenericCheckInfo> = {
  ...SERVER_CHECKS,
  ...CLIENT_CHECKS,
};

export function sideOfCheck(check: GenericCheck): Peer {
  return check in SERVER_CHECKS ? "server" : "client";
}
