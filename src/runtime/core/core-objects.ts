import { isObject } from "./json-assertions.js";

/** The core objects in each method's result, and the way to them. Each item of an array is followed. */
const PATHS = {
  "tools/list": { Tool: ["tools"] },
  "resources/list": { Resource: ["resources"] },
  "resources/templates/list": { ResourceTemplate: ["resourceTemplates"] },
  "prompts/list": { Prompt: ["prompts"] },
  "tools/call": { ContentBlock: ["content"] },
  "prompts/get": { ContentBlock: ["messages", "content"] },
  "resources/read": { ResourceContents: ["contents"] },
} as const;

type Paths = typeof PATHS;

/** A core object that can carry an extension's entries and members. */
export type CoreObject = { [Method in keyof Paths]: keyof Paths[Method] }[keyof Paths];

export function methodsWith(object: string): string[] {
  return Object.entries(PATHS).flatMap(([method, paths]) => (object in paths ? method : []));
}

/** A copy of the result, with what `change` gives for each core object in it. */
export async function mapObjects<Result>(
  method: string,
  result: Result,
  change: (object: Record<string, unknown>, type: CoreObject) => object | Promise<object>,
): Promise<Result> {
  let changed: unknown = result;
  for (const [type, path] of Object.entries(PATHS[method as keyof Paths] ?? {})) {
    changed = await mapAt(changed, path, (object) => change(object, type as CoreObject));
  }
  return changed as Result;
}

async function mapAt(
  value: unknown,
  path: readonly string[],
  change: (object: Record<string, unknown>) => unknown,
): Promise<unknown> {
  if (Array.isArray(value)) return Promise.all(value.map((item) => mapAt(item, path, change)));
  if (!isObject(value)) return value;
  const [step, ...rest] = path;
  if (step === undefined) return change(value);
  return step in value ? { ...value, [step]: await mapAt(value[step], rest, change) } : value;
}
