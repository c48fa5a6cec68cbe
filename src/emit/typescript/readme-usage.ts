import { capitalize } from "../../base/casing.js";
import { type CorePlace, targetsOf } from "../../extension/core-places.js";
import type { Extension } from "../../extension/extension.js";
import type { FeatureKind } from "../../extension/feature-kinds.js";
import {
  type Attachment,
  featuresOf,
  featuresSentBy,
  type MethodFeature,
} from "../../extension/features.js";
import { contentOf, directFieldsOf, listFields } from "../../extension/fields.js";
import { isRevisionSetting } from "../../extension/revision-setting.js";
import { type ExtensionSchema, settingsOf } from "../../extension/schema.js";
import {
  errorAt,
  type FillOptions,
  fillRegions,
  parseForFilling,
} from "../../markdown/edit/regions.js";
import { alignTable } from "../../markdown/edit/table.js";
import { parseRegions } from "../../markdown/parse.js";
import { datesOf, SUPPORTED_REVISIONS } from "../../mcp/revisions/index.js";
import { codeSpan } from "../../report/markdown-text.js";
import { listenerOf, notifierOf } from "./names.js";
import { printUseWithoutSdk } from "./readme-without-sdk.js";
import { accessTo, propertyKey } from "./types/print-type.js";
import { printValue } from "./types/print-value.js";

export const USAGE_MARKER = "mcp-extension:begin usage";

export interface Usage {
  packageName: string;
  schema: ExtensionSchema;
  extension: Extension;
}

/** The README, with its `usage` region made from the model. */
export function deriveReadme(text: string, usage: Usage, options: FillOptions = {}): string {
  const readme = parseForFilling(text, parseRegions);
  const unknown = readme.regions.find(({ kind }) => kind !== "usage");
  if (unknown) {
    throw errorAt(readme, unknown.beginMarker.start, 'unknown region. A README takes "usage".');
  }
  const contents = { now: () => printUsage(usage), earlier: () => [] };
  return fillRegions(readme, contents, options);
}

function printUsage(usage: Usage): string {
  const { packageName, schema, extension } = usage;
  const ofBoth = extension.required
    .filter(({ serverOnly }) => !serverOnly)
    .map(({ id }) => codeSpan(id));
  const rows = Object.values(ROWS).flatMap((list) => list(schema));
  return [
    `The extension is off until a peer opts in. A server installs ${codeSpan(packageName)} beside \`@modelcontextprotocol/server\`, and creates the extension once, outside the factory:`,
    printServer(usage),
    `A client installs it beside \`@modelcontextprotocol/client\`, and creates one for each \`Client\`:`,
    printClient(usage),
    ofBoth.length > 0 && `Both also need ${ofBoth.join(" and ")} among their \`extensions\`.`,
    schema.attachments.some(isGivenByAdopter) &&
      `A server imports \`metaFor\` and \`callOf\` from ${codeSpan(`${packageName}/tools`)}, and \`extension\` below is the client's. What \`metaFor\` makes is the \`_meta\` of a request's params, a result, a registration such as \`registerTool\`, or a content block. On a server, a value may be a function of the call, which gives each caller their own.`,
    rows.length > 0 && alignTable([["It adds", "In code"], ["-", "-"], ...rows]).join("\n"),
    ...printUseWithoutSdk(packageName, extension),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function printServer({ packageName }: Usage): string {
  return `\`\`\`ts
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createServerExtension } from ${JSON.stringify(`${packageName}/server`)};

const extensions = [createServerExtension()];

serveStdio(() => {
  const server = new McpServer({ name: "my-server", version: "1.0.0" }, { extensions });
  server.registerTool("greet", {}, () => ({ content: [{ type: "text", text: "Hello!" }] }));
  return server;
});
\`\`\``;
}

function printClient({ packageName, schema, extension }: Usage): string {
  const meta = featuresOf(schema, "meta").find(
    ({ carrier }) => carrier.part === "result" && carrier.methods.includes("tools/call"),
  );
  const request = featuresSentBy(schema, "method", "client").find(
    (each) => !needsParams(schema, each),
  );
  const uses = [
    'const result = await client.callTool({ name: "greet" });',
    `console.log(${meta ? READERS.result(meta) : "result.content"});`,
    request
      ? `if (extension.negotiation().state === "active") console.log(await extension${accessTo(request.name)}());`
      : "console.log(extension.negotiation());",
  ];
  return `\`\`\`ts
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createClientExtension } from ${JSON.stringify(`${packageName}/client`)};

const extension = createClientExtension();
const client = new Client(
  { name: "my-client", version: "1.0.0" },
  { extensions: [extension], ${printVersionOptions(extension)} },
);
await client.connect(new StdioClientTransport({ command: "node", args: ["server.js"] }));

${uses.join("\n")}
await client.close();
\`\`\``;
}

/** The SDK's client settles on the newest revision that it may, whether or not the spec claims it. */
function printVersionOptions({ supportedRevisions }: Extension): string {
  const dates = datesOf(supportedRevisions);
  return [
    supportedRevisions.some(({ hasHandshake }) => !hasHandshake) &&
      'versionNegotiation: { mode: "auto" }',
    SUPPORTED_REVISIONS.some(({ date }) => !dates.includes(date)) &&
      `supportedProtocolVersions: ${printValue(dates)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

const cell = (text: string) => codeSpan(text, { inTable: true });

/** What a feature is on the wire, and in an adopter's code. */
const ROWS: Record<FeatureKind, (schema: ExtensionSchema) => string[][]> = {
  setting: settingRows,
  method: (schema) =>
    featuresOf(schema, "method").map((method) => [
      `Request ${cell(method.carrier.method)}`,
      method.sender === "client"
        ? cell(`extension${accessTo(method.name)}(${needsParams(schema, method) ? "params" : ""})`)
        : `From the server. Only its types, in ${cell("ServerRequests")}`,
    ]),
  notification: (schema) =>
    featuresOf(schema, "notification").map(({ name, carrier, sender }) => [
      `Notification ${cell(carrier.method)}`,
      sender === "server"
        ? cell(`createClientExtension({ ${listenerOf(name)} })`)
        : `${cell(`extension.${notifierOf(name)}(params)`)}, ${cell(`createServerExtension({ ${listenerOf(name)} })`)}`,
    ]),
  meta: (schema) => featuresOf(schema, "meta").map(attachmentRow),
  member: (schema) => featuresOf(schema, "member").map(attachmentRow),
  error: (schema) =>
    featuresOf(schema, "error").map(({ name, carrier }) => [
      `Error ${cell(String(carrier.code))}`,
      cell(`extension.errorOf(error)?.name === "${name}"`),
    ]),
};

/** How the receiver reads an entry or a member. */
const READERS: Record<CorePlace, (entry: Attachment) => string> = {
  request: ({ name }) => `callOf(server, context).meta${accessTo(name)}`,
  result: ({ name, isImplicit }) => `extension.metaOf(result${isImplicit ? "" : `, "${name}"`})`,
  message: ({ name }) => `extension.messageMetaOf(message, "${name}")`,
  object: ({ name }) => `extension.objectMetaOf(object, "${name}")`,
};

function isGivenByAdopter({ isImplicit, carrier }: Attachment): boolean {
  return !isImplicit && carrier.place !== "message";
}

function attachmentRow(entry: Attachment): string[] {
  const { kind, name, carrier, sender, isRequired } = entry;
  const targets = targetsOf(carrier);
  const what = kind === "member" ? `Member ${cell(carrier.key ?? name)}` : "`_meta`";
  const where = `${carrier.objects ? "" : `the ${carrier.part} of `}${targets.map(cell).join(", ")}`;
  const metaFor = sender === "server" ? "metaFor" : "extension.metaFor";
  const give = cell(`${metaFor}("${targets[0]}", { ${propertyKey(name)}: value })`);
  const read = cell(READERS[carrier.place](entry));
  const receiver = sender === "server" ? "Client" : "Server";
  return [
    `${what} on ${where}${isRequired ? ", required" : ""}`,
    isGivenByAdopter(entry) ? `${capitalize(sender)}: ${give}. ${receiver}: ${read}` : read,
  ];
}

function settingRows(schema: ExtensionSchema): string[][] {
  return (["server", "client"] as const).flatMap((peer) => {
    const names = settingsOf(schema, peer)
      .flatMap((definition) =>
        listFields(contentOf(schema, definition)).filter(
          ({ name }) => !isRevisionSetting(definition.node, name),
        ),
      )
      .filter(({ name }) => !/[.[]/.test(name))
      .map(({ name }) => cell(name));
    const code = cell(`create${capitalize(peer)}Extension({ settings })`);
    const label = `${capitalize(peer)} setting${names.length > 1 ? "s" : ""}`;
    return names.length > 0 ? [[`${label} ${names.join(", ")}`, code]] : [];
  });
}

function needsParams(schema: ExtensionSchema, { definition }: MethodFeature): boolean {
  return [...directFieldsOf(contentOf(schema, definition)).values()].some(
    ({ required }) => required !== "never",
  );
}
