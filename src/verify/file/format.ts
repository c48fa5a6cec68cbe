import * as v from "valibot";
import { isJsonObject, type JsonObject } from "../../base/json.js";
import {
  datesOf,
  REVISION_DATE,
  revisionOf,
  SUPPORTED_REVISIONS,
} from "../../mcp/revisions/index.js";
import { GENERIC_CHECKS, type GenericCheck } from "../generic-checks.js";

/** The checks file. docs/verify.md and docs/steps.md describe it, and the build derives its JSON Schema. */

export const CHECKS_FORMAT = 1;
export const TRANSPORTS = ["stdio", "http"] as const;
/** The entry of `tools` that generic checks call. */
export const HARMLESS_TOOL = "harmless";
/** The role of a second caller that needs no entry under `callers`. */
export const OTHER_CALLER = "other";
export const MAX_WAIT_MS = 60_000;

const optional = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.optional(v.pipe(schema, v.description(description)));

/** Strict, because a misspelt member would leave something unchecked. */
const members = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject(entries, ({ expected, received, message }) => {
    if (expected === "never") return "Unknown member";
    return received === "undefined" && expected !== "Object" ? "Missing member" : message;
  });

const text = v.pipe(v.string(), v.nonEmpty("Empty text"));
const count = (most: number) => v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(most));
const word = v.pipe(v.string(), v.regex(/^\w+$/, "Expected letters, digits and underscores"));
const role = v.pipe(v.string(), v.regex(/^[\w-]+$/, "Expected letters, digits and hyphens"));
const listOf = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(v.array(item), v.nonEmpty("Empty list"));

// `v.record` would take a list too, and drop a key such as `constructor`.
const json = v.pipe(
  v.custom<JsonObject>(isJsonObject, "Expected a mapping"),
  v.metadata({ type: "object" }),
);

const supported = datesOf(SUPPORTED_REVISIONS);
const notSupported = ({ received }: { received: string }) =>
  `Expected a protocol revision such as ${supported.join(", ")}, but received ${received}`;
const protocols = listOf(
  v.pipe(
    v.string(notSupported),
    v.regex(REVISION_DATE, notSupported),
    v.check((date) => revisionOf(date).shapes !== undefined, notSupported),
    v.metadata({ examples: supported }),
  ),
);
const transports = listOf(v.picklist(TRANSPORTS));

const answer = members({
  result: v.optional(v.unknown()),
  error: v.optional(v.unknown()),
  status: optional(v.unknown(), "The HTTP status."),
  headers: optional(v.unknown(), "The HTTP headers, by lower-case name."),
});

const message = members({ method: text, params: v.optional(v.unknown()) });

const action = {
  declare: optional(
    v.union([v.literal(false), json], "Expected the client's settings, or false"),
    "The client's settings from here on, or false for no declaration.",
  ),
  capabilities: optional(json, "With `declare`: the client's other capabilities."),
  send: optional(text, "The method of a request."),
  params: optional(
    json,
    "The request's parameters. With `call`: those beside the name and arguments.",
  ),
  call: optional(text, "An entry of `tools`, or the name of a tool."),
  arguments: optional(json, "With `call`: the tool's arguments."),
  notify: optional(
    members({ method: text, params: v.optional(json) }),
    "A notification for the client to send.",
  ),
  listen: optional(word, "Opens the stream for notifications, under this name."),
  keepOpen: optional(word, "Goes on without the answer. Names the request's stream, and its id."),
  on: optional(word, "A stream, to look at what has come on it."),
  cancel: optional(word, "A stream, to end it as the transport demands."),
  waitMs: optional(v.unknown(), "A pause: a number, a captured one or a sum."),
  as: optional(text, "Who takes this step: `other`, or an entry of `callers`."),
  meta: optional(json, "Entries for the request's `_meta`."),
  answer: optional(
    v.record(v.string(), json),
    "By method: the client's result, whenever the server asks for that input.",
  ),
  without: optional(
    listOf(text),
    "What the request leaves out: definitions of required values, or keys of the file's `meta`.",
  ),
  headers: optional(
    v.record(v.string(), v.nullable(v.string())),
    "HTTP headers for this request. null removes one.",
  ),
  until: optional(answer, "Repeats the request until its answer matches."),
  atMost: optional(count(1000), "With `until`: how often to send it. The default is 50."),
  everyMs: optional(
    v.pipe(v.number(), v.minValue(0), v.maxValue(10_000)),
    "With `until`: the pause between requests. The default is 200.",
  ),
  given: optional(answer, "What the answer must match for the requirement to be testable."),
  expect: optional(answer, "What the answer must match for the requirement to be met."),
  notified: optional(message, "A notification that must come."),
  notNotified: optional(message, "A notification that must not come."),
  asked: optional(message, "A request for input that the server must make."),
  notAsked: optional(message, "A request for input that the server must not make."),
  unanswered: optional(v.literal(true), "With `on`: the request must get no response."),
  withinMs: optional(count(MAX_WAIT_MS), "How long to wait for what must come, or must not."),
};

const actionSchema = members(action);

const stepSchema = members({
  ...action,
  ifPossible: optional(text, "Names a further case, which is left out where it cannot be tested."),
  steps: optional(listOf(actionSchema), "With `ifPossible`: the steps of that case."),
  transports: optional(transports, "With `ifPossible`: the transports that the case is for."),
  last: optional(v.boolean(), "With `ifPossible`: run it after all else, as it uses something up."),
});

const clientStepSchema = members({
  declare: optional(
    v.union([v.literal(false), json], "Expected the server's settings, or false"),
    "In the first step: the server's settings, or false for no declaration.",
  ),
  receive: optional(text, "The method of a request to wait for."),
  params: optional(json, "With `receive` or `never`: what the client is asked to send."),
  expect: optional(
    members({ params: v.optional(v.unknown()), headers: v.optional(v.unknown()) }),
    "With `receive`: what the request must match.",
  ),
  notBeforeMs: optional(count(60_000), "With `receive`: the least time since the last reply."),
  notify: optional(
    listOf(members({ method: text, params: v.optional(json) })),
    "With `receive`: notifications to send before the reply.",
  ),
  reply: optional(
    members({ result: v.optional(json), error: v.optional(json) }),
    "With `receive`: an error, or members that replace those of the example result.",
  ),
  never: optional(text, "A method that the client must not send from here on."),
  finishes: optional(v.literal(true), "The client must exit with 0."),
});

const genericCheck = v.picklist(
  Object.keys(GENERIC_CHECKS) as GenericCheck[],
  ({ received }) => `${received} is not a generic check`,
);

const rowSchema = members({
  id: v.pipe(
    v.string(),
    v.regex(/^[a-z0-9]+(?:-[a-z0-9]+)*$/, "Expected lower-case words with hyphens"),
    v.description("A name that never changes."),
  ),
  level: v.picklist(["must", "should"]),
  text: v.pipe(text, v.description("The requirement, as the spec words it.")),
  source: optional(v.literal("schema"), "The row follows from the schema, and quotes no sentence."),
  file: optional(text, "The spec's file, from this one, if it is not `spec`."),
  line: optional(count(Number.MAX_SAFE_INTEGER), "The requirement's line in the spec."),
  side: optional(
    v.picklist(["server", "client", "both"]),
    "Whom it binds. The default follows from its checks.",
  ),
  protocols: optional(protocols, "The protocol revisions that it applies to. The default is all."),
  transports: optional(transports, "The transports that it applies to. The default is both."),
  generic: optional(v.union([genericCheck, listOf(genericCheck)]), "Built-in checks that test it."),
  about: optional(text, "Narrows `generic` to one method, or one definition of the schema."),
  setup: optional(v.union([text, listOf(text)]), "Entries of `setups` that run before `steps`."),
  steps: optional(listOf(stepSchema), "Requests that test it, in order."),
  clientSteps: optional(listOf(clientStepSchema), "What a mock server does to test a client."),
  tries: optional(count(5), "The steps fail only if they fail this many times in a row."),
  excluded: optional(text, "Why it cannot be tested."),
});

const toolSchema = members({
  name: optional(text, "Without one, the tool is called only if `--tool` names it."),
  arguments: v.optional(json),
  invalidArgumentsFor: optional(text, "Another entry, to be called with invalid arguments."),
  description: optional(text, "What the tool has to do, for those who name their own."),
});

const methodSchema = members({
  params: optional(json, "What generic checks send."),
  skip: optional(text, "Why generic checks must not send it."),
  mcpName: optional(text, "The parameter that the `Mcp-Name` header repeats."),
});

const callerSchema = members({
  description: optional(text, "Whose credentials `--caller` has to give."),
  sameCredentials: optional(v.literal(true), "It is the first caller, on another connection."),
});

export const checksFileSchema = members({
  formatVersion: v.literal(CHECKS_FORMAT),
  extension: v.pipe(text, v.description("The extension's identifier.")),
  protocols: v.pipe(protocols, v.description("The protocol revisions that the spec claims.")),
  spec: optional(text, "The spec's main file, from this one."),
  specUrl: optional(text, "Where the spec is published."),
  sep: optional(count(Number.MAX_SAFE_INTEGER), "The number of the extension's SEP."),
  schema: optional(
    v.union([text, v.pipe(v.array(text), v.minLength(1))]),
    "The schema's file, from this one, or a list of its files.",
  ),
  clientSettings: optional(json, "What a client declares, unless a step says otherwise."),
  serverSettings: optional(json, "What a mock server declares."),
  capabilities: optional(json, "The client's other capabilities, such as further extensions."),
  tools: optional(v.record(v.string(), toolSchema), "The tools that checks call, by their role."),
  methods: optional(v.record(v.string(), methodSchema), "How a message is sent."),
  meta: optional(json, "Entries for the `_meta` of every request that a step sends."),
  callers: optional(v.record(role, callerSchema), "Further callers, by their role."),
  setups: optional(
    v.record(v.string(), listOf(actionSchema)),
    "Steps that bring the server into a state, by name.",
  ),
  requirements: v.pipe(
    v.array(rowSchema),
    v.description("A row for each MUST and SHOULD, and for any other sentence that is tested."),
  ),
});

export type ChecksData = v.InferOutput<typeof checksFileSchema>;
export type RowData = v.InferOutput<typeof rowSchema>;
export type ServerCheckStep = v.InferOutput<typeof stepSchema>;
export type ClientCheckStep = v.InferOutput<typeof clientStepSchema>;
export type StepAction = v.InferOutput<typeof actionSchema>;
export type AnswerPattern = v.InferOutput<typeof answer>;
export type MessagePattern = v.InferOutput<typeof message>;
export type ToolEntry = v.InferOutput<typeof toolSchema>;
export type Transport = (typeof TRANSPORTS)[number];
