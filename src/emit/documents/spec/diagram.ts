import { type ExtensionSchema, ownMessagesOf, settingsOf } from "../../../extension/schema.js";
import { SERVER_MESSAGES } from "../../../mcp/core-requests.js";
import { isNotificationMethod } from "../../../mcp/names.js";
import type { Peer } from "../../../mcp/peers.js";

/** The lines of a Mermaid sequence diagram of all that the schema puts on the wire. */
export function drawSequence(schema: ExtensionSchema): string[] {
  const declaration = (peer: Peer) => `capabilities${listed(settingsOf(schema, peer))}`;
  const messages = ownMessagesOf(schema);
  const carriers = new Set(schema.meta.flatMap(({ methods }) => methods));
  const carried = (method: string, direction: string) =>
    listed(
      schema.meta.filter(
        (entry) => entry.direction === direction && entry.methods.includes(method),
      ),
      " in _meta",
    );

  const lines = [
    "participant Client",
    "participant Server",
    "Note over Client,Server: Negotiation",
    toServer(`server/discover or initialize, ${declaration("client")}`),
    toClient(declaration("server")),
    "Note over Client,Server: Active if both have declared the extension",
    ...[...carriers].flatMap((method) => {
      if (isNotificationMethod(method)) {
        return `Server--)Client: ${text(method + carried(method, "notification"))}`;
      }
      const request = method + carried(method, "request");
      return SERVER_MESSAGES.has(method)
        ? [`Server->>Client: ${text(request)}`, "Client-->>Server: result"]
        : [toServer(request), toClient(`result${carried(method, "result")}`)];
    }),
    ...messages
      .filter(({ kind }) => kind === "request")
      .flatMap(({ method, result }) => [toServer(method), toClient(result?.name ?? "result")]),
    ...optional(
      "During a request",
      messages
        .filter(({ kind }) => kind === "notification")
        .map(({ method }) => `Server--)Client: ${text(method)}`),
    ),
    ...optional(
      "Instead of a result",
      schema.errors.map(({ code, message }) => toClient(`error ${code} (${message})`)),
    ),
  ];
  return ["```mermaid", "sequenceDiagram", ...lines.map((line) => `    ${line}`), "```"];
}

const toServer = (label: string) => `Client->>Server: ${text(label)}`;
const toClient = (label: string) => `Server-->>Client: ${text(label)}`;

function optional(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`opt ${title}`, ...lines.map((line) => `    ${line}`), "end"] : [];
}

function listed(definitions: { name: string }[], place = ""): string {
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
