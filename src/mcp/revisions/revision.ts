import type { JsonObject } from "../../base/json.js";
import type { Peer } from "../peers.js";

/** What one revision of MCP has. Each other file in this folder that is named by a date holds one. */
export interface Revision extends Rules {
  date: string;
  previous?: Revision;
  /** For a date that this tool does not know: the date of the revision whose data stands in. */
  readAs?: string;
  /** Whether peers negotiate once, in `initialize`. If not, each request has the `envelope`. */
  hasHandshake: boolean;
  /** Whether every message that the revision before it allows is still allowed. */
  onlyAddsShapes: boolean;
  methods: ReadonlyMap<string, CoreMethod>;
  errors: readonly CoreError[];
  /** The names that it or an earlier revision has defined. */
  names: Record<NameKind, readonly string[]>;
  /** Methods of earlier revisions that it lacks, with the name that took over, if any. */
  withdrawnMethods: ReadonlyMap<string, string | undefined>;
  /** Headers, fields and `_meta` keys of earlier revisions that it lacks. */
  withdrawnNames: readonly string[];
  /** Errors of earlier revisions that it forbids sending. */
  retiredErrors: readonly RetiredError[];
}

/** The parts that a later revision keeps, unless it states them anew. */
interface Rules {
  /** The request whose result has the server's capabilities. */
  capabilitiesMethod: string;
  envelope?: Envelope;
  allowsBatches: boolean;
  /** Whether a server sends its requests as messages. If not, it asks for input in a result. */
  hasServerRequests: boolean;
  /** Whether the core objects, such as `Tool`, have `_meta`. */
  objectsHaveMeta: boolean;
  /** Whether its methods and shapes for tasks are those of the Tasks extension. */
  hasTasksExtension: boolean;
  /** Whether -32000 to -32019 are closed to new use, and -32020 to -32099 are MCP's alone. */
  reservesErrorCodes: boolean;
  /** The values of `resultType`, with the shape of each that is not the method's usual one. */
  resultTypes?: Readonly<Record<string, string | undefined>>;
  /** Who may get a result of each type but `complete`. */
  interimResults?: ReadonlyMap<string, InterimResult>;
  /** The requests that stay open, each with the notification that acknowledges it. */
  acknowledgments?: ReadonlyMap<string, string>;
  /** The methods whose results say how they may be cached, their base type, and the members that forbid caching. */
  caching?: { methods: readonly string[]; base: string; members: JsonObject };
  /** The notifications that come only after `subscriptions/listen`, with a filter that asks for each. */
  subscriptionFilters?: Readonly<Record<string, JsonObject>>;
  http: HttpRules;
  /** Without them, `verify` cannot speak the revision. */
  shapes?: ShapeSource;
  /** The pages that rules cite, each by its path within the revision's specification. */
  pages?: Readonly<Record<PageName, { title: string; path: string }>>;
}

/** The `_meta` keys of what each request and result says about its sender. */
export interface Envelope {
  protocolVersion: string;
  clientCapabilities: string;
  clientInfo: string;
  serverInfo: string;
}

interface InterimResult {
  methods: readonly string[];
  /** The extension that the client must have declared. */
  extension?: string;
  /** The methods in its `inputRequests`, each with the capability that the client must have declared. */
  inputs?: Record<string, string>;
}

interface HttpRules {
  /** Whether the handshake may open a session, which `Mcp-Session-Id` names from then on. */
  hasSessions: boolean;
  /** Whether a server may end a stream early, and have the client resume it. */
  resumesStreams: boolean;
  /** Headers that repeat parts of a request for proxies, and the parameter that `name` repeats. */
  routingHeaders?: { method: string; name: string; nameParams: Readonly<Record<string, string>> };
  /** The status for each error code whose status is not 200. */
  errorStatuses: Readonly<Record<number, number>>;
}

export interface CoreMethod {
  sender: Peer | "either";
  /** Given for the methods that can carry an extension's `_meta`. */
  example?: MethodExample;
}

/** A method's smallest exchange. */
export interface MethodExample {
  params: JsonObject;
  /** Requests only. */
  result?: JsonObject;
  /** What a peer declares in order to answer the request, or to send the notification. */
  capabilities: JsonObject;
}

export interface CoreError {
  code: number;
  name: string;
  /** Matches the name as authors write it. */
  named: RegExp;
  /** Matches any description that fits the code's meaning. */
  fits: RegExp;
  /** Whether it covers so many failures that authors rightly describe their own case with it. */
  isGeneral?: boolean;
  /** Its number in drafts of the revision that brought it. */
  draftCode?: number;
  /** Its name in MCP's schema, what its `message` speaks of, and the members that its `data` needs. */
  shape?: { name: string; topic: RegExp; data: JsonObject };
}

export interface RetiredError extends CoreError {
  /** Completes "Use …". */
  instead: string;
}

/** `commonFields` are the members that the params or result of any method may have. */
type NameKind = "capabilities" | "commonFields" | "metaKeys";

export type PageName =
  | "changes"
  | "messages"
  | "errorCodes"
  | "meta"
  | "schemas"
  | "toolNames"
  | "versioning"
  | "negotiation";

/** How the build derives the shapes of a revision's messages from the official SDK. */
export interface ShapeSource {
  /** The function in the SDK's server package that builds them. */
  sdkBuilder: string;
  differences: readonly ShapeDifference[];
}

/** A change to the schemas of the SDK, which has one set for several revisions and is a lenient reader. */
export interface ShapeDifference {
  /** The definitions that it applies to. */
  of: RegExp;
  /** They do not exist, and neither do the alternatives and members that refer to them. */
  isAbsent?: true;
  /** Members that a sender must write. */
  requires?: string[];
  /** Members with another schema; `true` for one that the revision does not define. */
  members?: Record<string, JsonObject | true>;
}

interface RevisionChanges extends Partial<Rules> {
  date: string;
  onlyAddsShapes?: true;
  adds?: Partial<Record<NameKind, string[]>> & {
    /** A method that exists already is stated anew. */
    methods?: Record<string, CoreMethod>;
    errors?: CoreError[];
  };
  withdraws?: {
    /** Each with the name that takes over, if any. */
    methods?: Record<string, string | undefined>;
    names?: string[];
    /** By code, what to use instead. */
    errors?: Record<number, string>;
  };
}

/** The first revision, which states all rules. */
export function define(data: RevisionChanges & Rules): Revision {
  const { adds: _adds, withdraws: _withdraws, ...rules } = data;
  const nothing: Revision = {
    ...rules,
    hasHandshake: false,
    onlyAddsShapes: false,
    methods: new Map(),
    errors: [],
    names: { capabilities: [], commonFields: [], metaKeys: [] },
    withdrawnMethods: new Map(),
    withdrawnNames: [],
    retiredErrors: [],
  };
  return { ...revise(nothing, data), previous: undefined };
}

/** A revision that is stated as a change to the one before it. */
export function revise(previous: Revision, changes: RevisionChanges): Revision {
  const { adds = {}, withdraws = {}, onlyAddsShapes = false, ...rules } = changes;
  const withdrawn = new Map(Object.entries(withdraws.methods ?? {}));
  const methods = new Map([...previous.methods, ...Object.entries(adds.methods ?? {})]);
  for (const name of withdrawn.keys()) methods.delete(name);
  const retired = previous.errors.flatMap((error) => {
    const instead = withdraws.errors?.[error.code];
    return instead === undefined ? [] : { ...error, instead };
  });
  const namesOf = (kind: NameKind) => [...previous.names[kind], ...(adds[kind] ?? [])];
  return {
    ...previous,
    ...rules,
    previous,
    hasHandshake: methods.has("initialize"),
    onlyAddsShapes,
    methods,
    errors: [
      ...previous.errors.filter(({ code }) => withdraws.errors?.[code] === undefined),
      ...(adds.errors ?? []),
    ],
    names: {
      capabilities: namesOf("capabilities"),
      commonFields: namesOf("commonFields"),
      metaKeys: namesOf("metaKeys"),
    },
    withdrawnMethods: new Map(
      [...previous.withdrawnMethods, ...withdrawn].filter(([name]) => !methods.has(name)),
    ),
    withdrawnNames: [...previous.withdrawnNames, ...(withdraws.names ?? [])],
    retiredErrors: [...previous.retiredErrors, ...retired],
  };
}

/** For messages. It admits where the data is another revision's. */
export function revisionName({ date, readAs }: Revision): string {
  return readAs ? `${date} (read as ${readAs})` : date;
}

export function hasError({ errors }: Revision, code: number): boolean {
  return errors.some((error) => error.code === code);
}

export function retires({ retiredErrors }: Revision, code: number): boolean {
  return retiredErrors.some((error) => error.code === code);
}

/** The `_meta` entries that it requires of each request. */
export function envelopeOf(
  { date, envelope }: Revision,
  capabilities: JsonObject,
  clientInfo?: JsonObject,
): JsonObject {
  if (!envelope) return {};
  return {
    [envelope.protocolVersion]: date,
    ...(clientInfo && { [envelope.clientInfo]: clientInfo }),
    [envelope.clientCapabilities]: capabilities,
  };
}

/** What it requires of a final result of `method` or, without one, of any. Nothing is cached. */
export function resultMembersOf({ resultTypes, caching }: Revision, method?: string): JsonObject {
  const isCacheable = method === undefined || caching?.methods.includes(method);
  return { ...(resultTypes && { resultType: "complete" }), ...(isCacheable && caching?.members) };
}
