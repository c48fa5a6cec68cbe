import { capitalize } from "../../../base/casing.js";
import { groupBy } from "../../../base/group-by.js";
import type { MessagePart } from "../../../extension/core-places.js";
import type { FeatureKind } from "../../../extension/feature-kinds.js";
import type { Attachment } from "../../../extension/features.js";
import { featuresOf, featuresSentBy } from "../../../extension/features.js";
import { type Definition, type ExtensionSchema, settingsOf } from "../../../extension/schema.js";
import { pathTo } from "../../../mcp/core-objects.js";
import { otherPeer, type Peer } from "../../../mcp/peers.js";
import { SUPPORTED_REVISIONS } from "../../../mcp/revisions/index.js";
import type { Revision } from "../../../mcp/revisions/revision.js";

const ARROWS: Record<MessagePart, string> = {
  request: "->>",
  result: "-->>",
  notification: "--)",
};

/** In the order in which the diagram shows them. */
const LINES: Record<
  FeatureKind,
  (schema: ExtensionSchema, claimed: readonly Revision[]) => string[]
> = {
  setting: (schema, claimed) => {
    const methods = [...new Set(claimed.map(({ capabilitiesMethod }) => capabilitiesMethod))];
    const declaration = (peer: Peer) => `capabilities${listed(settingsOf(schema, peer))}`;
    return [
      "Note over Client,Server: Negotiation",
      arrow("client", "request", `${methods.join(" or ")}, ${declaration("client")}`),
      arrow("server", "result", declaration("server")),
      "Note over Client,Server: Active if both have declared the extension",
    ];
  },
  meta: drawCoreMessages,
  // They are drawn with the entries, since one message can have both.
  member: () => [],
  method: (schema) => {
    const draw = (sender: Peer) =>
      featuresSentBy(schema, "method", sender).flatMap(({ carrier, definition }) => [
        arrow(sender, "request", carrier.method),
        arrow(otherPeer(sender), "result", definition.result?.name ?? "result"),
      ]);
    return [...draw("client"), ...optional("Where a server may send requests", draw("server"))];
  },
  notification: (schema) => {
    const draw = (sender: Peer) =>
      featuresSentBy(schema, "notification", sender).map(({ carrier }) =>
        arrow(sender, "notification", carrier.method),
      );
    return [...draw("client"), ...optional("During a request", draw("server"))];
  },
  error: (schema) =>
    optional(
      "Instead of a result",
      featuresOf(schema, "error").map(({ sender, carrier: { code, message } }) =>
        arrow(sender, "result", `error ${code} (${message})`),
      ),
    ),
};

/** The lines of a Mermaid sequence diagram of all that the schema puts on the wire. */
export function drawSequence(schema: ExtensionSchema, claimed = SUPPORTED_REVISIONS): string[] {
  const lines = [
    "participant Client",
    "participant Server",
    ...Object.values(LINES).flatMap((draw) => draw(schema, claimed)),
  ];
  return ["```mermaid", "sequenceDiagram", ...lines.map((line) => `    ${line}`), "```"];
}

/** Each core exchange that carries an entry or a member, once. */
function drawCoreMessages({ attachments }: ExtensionSchema): string[] {
  const uses = attachments.flatMap((attachment) => {
    const { definition, sender, carrier } = attachment;
    const part: MessagePart = carrier.part === "object" ? "result" : carrier.part;
    return carrier.methods.map((method) => {
      return { definition, sender, method, part, place: describePlace(attachment, method) };
    });
  });
  return [...groupBy(uses, ({ method }) => method)].flatMap(([method, entries]) => {
    const draw = (from: Peer, part: MessagePart, label: string) => {
      const carried = entries.filter((each) => each.part === part);
      const groups = [...groupBy(carried, ({ place }) => place)].map(([place, group]) =>
        listed(
          group.map(({ definition }) => definition),
          place,
        ),
      );
      return arrow(from, part, label + groups.join(","));
    };
    const [{ sender, part }] = entries as [(typeof uses)[number]];
    if (part === "notification") return draw(sender, part, method);
    const asker = part === "result" ? otherPeer(sender) : sender;
    return [draw(asker, "request", method), draw(otherPeer(asker), "result", "result")];
  });
}

function describePlace({ kind, carrier: { objects } }: Attachment, method: string): string {
  const object = objects?.find((each) => pathTo(each, method));
  if (kind === "meta") return object ? ` in _meta of a ${object}` : " in _meta";
  return object ? ` on a ${object}` : "";
}

function arrow(from: Peer, part: MessagePart, label: string): string {
  return `${capitalize(from)}${ARROWS[part]}${capitalize(otherPeer(from))}: ${text(label)}`;
}

function optional(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`opt ${title}`, ...lines.map((line) => `    ${line}`), "end"] : [];
}

function listed(definitions: Definition[], place = ""): string {
  return definitions.length > 0
    ? ` with ${definitions.map(({ name }) => name).join(", ")}${place}`
    : "";
}

/** To Mermaid, `;` ends a statement, and `#`, `%`, `<`, `:` and `$` can each start markup. */
function text(label: string): string {
  return label.replace(
    /[^\w ./,()\u00A1-\u2027\u202F-\u{10FFFF}-]/gu,
    (mark) => `#${mark.codePointAt(0)};`,
  );
}
