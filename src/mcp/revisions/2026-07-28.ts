import { revision as previous } from "./2025-11-25.js";
import { revise } from "./revision.js";
import { IN_ALL_REVISIONS } from "./sdk-differences.js";

const envelope = {
  protocolVersion: "io.modelcontextprotocol/protocolVersion",
  clientCapabilities: "io.modelcontextprotocol/clientCapabilities",
  clientInfo: "io.modelcontextprotocol/clientInfo",
  serverInfo: "io.modelcontextprotocol/serverInfo",
};

const object = { type: "object" };
const string = { type: "string" };

export const revision = revise(previous, {
  date: "2026-07-28",
  capabilitiesMethod: "server/discover",
  envelope,
  hasServerRequests: false,
  hasTasksExtension: true,
  reservesErrorCodes: true,
  resultTypes: {
    complete: undefined,
    input_required: "InputRequiredResult",
    task: "CreateTaskResult",
  },
  interimResults: new Map([
    [
      "input_required",
      {
        methods: ["tools/call", "prompts/get", "resources/read"],
        inputs: {
          "elicitation/create": "elicitation",
          "roots/list": "roots",
          "sampling/createMessage": "sampling",
        },
      },
    ],
    ["task", { methods: ["tools/call"], extension: "io.modelcontextprotocol/tasks" }],
  ]),
  acknowledgments: new Map([["subscriptions/listen", "notifications/subscriptions/acknowledged"]]),
  caching: {
    methods: [
      "server/discover",
      "tools/list",
      "prompts/list",
      "resources/list",
      "resources/read",
      "resources/templates/list",
    ],
    base: "CacheableResult",
    members: { ttlMs: 0, cacheScope: "private" },
  },
  subscriptionFilters: {
    "notifications/tools/list_changed": { toolsListChanged: true },
    "notifications/prompts/list_changed": { promptsListChanged: true },
    "notifications/resources/list_changed": { resourcesListChanged: true },
    "notifications/resources/updated": { resourceSubscriptions: ["file:///notes.txt"] },
  },
  http: {
    hasSessions: false,
    resumesStreams: false,
    routingHeaders: {
      method: "mcp-method",
      name: "mcp-name",
      nameParams: {
        "tools/call": "name",
        "prompts/get": "name",
        "resources/read": "uri",
        "tasks/get": "taskId",
        "tasks/update": "taskId",
        "tasks/cancel": "taskId",
      },
    },
    errorStatuses: { [-32601]: 404, [-32020]: 400, [-32021]: 400, [-32022]: 400 },
  },
  adds: {
    methods: {
      "server/discover": { sender: "client" },
      "subscriptions/listen": { sender: "client" },
      "notifications/subscriptions/acknowledged": { sender: "server" },
      "notifications/progress": {
        ...previous.methods.get("notifications/progress"),
        sender: "server",
      },
      // Those of the Tasks extension.
      "tasks/cancel": { sender: "client" },
      "tasks/get": { sender: "client" },
      "tasks/update": { sender: "client" },
      "notifications/tasks": { sender: "server" },
    },
    errors: [
      {
        code: -32020,
        name: "Header mismatch",
        named: /header ?mismatch/i,
        fits: /header/i,
        draftCode: -32001,
      },
      {
        code: -32021,
        name: "Missing required client capability",
        named: /missing ?(?:required ?)?(?:client ?)?capabilit|required ?capabilities/i,
        fits: /capabilit|extension|declar|negotiat|advertis|support/i,
        draftCode: -32003,
        shape: {
          name: "MissingRequiredClientCapabilityError",
          topic: /capabilit/i,
          data: { requiredCapabilities: object },
        },
      },
      {
        code: -32022,
        name: "Unsupported protocol version",
        named: /unsupported ?protocol ?version/i,
        fits: /protocol|revision|support/i,
        draftCode: -32004,
        shape: {
          name: "UnsupportedProtocolVersionError",
          topic: /version/i,
          data: { requested: string, supported: { type: "array", items: string } },
        },
      },
    ],
    capabilities: ["extensions"],
    commonFields: [
      "resultType",
      "requestState",
      "inputRequests",
      "inputResponses",
      "ttlMs",
      "cacheScope",
    ],
    metaKeys: [
      ...Object.values(envelope),
      "io.modelcontextprotocol/logLevel",
      "io.modelcontextprotocol/subscriptionId",
      "traceparent",
      "tracestate",
      "baggage",
    ],
  },
  withdraws: {
    methods: {
      initialize: "server/discover",
      "logging/setLevel": "io.modelcontextprotocol/logLevel",
      "notifications/elicitation/complete": undefined,
      "notifications/initialized": undefined,
      "notifications/roots/list_changed": undefined,
      "notifications/tasks/status": "notifications/tasks",
      ping: undefined,
      "resources/subscribe": "subscriptions/listen",
      "resources/unsubscribe": "subscriptions/listen",
      "tasks/list": undefined,
      "tasks/result": "tasks/get",
    },
    names: [
      "Mcp-Session-Id",
      "Last-Event-ID",
      "elicitationId",
      "execution.taskSupport",
      "io.modelcontextprotocol/related-task",
      "io.modelcontextprotocol/model-immediate-response",
    ],
    errors: { [-32002]: "`-32602`", [-32042]: "an `input_required` result" },
  },
  shapes: {
    sdkBuilder: "buildSchemas2026",
    differences: [
      // A server's result says its type. The client's results, to sampling and the like, do not.
      { of: /^(?!CreateMessage|ListRoots|Elicit|GetTask)\w*Result$/, requires: ["resultType"] },
      { of: /^DiscoverResult$/, requires: ["ttlMs", "cacheScope"] },
      // The SDK reads it as a request's metadata.
      { of: /^\w*Notifications?Params$/, members: { _meta: object } },
      ...IN_ALL_REVISIONS,
    ],
  },
  pages: {
    changes: { title: "Key Changes", path: "changelog" },
    messages: { title: "Messages", path: "basic/index#messages" },
    errorCodes: { title: "Error Codes", path: "basic/index#error-codes" },
    meta: { title: "General fields", path: "basic/index#general-fields" },
    schemas: { title: "JSON Schema Usage", path: "basic/index#json-schema-usage" },
    toolNames: { title: "Tool Names", path: "server/tools#tool-names" },
    versioning: { title: "Versioning and Compatibility", path: "basic/versioning" },
    negotiation: { title: "Extension Negotiation", path: "basic/versioning#extension-negotiation" },
  },
});
