import * as v from "valibot";
import { type Document, isMap, isNode, isScalar, parseDocument } from "yaml";
import { InputError, messageOf } from "../../base/errors.js";
import { LocatedError } from "../../base/json-text.js";
import { locateIn, type Position } from "../../base/positions.js";
import type { Source } from "../../base/source.js";

const MAX_LENGTH = 2 ** 20;

export type YamlPath = ReadonlyArray<string | number>;

export interface YamlFile {
  /** For edits that keep the author's comments. */
  document: Document;
  value: unknown;
  /** The place of a member's key or of an item, or else of the nearest one above it. */
  locate(path: YamlPath): Position;
  errorAt(path: YamlPath, message: string): InputError;
}

export function readYaml({ name, text }: Source): YamlFile {
  if (text.length > MAX_LENGTH) throw new InputError(`${name} is larger than the limit of 1 MiB.`);
  const positionOf = locateIn(text);
  const document = parseDocument(text, {
    schema: "core",
    merge: true,
    prettyErrors: false,
    logLevel: "error",
  });
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) throw new LocatedError(name, positionOf(problem.pos[0]), `${problem.message}.`);

  const locate = (path: YamlPath): Position => {
    if (path.length === 0) return positionOf(document.contents?.range[0] ?? 0);
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? positionOf(node.range[0]) : locate(path.slice(0, -1));
  };
  const errorAt = (path: YamlPath, message: string) =>
    new LocatedError(name, locate(path), message);
  try {
    // An alias can make a value contain itself, which JSON refuses.
    return { document, value: JSON.parse(JSON.stringify(document.toJS())), locate, errorAt };
  } catch (error) {
    throw new InputError(`${name} is not plain data: ${messageOf(error).split("\n")[0]}`);
  }
}

/** The file's value, or an error at the first place that does not fit. */
export function parseAs<Schema extends v.GenericSchema>(
  schema: Schema,
  file: YamlFile,
): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, file.value, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const path = issue.path?.map(({ key }) => key as string | number) ?? [];
  const member = path.findLast((key) => typeof key === "string");
  // Of a union's alternatives, the one that got furthest into the value says most.
  const { message } = issue.issues?.find((inner) => inner.path) ?? issue.issues?.[0] ?? issue;
  throw file.errorAt(path, `${member ? `\`${member}\`: ` : ""}${message}.`);
}
