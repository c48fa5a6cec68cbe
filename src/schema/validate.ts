import { InputError } from "../base/errors.js";
import type { JsonValue } from "../base/json.js";
import { appendPointer } from "../base/json-pointer.js";
import type { Position } from "../base/positions.js";
import type { Source } from "../base/source.js";
import { Evaluator } from "./evaluate.js";
import { loadSchema } from "./load/load.js";
import type { Place, SchemaFault } from "./load/node.js";
import { Patterns } from "./pattern/patterns.js";

export interface Location extends Position {
  file: string;
  pointer: string;
}

export type LocatedFault = Location & Pick<SchemaFault, "kind" | "message" | "hint">;

export interface Violation {
  /** The JSON pointer of the part of the value that is at fault. */
  instancePath: string;
  /** Completes a sentence about that part: "must be at least 1". */
  reason: string;
  /** The broken keyword, or `false` for the schema that allows nothing. */
  keyword: string;
  /** The JSON pointer of the schema that holds the keyword. */
  schemaPointer: string;
}

export interface OpenSchema {
  value: JsonValue;
  /** The JSON pointer of each member of the root's `$defs` or `definitions`, by name. */
  definitions: Map<string, string>;
  faults: LocatedFault[];
  locate(pointer: string): Position;
  /**
   * What is wrong with `value` under the subschema at `pointer` ("" is the root). An invalid
   * keyword, or one that cannot be judged such as a remote `$ref`, gives no violation.
   */
  validate(pointer: string, value: JsonValue): Violation[];
}

/** Throws a `LocatedError` if the text is not JSON. Every other fault is listed. */
export function openSchema(source: Source): OpenSchema {
  const schema = loadSchema(source);
  const patterns = new Patterns();
  return {
    value: schema.root.raw,
    definitions: new Map([...schema.definitions].map(([name, node]) => [name, node.pointer])),
    faults: schema.faults.map((fault) => ({ ...fault, ...locationOf(fault) })),
    locate: schema.root.file.json.locate,
    validate(pointer, value) {
      const node = schema.nodeAt(pointer);
      if (!node) throw new InputError(`${source.name} has no schema at \`${pointer}\`.`);
      try {
        return new Evaluator(patterns, "all").evaluate(node, value).failures.map((failure) => ({
          instancePath: failure.path.reduce<string>(appendPointer, ""),
          reason: failure.reason(),
          keyword: failure.keyword,
          schemaPointer: failure.node.pointer,
        }));
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        throw new InputError(
          `${source.name}: the value and the schema nest too deeply to validate.`,
        );
      }
    },
  };
}

export function locationOf({ file, pointer }: Place): Location {
  return { file: file.source.name, pointer, ...file.json.locate(pointer) };
}
