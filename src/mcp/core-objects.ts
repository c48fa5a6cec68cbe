import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";

interface CoreObjectRow {
  /** By method, the members that lead to it from the result. A list stands for each of its items. */
  paths: Readonly<Record<string, readonly string[]>>;
  /** Its forms in MCP's schema, where they go by other names. */
  shapes?: readonly string[];
  example: JsonObject;
}

const uri = "file:///notes.txt";

const ROWS = {
  Tool: {
    paths: { "tools/list": ["tools"] },
    example: { name: "greet", inputSchema: { type: "object" } },
  },
  Resource: { paths: { "resources/list": ["resources"] }, example: { uri, name: "notes" } },
  ResourceTemplate: {
    paths: { "resources/templates/list": ["resourceTemplates"] },
    example: { uriTemplate: "file:///{path}", name: "files" },
  },
  Prompt: { paths: { "prompts/list": ["prompts"] }, example: { name: "review" } },
  ContentBlock: {
    paths: { "tools/call": ["content"], "prompts/get": ["messages", "content"] },
    shapes: ["TextContent", "ImageContent", "AudioContent", "ResourceLink", "EmbeddedResource"],
    example: { type: "text", text: "Hello!" },
  },
  ResourceContents: {
    paths: { "resources/read": ["contents"] },
    shapes: ["TextResourceContents", "BlobResourceContents"],
    example: { uri, text: "Hello!" },
  },
} satisfies Record<string, CoreObjectRow>;

export type CoreObject = keyof typeof ROWS;

/** The objects in a server's results that can carry an extension's data. Every revision has them. */
export const CORE_OBJECTS: Record<CoreObject, CoreObjectRow> = ROWS;

export const CORE_OBJECT_NAMES = Object.keys(ROWS) as CoreObject[];

export function isCoreObject(name: string): name is CoreObject {
  return Object.hasOwn(ROWS, name);
}

/** The objects of one sort in a result of `method`. They are the result's own, and no copies. */
export function objectsIn(
  result: JsonValue | undefined,
  method: string,
  object: CoreObject,
): JsonObject[] {
  const path = pathTo(object, method);
  if (!path || !isJsonObject(result)) return [];
  return path.reduce(
    (holders, name) => holders.flatMap((holder) => holder[name] ?? []).filter(isJsonObject),
    [result],
  );
}

export function pathTo(object: CoreObject, method: string): readonly string[] | undefined {
  const { paths } = CORE_OBJECTS[object];
  return Object.hasOwn(paths, method) ? paths[method] : undefined;
}
