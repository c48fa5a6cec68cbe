import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { splitPointer } from "../../base/json-pointer.js";
import { MAX_DEPTH, refuse, type Token } from "./syntax.js";

const MAX_VALUES = 1_000_000;
const MAX_STEPS = 5_000_000;

/** Where each schema was written, and how large it has grown. Schemas share their parts. */
export class Origins {
  private readonly tokens = new Map<JsonValue, Token>();
  private readonly sizes = new Map<JsonValue, { values: number; height: number }>();
  private steps = 0;

  /** Refuses a schema past the limits. A schema keeps the first place that it is given. */
  add(schema: JsonObject, at: Token): JsonObject {
    const { values, height } = this.measure(schema);
    this.spend(1, at);
    if (values > MAX_VALUES || height > 2 * MAX_DEPTH) this.refuse(at);
    if (!this.tokens.has(schema)) this.tokens.set(schema, at);
    return schema;
  }

  spend(steps: number, at: Token): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) this.refuse(at);
  }

  sizeOf(schema: JsonObject): number {
    return this.measure(schema).values;
  }

  /** Gives `schema` the place of `original`, from which it was made. */
  inherit(schema: JsonObject, original: JsonObject): JsonObject {
    const at = this.tokens.get(original);
    return at ? this.add(schema, at) : schema;
  }

  /** Where the schema at `pointer` was written or, if there is none, its nearest ancestor. */
  tokenAt(root: JsonObject, pointer: string): Token | undefined {
    let value: JsonValue | undefined = root;
    let token: Token | undefined;
    for (const segment of splitPointer(pointer)) {
      value = isJsonObject(value) || Array.isArray(value) ? (value as JsonObject)[segment] : null;
      token = this.tokens.get(value ?? null) ?? token;
    }
    return token;
  }

  private refuse(at: Token): never {
    return refuse(
      at,
      `The types expand past the limit of ${MAX_VALUES.toLocaleString("en")} values or ${MAX_DEPTH} levels.`,
    );
  }

  private measure(value: JsonValue): { values: number; height: number } {
    if (typeof value === "string") return { values: 1 + value.length / 100, height: 0 };
    if (typeof value !== "object" || value === null) return { values: 1, height: 0 };
    let size = this.sizes.get(value);
    if (!size) {
      size = { values: 1, height: 1 };
      for (const member of Object.values(value)) {
        const { values, height } = this.measure(member);
        size.values += values;
        size.height = Math.max(size.height, height + 1);
        this.steps++;
      }
      this.sizes.set(value, size);
    }
    return size;
  }
}
