import type { Extension } from "../../extension/extension.js";
import { featuresOf, featuresSentBy } from "../../extension/features.js";
import type { Definition } from "../../extension/schema.js";
import { codeSpan } from "../../report/markdown-text.js";
import { Examples } from "../../schema/example.js";
import { requiredSettingsOf } from "./example-values.js";
import { quote } from "./types/print-type.js";
import { printValue } from "./types/print-value.js";

/** The README's paragraphs on the package's root export. */
export function printUseWithoutSdk(packageName: string, extension: Extension): string[] {
  const introduction = `${codeSpan(packageName)} itself needs no SDK. It has the identifier, the keys, the method names and the types, \`declarationOf\` and \`negotiate\` for the negotiation, and \`parse\`, \`parseMessage\`, \`parseResult\` and \`findProblem\` to validate by the name of a definition.`;
  if (!extension.supportedRevisions.some(({ hasHandshake }) => hasHandshake)) {
    return [
      `${introduction} \`@modelcontextprotocol/sdk\` v1 speaks none of the extension's protocol versions.`,
    ];
  }
  return [
    `${introduction} On \`@modelcontextprotocol/sdk\` v1, where \`./server\` cannot load, a server starts like this:`,
    printServerOnV1(packageName, extension),
  ];
}

function printServerOnV1(packageName: string, extension: Extension): string {
  const entry = printEntry(extension);
  const method = printMethod(extension);
  const own = [
    "declarationOf",
    ...(method ? ["EXTENSION_ID"] : []),
    "negotiate",
    ...(entry ? ["parse"] : []),
    ...(method ? ["parseMessage", "parseResult"] : []),
  ];
  return `\`\`\`ts
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { isInitializeRequest${method ? ", McpError" : ""} } from "@modelcontextprotocol/sdk/types.js";
import { ${own.join(", ")} } from ${quote(packageName)};

const extensions = declarationOf("server", ${printValue(requiredSettingsOf(extension, "server"))});
const mcp = new McpServer({ name: "my-server", version: "1.0.0" }, { capabilities: { extensions } });

const transport = new StdioServerTransport();
let protocolVersion: string | undefined;
transport.onmessage = (message) => {
  if (isInitializeRequest(message)) protocolVersion = message.params.protocolVersion;
};
const isActive = () =>
  negotiate("client", mcp.server.getClientCapabilities(), protocolVersion).state === "active";

mcp.registerTool("greet", {}, () => ({
  content: [{ type: "text", text: ${entry ? '"Hello!"' : 'isActive() ? "Hello, peer!" : "Hello!"'} }],${entry ?? ""}
}));
${method ?? ""}
await mcp.connect(transport);
\`\`\``;
}

/** The first entry that a tool's result can have. */
function printEntry({ validSchema, identifier }: Extension): string | undefined {
  const entry = featuresOf(validSchema, "meta").find(
    ({ carrier }) => carrier.part === "result" && carrier.methods.includes("tools/call"),
  );
  const value = entry && printExample(entry.definition, "    ");
  if (!value) return undefined;
  const key = quote(entry.carrier.key ?? identifier);
  return `
  ...(isActive() && {
    _meta: { ${key}: parse(${quote(entry.definition.name)}, ${value}) },
  }),`;
}

/** The first request that a client can send. */
function printMethod({ validSchema }: Extension): string | undefined {
  const [method] = featuresSentBy(validSchema, "method", "client");
  const result = method?.definition.result;
  const value = result && printExample(result, "  ");
  if (!value) return undefined;
  const refusal = `
  if (!isActive()) {
    const requiredCapabilities = { extensions: { [EXTENSION_ID]: {} } };
    throw new McpError(-32021, \`This needs \${EXTENSION_ID}\`, { requiredCapabilities });
  }`;
  return `
mcp.server.fallbackRequestHandler = async (request) => {
  if (request.method !== ${quote(method.carrier.method)}) {
    throw new McpError(-32601, "Method not found");
  }${method.servesUndeclared ? "" : refusal}
  try {
    parseMessage(${quote(method.definition.name)}, request);
  } catch (problem) {
    throw new McpError(-32602, String(problem));
  }
  return parseResult(${quote(result.name)}, ${value});
};
`;
}

function printExample({ node }: Definition, indent: string): string | undefined {
  const value = new Examples().minimal([node]);
  return value === undefined ? undefined : printValue(value, 50, indent);
}
