import { capitalize } from "../../base/casing.js";
import { type MetaDefinition, placeOf } from "../../extension/declarations.js";
import type { RequiredExtension } from "../../extension/document/required-extensions.js";
import { contentOf, directFieldsOf, listFields } from "../../extension/fields.js";
import { isRevisionSetting } from "../../extension/revision-setting.js";
import {
  type Definition,
  type ExtensionSchema,
  ownMessagesOf,
  settingsOf,
} from "../../extension/schema.js";
import {
  errorAt,
  type FillOptions,
  fillRegions,
  parseForFilling,
} from "../../markdown/edit/regions.js";
import { alignTable } from "../../markdown/edit/table.js";
import { codeSpan } from "../../report/markdown-text.js";
import { accessTo } from "./types/print-type.js";
import { codeNameOf } from "./types/tables.js";
import { isNamedMeta, keyOf } from "./types/types.js";

export const USAGE_MARKER = "mcp-extension:begin usage";

export interface Usage {
  packageName: string;
  schema: ExtensionSchema;
  required: RequiredExtension[];
}

/** The README, with its `usage` region made from the model. */
export function deriveReadme(text: string, usage: Usage, options: FillOptions = {}): string {
  // Most of a README is not parsed: the sections below the last marker, and any comment around it.
  const last = Math.max(...["mcp-extension:", "-->", "*/}"].map((mark) => text.lastIndexOf(mark)));
  const next = text.indexOf("\n## ", last);
  const cut = next < 0 ? text.length : next;
  const readme = parseForFilling(text.slice(0, cut));
  const unknown = readme.regions.find(({ kind }) => kind !== "usage");
  if (unknown) {
    throw errorAt(readme, unknown.beginMarker.start, 'unknown region. A README takes "usage".');
  }
  const contents = { now: () => printUsage(usage), earlier: () => [] };
  return fillRegions(readme, contents, options) + text.slice(cut);
}

function printUsage(usage: Usage): string {
  const { packageName, schema, required } = usage;
  const ofBoth = required.filter(({ serverOnly }) => !serverOnly).map(({ id }) => codeSpan(id));
  const rows = featureTable(schema);
  return [
    `The extension is off until a peer opts in. A server installs ${codeSpan(packageName)} beside \`@modelcontextprotocol/server\`, and creates the extension once, outside the factory:`,
    printServer(usage),
    `A client installs it beside \`@modelcontextprotocol/client\`, and creates one for each \`Client\`:`,
    printClient(usage),
    ofBoth.length > 0 && `Both also need ${ofBoth.join(" and ")} among their \`extensions\`.`,
    rows.length > 0 && alignTable([["It adds", "In code"], ["-", "-"], ...rows]).join("\n"),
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

function printClient({ packageName, schema }: Usage): string {
  const meta = schema.meta.find(
    ({ direction, methods }) => direction === "result" && methods.includes("tools/call"),
  );
  const request = ownMessagesOf(schema).find(
    (message) => message.kind === "request" && !needsParams(schema, message),
  );
  const uses = [
    'const result = await client.callTool({ name: "greet" });',
    `console.log(${meta ? codeToRead(meta) : "result.content"});`,
    request
      ? `if (extension.negotiation().state === "active") console.log(await extension${accessTo(keyOf(request))}());`
      : "console.log(extension.negotiation());",
  ];
  return `\`\`\`ts
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createClientExtension } from ${JSON.stringify(`${packageName}/client`)};

const extension = createClientExtension();
const client = new Client(
  { name: "my-client", version: "1.0.0" },
  { extensions: [extension], versionNegotiation: { mode: "auto" } },
);
await client.connect(new StdioClientTransport({ command: "node", args: ["server.js"] }));

${uses.join("\n")}
await client.close();
\`\`\``;
}

function featureTable(schema: ExtensionSchema): string[][] {
  const cell = (text: string) => codeSpan(text, { inTable: true });
  const settings = (["server", "client"] as const).flatMap((peer) => {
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
  const messages = ownMessagesOf(schema).map((message) => {
    const [method, key] = [cell(message.method), keyOf(message)];
    return message.kind === "request"
      ? [
          `Request ${method}`,
          cell(`extension${accessTo(key)}(${needsParams(schema, message) ? "params" : ""})`),
        ]
      : [`Notification ${method}`, cell(`createClientExtension({ on${capitalize(key)} })`)];
  });
  const meta = schema.meta.map((entry) => [
    `\`_meta\` on the ${entry.direction} of ${entry.methods.map((method) => cell(method)).join(", ")}`,
    placeOf(entry) === "request" ? "The client attaches it" : cell(codeToRead(entry)),
  ]);
  const errors = schema.errors.map(({ name, code }) => [
    `Error ${cell(String(code))}`,
    cell(`extension.errorOf(error)?.name === "${codeNameOf(name, "error")}"`),
  ]);
  return [...settings, ...messages, ...meta, ...errors];
}

function codeToRead(entry: MetaDefinition): string {
  const name = isNamedMeta(entry) ? `, "${codeNameOf(entry.name, "meta")}"` : "";
  return placeOf(entry) === "message"
    ? `extension.messageMetaOf(message${name})`
    : `extension.metaOf(result${name})`;
}

function needsParams(schema: ExtensionSchema, request: Definition): boolean {
  return [...directFieldsOf(contentOf(schema, request)).values()].some(
    ({ required }) => required !== "never",
  );
}
