import {
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type RequestTypeMap,
  type Result,
  type ResultTypeMap,
  type SpecTypes,
} from "@modelcontextprotocol/server";
import type { ActiveCallContext, CallContext, CallContextFor } from "./call.js";
import { mapObjects, methodsWith } from "./core-objects.js";
import { report } from "./errors.js";
import type { Awaitable, Extension, ExtensionTypes, NamesOn, PlacesIn } from "./extension.js";
import {
  describeEntry,
  entriesOn,
  entryValue,
  type Message,
  type NamedEntry,
  withEntry,
} from "./meta.js";
import {
  assertRequired,
  completeMeta,
  createPendingMeta,
  type PendingMeta,
  type Sender,
  unpackMeta,
} from "./outgoing-meta.js";
import { validatorFor } from "./validation.js";

/** How an extension gives the entries and members of a server's results. */
export interface ServerMetaHandlers<Types extends ExtensionTypes> {
  /** Gives each entry or member to a finished result that has none, for the clients that it serves. */
  resultMeta?: {
    [Name in keyof Types["resultMeta"]]?: (
      call: CallContextFor<Types, Types["resultMeta"][Name]>,
      request: RequestTypeMap[Types["resultMeta"][Name]["method"]],
      result: ResultTypeMap[Types["resultMeta"][Name]["method"]],
    ) => Awaitable<Types["resultMeta"][Name]["value"] | undefined>;
  };
  /** The same for each core object in such a result. */
  objectMeta?: {
    [Name in keyof Types["objectMeta"]]?: (
      call: CallContextFor<Types, Types["objectMeta"][Name]>,
      object: SpecTypes[Types["objectMeta"][Name]["object"]],
    ) => Awaitable<Types["objectMeta"][Name]["value"] | undefined>;
  };
  /** Runs once for each finished tool call, and gives its result's `ToolResultMeta`, if any. */
  onToolResult?(
    call: ActiveCallContext<Types>,
    result: Result,
  ): Awaitable<Types["toolResultMeta"] | undefined>;
}

type Values<Types extends ExtensionTypes, Table extends ValueTable, Place> = {
  [Name in NamesOn<Table, Place>]?:
    | Table[Name]["value"]
    | ((call: CallContextFor<Types, Table[Name]>) => Awaitable<Table[Name]["value"] | undefined>);
};

type ValueTable = Record<string, { value: unknown }>;

/** Makes the `_meta` of a core object, or of a method's result. A function gives each caller's value. */
export type ServerMetaFor<Types extends ExtensionTypes> = <
  Place extends PlacesIn<Types["objectMeta"]> | PlacesIn<Types["resultMeta"]>,
>(
  place: Place,
  values: Place extends PlacesIn<Types["objectMeta"]>
    ? Values<Types, Types["objectMeta"], Place>
    : Values<Types, Types["resultMeta"], Place>,
) => PendingMeta;

export function bindMetaFor<Types extends ExtensionTypes>(
  extension: Extension<Types>,
): ServerMetaFor<Types> {
  return (place, values) => {
    const { objectMeta, resultMeta } = extension;
    const entries = [objectMeta, resultMeta].flatMap((table) => entriesOn(table, place));
    return createPendingMeta(extension, entries, place, values);
  };
}

/** The core methods whose params or result can have one of the extension's entries or members. */
export function methodsWithMeta<Types extends ExtensionTypes>({
  requestMeta = {},
  resultMeta = {},
  objectMeta = {},
}: Extension<Types>): string[] {
  return [
    ...[requestMeta, resultMeta].flatMap(Object.values).flatMap(({ methods }) => methods),
    ...Object.values(objectMeta).flatMap(({ objects }) => objects.flatMap(methodsWith)),
  ];
}

/** Fills `call.meta`. Throws -32602 for a value that is invalid, or required and missing. */
export function readRequestMeta<Types extends ExtensionTypes>(
  { schema }: Extension<Types>,
  entries: NamedEntry[],
  { params }: Message,
  call: CallContext<Types>,
  mcp: McpServer,
): void {
  for (const [name, entry] of entries) {
    const refusal = (problem: string) =>
      new ProtocolError(ProtocolErrorCode.InvalidParams, `${describeEntry(entry)}: ${problem}`);
    const value = entryValue(params, entry);
    if (value === undefined) {
      if (entry.required && call.clientSettings !== undefined) throw refusal("It is required");
      continue;
    }
    const problem = validatorFor(schema)(entry.definition, value);
    if (!problem) Object.assign(call.meta, { [name]: value });
    else if (entry.ignoreInvalid) report(mcp, problem);
    else throw refusal(problem);
  }
}

type AnyHandlers = Record<string, ((...given: unknown[]) => unknown) | undefined>;

/** Puts the entries and members on the result of one request, and on the core objects in it. */
export class ResultWriter<Types extends ExtensionTypes> {
  private readonly sender: Sender;

  constructor(
    private readonly extension: Extension<Types>,
    private readonly request: Message,
    private readonly call: CallContext<Types>,
    mcp: McpServer,
  ) {
    const isActive = call.clientSettings !== undefined;
    // The request has run. Failing it now would invite the client to run it again.
    this.sender = { extension, isActive, call, onProblem: (error) => report(mcp, error) };
  }

  /** Runs before the hooks, so that they see what the client will. */
  async unpack(result: Result): Promise<Result> {
    const { extension, request, sender } = this;
    const whole = await mapObjects(request.method, result, (object, type) =>
      unpackMeta(sender, object, entriesOn(extension.objectMeta, type)),
    );
    return unpackMeta(sender, whole, entriesOn(extension.resultMeta, request.method));
  }

  /** Throws if a required value is missing. */
  async complete(result: Result, handlers: ServerMetaHandlers<Types>): Promise<Result> {
    const { extension, request, call, sender } = this;
    const { objectMeta, resultMeta } = handlers as Record<string, AnyHandlers | undefined>;
    const whole = await mapObjects(request.method, result, async (object, type) => {
      const entries = entriesOn(extension.objectMeta, type);
      const completed = await completeMeta(sender, object, entries, (name, unpacked) =>
        objectMeta?.[name]?.(call, unpacked),
      );
      const subject = `The ${type} ${JSON.stringify(object.name ?? object.uri ?? object.type)} from ${request.method}`;
      assertRequired(sender, completed, entries, { subject, table: "objectMeta" });
      return completed;
    });
    const entries = entriesOn(extension.resultMeta, request.method);
    const completed = await completeMeta(sender, whole, entries, (name, unpacked) =>
      resultMeta?.[name]?.(call, request, unpacked),
    );
    const finished = await this.withToolResultMeta(completed, handlers);
    const subject = `The result of ${request.method}`;
    assertRequired(sender, finished, entries, { subject, table: "resultMeta" });
    return finished;
  }

  private async withToolResultMeta(
    result: Result,
    handlers: ServerMetaHandlers<Types>,
  ): Promise<Result> {
    const { extension, request, call, sender } = this;
    if (!sender.isActive || request.method !== "tools/call") return result;
    try {
      const value = await handlers.onToolResult?.(call as ActiveCallContext<Types>, result);
      const entry = { key: extension.id, definition: "ToolResultMeta" };
      return withEntry(extension.schema, result, entry, value);
    } catch (error) {
      sender.onProblem(error);
      return result;
    }
  }
}
