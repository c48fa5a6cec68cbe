import { type JsonObject, printJson } from "../../../base/json.js";
import { appendPointer } from "../../../base/json-pointer.js";
import { locateIn } from "../../../base/positions.js";
import type { FieldTable, TableField } from "../../../extension/document/field-tables.js";
import { type JsonNode, membersOf } from "../../../extension/document/json-node.js";
import { type ExtensionSchema, readSchema } from "../../../extension/schema.js";
import type { SpecFile } from "../../../extension/spec.js";
import { schemaPath } from "../../../project/layout.js";
import { fieldsOf, requiredBy, withConjuncts } from "../../../schema/structure.js";
import { freeName } from "./complete-schema.js";
import { CORE_MEMBERS, shapeOfExamples, shapeOfType } from "./shapes.js";

/** The schema of a spec while it is being drafted, and where each part came from. */
export class Draft {
  readonly definitions = new Map<string, JsonObject>();
  /** One line for each definition that the spec does not declare. */
  readonly drafted: string[] = [];
  readonly unread: { line: number; what: string }[] = [];
  readonly usedTables = new Set<FieldTable>();
  readonly lineOf: (offset: number) => number;
  #declared: ExtensionSchema | undefined;

  constructor(
    readonly spec: SpecFile,
    readonly identifier: string,
  ) {
    const locate = locateIn(spec.document.text);
    this.lineOf = (offset) => locate(offset).line;
  }

  get text(): string {
    const $schema = "https://json-schema.org/draft/2020-12/schema";
    return `${printJson({ $schema, $defs: Object.fromEntries(this.definitions) })}\n`;
  }

  /** What the spec declares. Ask only once all the declarations are in. */
  get declared(): ExtensionSchema {
    this.#declared ??= readSchema({ name: schemaPath(), text: this.text });
    return this.#declared;
  }

  skip(offset: number, what: string): void {
    this.unread.push({ line: this.lineOf(offset), what });
  }

  /** Gives the name that the definition got. */
  define(stem: string, suffix: string, { origin, shape }: Drafted): string {
    const name = freeName(stem, suffix, (taken) => this.definitions.has(taken));
    this.definitions.set(name, { $comment: `Drafted from ${origin} of the spec.`, ...shape });
    this.drafted.push(`${name}: ${origin}`);
    return name;
  }

  /** A declared type that has all that is shown comes first, then the tables, then the examples. */
  describe(tables: FieldTable[], examples: JsonNode[], keep = (_: TableField) => true) {
    const rows = tables.flatMap(({ fields }) => [...fields.values()]).filter(keep);
    const [row, example] = [rows[0], examples[0]];
    const shown = shapeOfExamples(examples);
    for (const table of tables) this.usedTables.add(table);
    const origin = [
      ...(row ? [`the table at line ${this.lineOf(row.at)}`] : []),
      ...(example ? [`the example at line ${this.lineOf(example.start)}`] : []),
    ].join(" and ");
    if (!origin) return undefined;

    const inExamples = examples.flatMap(membersOf).map(({ key }) => key.name);
    const declared = this.#findDeclared([...rows.map(({ name }) => name), ...inExamples]);
    if (declared) return { origin, shape: { $ref: appendPointer("#/$defs", declared) } };
    if (!row) return { origin, shape: shown };

    const properties = new Map(Object.entries((shown.properties ?? {}) as JsonObject));
    for (const field of rows) {
      const shape = shapeOfType(field.type, (name) => this.definitions.has(name));
      if (!shape && field.type) this.skip(field.at, `the type of ${field.name}, ${field.type}`);
      const { description } = field;
      const known = shape ?? (properties.get(field.name) as JsonObject | undefined);
      properties.set(field.name, { ...(description && { description }), ...known });
    }
    const required = new Set(rows.filter(({ isRequired }) => isRequired).map(({ name }) => name));
    const shape: JsonObject = {
      type: "object",
      properties: Object.fromEntries(properties),
      ...(required.size > 0 && { required: [...required] }),
    };
    return { origin, shape };
  }

  /** The first table without an owner that mostly lists what the examples show. */
  findTable(tables: FieldTable[], examples: JsonNode[]): FieldTable[] {
    const shown = new Set(examples.flatMap(membersOf).map(({ key }) => key.name));
    const isMatch = ({ fields }: FieldTable) =>
      [...fields.keys()].filter((name) => shown.has(name)).length * 2 > fields.size;
    return tables.filter((table) => !this.usedTables.has(table) && isMatch(table)).slice(0, 1);
  }

  /** The only declared object that has all these fields, and requires no other. */
  #findDeclared(shown: string[]): string | undefined {
    const names = shown.filter((name) => !CORE_MEMBERS.includes(name));
    const [only, ...others] = [...this.declared.graph.definitions].filter(([, node]) => {
      const fields = fieldsOf(withConjuncts([node]));
      return (
        names.length * 2 >= Math.max(1, fields.size) &&
        names.every((name) => fields.has(name)) &&
        requiredBy([node]).every((name) => names.includes(name))
      );
    });
    return others.length === 0 ? only?.[0] : undefined;
  }
}

export interface Drafted {
  origin: string;
  shape: JsonObject;
}
