import { type CoreMethod, define } from "./revision.js";

const uri = "file:///notes.txt";
const subscribes = { resources: { subscribe: true } };

const subscription: CoreMethod = {
  sender: "client",
  example: { params: { uri }, result: {}, capabilities: subscribes },
};

const list = (capability: string, member = capability): CoreMethod => ({
  sender: "client",
  example: { params: {}, result: { [member]: [] }, capabilities: { [capability]: {} } },
});

const listChanged = (capability: string): CoreMethod => ({
  sender: "server",
  example: { params: {}, capabilities: { [capability]: { listChanged: true } } },
});

export const revision = define({
  date: "2024-11-05",
  capabilitiesMethod: "initialize",
  allowsBatches: false,
  hasServerRequests: true,
  objectsHaveMeta: false,
  hasTasksExtension: false,
  reservesErrorCodes: false,
  http: { hasSessions: false, resumesStreams: false, errorStatuses: {} },
  adds: {
    methods: {
      initialize: { sender: "client" },
      "tools/call": {
        sender: "client",
        example: {
          params: { name: "greet" },
          result: { content: [{ type: "text", text: "Hello!" }] },
          capabilities: { tools: {} },
        },
      },
      "tools/list": list("tools"),
      "prompts/get": {
        sender: "client",
        example: {
          params: { name: "review" },
          result: { messages: [] },
          capabilities: { prompts: {} },
        },
      },
      "prompts/list": list("prompts"),
      "resources/read": {
        sender: "client",
        example: {
          params: { uri },
          result: { contents: [{ uri, text: "Hello!" }] },
          capabilities: { resources: {} },
        },
      },
      "resources/list": list("resources"),
      "resources/templates/list": list("resources", "resourceTemplates"),
      "resources/subscribe": subscription,
      "resources/unsubscribe": subscription,
      "completion/complete": {
        sender: "client",
        example: {
          params: {
            ref: { type: "ref/prompt", name: "review" },
            argument: { name: "language", value: "py" },
          },
          result: { completion: { values: ["python"] } },
          capabilities: { completions: {} },
        },
      },
      "logging/setLevel": {
        sender: "client",
        example: { params: { level: "info" }, result: {}, capabilities: { logging: {} } },
      },
      ping: { sender: "either", example: { params: {}, result: {}, capabilities: {} } },
      "roots/list": {
        sender: "server",
        example: { params: {}, result: { roots: [] }, capabilities: { roots: {} } },
      },
      "sampling/createMessage": { sender: "server" },
      "notifications/initialized": { sender: "client" },
      "notifications/roots/list_changed": { sender: "client" },
      "notifications/cancelled": { sender: "either" },
      "notifications/progress": {
        sender: "either",
        example: { params: { progressToken: 1, progress: 1 }, capabilities: {} },
      },
      "notifications/message": {
        sender: "server",
        example: { params: { level: "info", data: "Hello!" }, capabilities: { logging: {} } },
      },
      "notifications/tools/list_changed": listChanged("tools"),
      "notifications/prompts/list_changed": listChanged("prompts"),
      "notifications/resources/list_changed": listChanged("resources"),
      "notifications/resources/updated": {
        sender: "server",
        example: { params: { uri }, capabilities: subscribes },
      },
    },
    errors: [
      {
        code: -32700,
        name: "Parse error",
        named: /^parse ?error$/i,
        fits: /pars|json|malform|syntax/i,
      },
      {
        code: -32600,
        name: "Invalid request",
        named: /^invalid ?request(?: ?error)?$/i,
        fits: /valid|malform|bad request/i,
        isGeneral: true,
      },
      {
        code: -32601,
        name: "Method not found",
        named: /^method ?not ?found(?: ?error)?$/i,
        fits: /method|(?<!\w )not ?found|unknown|support|implement|availab|enabled|extension|capabilit/i,
      },
      {
        code: -32602,
        name: "Invalid params",
        named: /^invalid ?param(?:eter)?s(?: ?error)?$/i,
        fits: /valid|param|argument|unknown|unsupported|\bno\b|not|missing|malform|expired|already|bad|exceed/i,
        isGeneral: true,
      },
      {
        code: -32603,
        name: "Internal error",
        named: /^internal ?(?:server ?)?error$/i,
        fits: /internal|fail|error|unavailable|unexpected|time|could not|cannot/i,
        isGeneral: true,
      },
      {
        code: -32002,
        name: "Resource not found",
        named: /resource ?not ?found/i,
        fits: /^(?=.*resource).*(?:not ?found|missing|unknown|no such|exist)/is,
      },
    ],
    capabilities: ["experimental", "logging", "prompts", "resources", "tools", "roots", "sampling"],
    commonFields: ["_meta", "cursor", "nextCursor"],
    metaKeys: ["progressToken"],
  },
});
