import { printJson } from "../../base/json.js";
import { byKind, type KindTable } from "../../extension/features.js";
import { CLIENT_CAPABILITIES_KEY, PROTOCOL_VERSION_KEY } from "../../mcp/names.js";
import { otherPeer } from "../../mcp/peers.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { codeSpan } from "../../report/markdown-text.js";
import type { ShownAttachment, ShownFeature, ShownFeatures } from "../feature-examples.js";

/** The paragraphs that version 0.2.0 wrote into a spec. While they are unchanged, they are the tool's. */

const EARLIER = "that implement an earlier revision of this extension do not know";
const NOT_RELIED_ON = "so a server **SHOULD NOT** rely on a client acting on it.";

/** The one in which 0.2.0 showed its examples. */
const SHOWN_REVISION = "2026-07-28";

const PARAGRAPHS: KindTable<string[], [identifier: string], ShownFeatures> = {
  setting: (setting, identifier) => {
    const { sender, isRequired } = setting;
    const name = codeSpan(setting.name);
    return [
      isRequired
        ? `A ${sender} **MUST** declare ${name}.`
        : `A ${sender} **MAY** declare ${name}. A ${otherPeer(sender)} **MUST** accept a declaration without ${name}, because ${sender}s ${EARLIER} it.`,
      showDeclaration(setting, identifier),
    ];
  },
  method: ({ carrier, servesUndeclared }) => {
    const method = codeSpan(carrier.method);
    const when = servesUndeclared
      ? "to a server that has declared the extension"
      : "while the extension is active";
    return [
      `A client **MAY** send ${method} ${when}. A server that implements ${method} **MUST** answer with the result below or with an error. Servers ${EARLIER} the method, so a client **SHOULD** be prepared for error \`-32601\` (Method not found).`,
    ];
  },
  notification: ({ carrier }) => {
    const method = codeSpan(carrier.method);
    return [
      `A server **MAY** send ${method} while it handles a request for which the extension is active. The server **MUST** send ${method} on the stream of that request, before the result. Clients ${EARLIER} the notification, ${NOT_RELIED_ON}`,
    ];
  },
  meta: (entry) => [describeEntry(entry), "In revision 2025-11-25:"],
  member: () => [],
  error: ({ definition, carrier }) => {
    const name = codeSpan(definition.name);
    return [
      `A server **MAY** answer a request with the error ${name}. A server that returns ${name} **MUST** use the code \`${carrier.code}\`. The \`data\` of ${name} **MUST** match the table below. Clients ${EARLIER} ${name}, ${NOT_RELIED_ON}`,
    ];
  },
};

/** Those of the worked example's messages that have other words now. */
export const FORMER_EXAMPLE_SECTIONS = `An interim result, such as one that asks for more input, **MUST NOT** count against the budget.

A client **MAY** send this request to learn the state of its budget. The server **MUST** answer with the caller's current figures, and **MUST NOT** count the request against the budget.

A server **SHOULD** send this notification whenever a tool call leaves fewer calls than the client's \`warnBelow\` setting. The server **MUST** send the notification before the result of that call, on the same stream.

A server **MAY** send this notification when a tool call leaves few calls. The server **MUST** send the notification before the result of that call, on the same stream.`;

/** Without the heading, the description, the tables and the examples that are the same today. */
export function formerSectionOf(feature: ShownFeature, identifier: string): string {
  return byKind(PARAGRAPHS, feature, identifier).join("\n\n");
}

export function formerExceptionOf({ servesUndeclared, carrier, definition }: ShownFeature): string {
  if (!servesUndeclared) return "";
  return "method" in carrier
    ? `As an exception, a server **MUST** answer ${codeSpan(carrier.method)} whether or not the client has declared the extension.`
    : `As an exception, a peer **MAY** send and read a ${codeSpan(definition.name)} whether or not the other has declared the extension.`;
}

function showDeclaration({ sender, settings }: ShownFeatures["setting"], identifier: string) {
  const capabilities = { extensions: { [identifier]: settings } };
  const _meta = { [PROTOCOL_VERSION_KEY]: SHOWN_REVISION, [CLIENT_CAPABILITIES_KEY]: capabilities };
  const result = {
    resultType: "complete",
    supportedVersions: [SHOWN_REVISION],
    capabilities,
    ttlMs: 0,
    cacheScope: "private",
  };
  const message =
    sender === "client"
      ? printJson({ jsonrpc: "2.0", id: 1, method: "server/discover", params: { _meta } })
      : printJson({ jsonrpc: "2.0", id: 1, result });
  return `\`\`\`json\n${message}\n\`\`\``;
}

function describeEntry(entry: ShownAttachment): string {
  const { sender, carrier, key, servesUndeclared, ignoreInvalid } = entry;
  const { place, part, methods } = carrier;
  const [name, receiver] = [codeSpan(entry.definition.name), otherPeer(sender)];
  const list = new Intl.ListFormat("en", { type: "disjunction" }).format(
    methods.map(
      (each) =>
        codeSpan(each) +
        (NEWEST_REVISION.withdrawnMethods.has(each) && place !== "message"
          ? " (up to 2025-11-25)"
          : ""),
    ),
  );
  const carriers = place === "message" ? `its ${list} ${part}s` : `a ${list} ${part}`;
  const onInvalid =
    sender === "client" && !ignoreInvalid
      ? "**SHOULD** answer with error `-32602` (Invalid params)"
      : `**MUST** ${part === "result" ? "use" : "handle"} the ${part} as if it had none`;
  return `${servesUndeclared ? "A" : "While the extension is active, a"} ${sender} **MAY** put a ${name} in the \`_meta\` of ${carriers}, under the key \`${key}\`. A ${receiver} **MUST** accept a ${part} without a ${name}, because ${sender}s ${EARLIER} it. A ${receiver} that receives an invalid ${name} ${onInvalid}.`;
}
