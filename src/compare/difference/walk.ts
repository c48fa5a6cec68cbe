import { groupBy } from "../../base/group-by.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { splitPointer, valueAt } from "../../base/json-pointer.js";
import { directFieldsOf } from "../../extension/fields.js";
import type { Schema, SchemaFile, SchemaNode, SchemaPlace } from "../../schema/load/node.js";
import { type Definitions, isNumbered } from "../../schema/policy/definitions.js";
import { type Aspect, aspectOf, type Reported, SHAPE } from "../../schema/policy/reported.js";
import { type Both, both, type Root, SIDES, type Side } from "../../schema/policy/site.js";
import { fieldsOf, withConjuncts } from "../../schema/structure.js";
import { canonical, labelOf } from "../../schema/values.js";
import {
  below,
  differingMembers,
  filesOf,
  isJudged,
  isSameJson,
  labelOfMember,
  member,
  partOf,
  roleOf,
  type Subschema,
  tagOf,
  type Values,
  wholeOf,
  withoutDefinitions,
} from "./text.js";

/** One difference between the texts of two schemas. */
export interface TextEdit {
  definition: string;
  /** Of the value that the edited subschema describes, such as `Settings.limits[]`. */
  path: string;
  /** In the new schema. */
  place: SchemaPlace;
  keyword: string;
  values: Values;
  /** Set if it gives peers something new to send. */
  adds?: { kind: "field" | "variant" | "value"; name: string };
}

/** The old and the new text at one place. */
interface Pair extends Both<Subschema> {
  definition: string;
  path: string;
  /** The pair that has this one among its `allOf`, variants or branches. */
  outer?: Pair;
  /** How far a finding speaks for the keywords that limit values. */
  told?: "values" | "whole";
  /** It tests a value, as `if` and `not` do, and so declares nothing. */
  isTest?: boolean;
  /** The fields that the value had through other subschemas, once that has been asked. */
  oldFields?: Array<ReadonlyMap<string, unknown>>;
}

const TESTS = /^(?:not|if|contains|propertyNames|contentSchema)$/;
const IN_PLACE = /^(?:allOf|anyOf|oneOf|then|else|dependentSchemas|dependencies)$/;
const SETS = /^(?:type|enum|required)$/;

/** The plain difference of two schemas and of the files that they refer to, less what is reported. */
export function findTextEdits(
  schemas: Both<Schema>,
  definitions: Definitions,
  changed: readonly Root[],
  reported: Reported,
): TextEdit[] {
  const walk = new TextWalk(schemas, definitions, reported);
  walk.run(
    "#",
    both((side) => withoutDefinitions(schemas[side].root)),
  );
  for (const root of changed) if (!isNumbered(root)) walk.run(root.name, root.nodes);
  // These were compared where they are used, if anything that has changed uses them.
  for (const root of changed.filter(isNumbered)) {
    if (!walk.followed.has(root.nodes.new)) walk.run(root.name, root.nodes);
  }
  const files = both((side) => filesOf(schemas[side]));
  for (const [name, file] of files.new) {
    const older = files.old.get(name);
    if (!older) continue;
    if (name) walk.run(name, { old: wholeOf(older), new: wholeOf(file) });
    walk.compareDigits(name || "#", { old: older, new: file });
  }
  return walk.edits;
}

class TextWalk {
  readonly edits: TextEdit[] = [];
  /** The new nodes that were compared in the place of a `$ref`. */
  readonly followed = new Set<SchemaNode>();
  private readonly pending: Pair[] = [];
  private readonly visited = new Set<string>();
  /** The nested definitions, which are compared, added or removed by name. */
  private readonly named: Both<Set<JsonValue>>;
  private readonly successors = new Map<SchemaNode, SchemaNode>();
  private readonly hasNumbered: boolean;

  constructor(
    private readonly schemas: Both<Schema>,
    { top, nested }: Definitions,
    private readonly reported: Reported,
  ) {
    const paired = [...top, ...nested];
    const steady = paired.filter((root) => !isNumbered(root));
    for (const { nodes } of steady) this.successors.set(nodes.old, nodes.new);
    this.hasNumbered = steady.length < paired.length;
    this.named = both((side) => new Set([...schemas[side].nested.values()].map(({ raw }) => raw)));
  }

  run(definition: string, subschemas: Both<Subschema>): void {
    this.pending.push({ ...subschemas, definition, path: definition === "#" ? "" : definition });
    for (const pair of this.pending) this.compare(pair);
    this.pending.length = 0;
  }

  /** Parsing has made the same double of two numbers whose last digits differ. */
  compareDigits(definition: string, files: Both<SchemaFile>): void {
    for (const pointer of new Set(SIDES.flatMap((side) => [...files[side].json.inexact.keys()]))) {
      const parsed = both((side) => valueAt(files[side].json.value, pointer));
      const values = both((side) => files[side].json.inexact.get(pointer) ?? parsed[side]);
      if (parsed.old !== parsed.new || values.old === values.new) continue;
      const place = { file: files.new, pointer: pointer.replace(/\/[^/]*$/, "") };
      const keyword = splitPointer(pointer).at(-1) ?? "";
      if (this.reported.has("new", place, SHAPE.test(keyword) ? "values" : aspectOf(keyword)))
        continue;
      this.edits.push({ definition, path: `#${place.pointer}`, place, keyword, values });
    }
  }

  private isReported(pair: Pair, aspect: Aspect): boolean {
    return this.reported.has("new", pair.new, aspect) || this.reported.has("old", pair.old, aspect);
  }

  /** Whether a finding has told of this keyword's edit. `now` is its value in the new schema. */
  private isTold(pair: Pair, keyword: string, now: JsonValue | undefined): boolean {
    if (pair.told && (pair.isTest || SHAPE.test(keyword))) return true;
    // What went with the old type, or describes the parts of the new one, is the same edit.
    if (pair.told === "whole" && (now === undefined || typeof now === "object")) return true;
    return this.isReported(pair, aspectOf(keyword));
  }

  private note(pair: Pair, keyword: string, values: Values, more?: Partial<TextEdit>) {
    const { definition, path, new: place } = pair;
    this.edits.push({ definition, path, place, keyword, values, ...more });
  }

  private descend(pair: Pair, keyword: string, parts: Both<Subschema>, label = ""): void {
    const isTest = pair.isTest || TESTS.test(keyword);
    // A finding about the keyword, as about `not`, stands for what its subschema allows.
    const isHolderTold = keyword !== "properties" && this.isReported(pair, aspectOf(keyword));
    const inherited =
      pair.told === "whole" || IN_PLACE.test(keyword) || pair.isTest ? pair.told : undefined;
    this.pending.push({
      ...parts,
      definition: pair.definition,
      path: below(pair.path, label),
      outer: IN_PLACE.test(keyword) ? pair : undefined,
      told: isHolderTold ? (isTest ? "whole" : "values") : inherited,
      isTest,
    });
  }

  private compare(pair: Pair): void {
    if (this.isReported(pair, "whole")) pair.told = "whole";
    else if (this.isReported(pair, "values")) pair.told ??= "values";
    // `true` is `{}`.
    const raws = both((side) => (pair[side].raw === true ? {} : pair[side].raw));
    if (!isJsonObject(raws.old) || !isJsonObject(raws.new)) {
      if (!pair.told) this.note(pair, "", raws);
      return;
    }
    if (this.follow(pair)) return;
    for (const [keyword, values] of differingMembers(raws))
      this.compareKeyword(pair, keyword, values);
  }

  /** Where a `$ref` came, went or leads elsewhere, compares what it stands for. */
  private follow(pair: Pair): boolean {
    const references = both((side) => member(pair[side].raw, "$ref"));
    if (references.old === references.new && !(references.old && this.hasNumbered)) return false;
    const targets = both(
      (side) => (references[side] && this.nodeOf(side, pair[side])?.sub.$ref) || undefined,
    );
    if (!targets.old && !targets.new) return false;
    const isSame = targets.old && this.successors.get(targets.old) === targets.new && targets.new;
    if (isSame && references.old === references.new) return false;
    if (!pair.told && references.old !== references.new && !isSame) {
      this.note(pair, "$ref", references);
    }
    const key = SIDES.map((side) => `${pair[side].pointer} ${targets[side]?.id}`).join();
    if (this.visited.has(key)) return true;
    this.visited.add(key);
    if (targets.new) this.followed.add(targets.new);
    const inlined = both((side): Subschema => {
      const target = targets[side];
      if (!target) return pair[side];
      const { $ref: _reference, ...siblings } = pair[side].raw as JsonObject;
      if (isSame) return { ...pair[side], raw: siblings };
      // A keyword that both have is one that a generator copied, or one that overrides.
      const raw = isJsonObject(target.raw)
        ? { ...target.raw, ...siblings }
        : target.raw || { ...siblings, not: {} };
      return { file: target.file, pointer: target.pointer, raw: raw === true ? siblings : raw };
    });
    const isDescribed = this.isReported(pair, "keyword description");
    if (isDescribed) this.reported.add("new", [inlined.new], "keyword description");
    this.pending.push({ ...pair, ...inlined });
    return true;
  }

  private nodeOf(side: Side, { file, pointer }: SchemaPlace): SchemaNode | undefined {
    const schema = this.schemas[side];
    return file === schema.root.file ? schema.nodeAt(pointer) : undefined;
  }

  private compareKeyword(pair: Pair, keyword: string, values: Values): void {
    const role = roleOf(keyword);
    const isMap = role === "map" || role === "definitions" || role === "dependencies";
    const { old, new: now } = values;
    if (isMap && SIDES.every((side) => values[side] === undefined || isJsonObject(values[side]))) {
      for (const [name, members] of differingMembers(values))
        this.compareMember(pair, keyword, name, members);
    } else if (SETS.test(keyword)) {
      this.compareSets(pair, keyword, values);
    } else if (role === "list" || (role === "single" && Array.isArray(old) && Array.isArray(now))) {
      this.compareLists(
        pair,
        keyword,
        both((side) => [values[side] ?? []].flat()),
      );
    } else if (role === "single" && old !== undefined && now !== undefined) {
      const parts = { old: partOf(pair.old, old, keyword), new: partOf(pair.new, now, keyword) };
      const label = /items$/i.test(keyword) ? "[]" : /Properties$/.test(keyword) ? ".*" : "";
      this.descend(pair, keyword, parts, label);
    } else if (
      isJudged(keyword)
        ? !this.isTold(pair, keyword, now)
        : !this.isReported(pair, `keyword ${keyword}`)
    ) {
      const words = (text?: JsonValue) =>
        typeof text === "string" ? text.trim().replace(/\s{2,}|[^\S ]/g, " ") : text;
      if (keyword !== "description" || words(old) !== words(now)) this.note(pair, keyword, values);
    }
  }

  private compareMember(pair: Pair, keyword: string, name: string, values: Values): void {
    const isDefinition = roleOf(keyword) === "definitions";
    if (
      isDefinition &&
      SIDES.some((side) => isJsonObject(values[side]) && this.named[side].has(values[side]))
    )
      return;
    const isField = keyword === "properties";
    const label = labelOfMember(keyword, name);
    if (values.old !== undefined && values.new !== undefined) {
      const parts = both((side) => partOf(pair[side], values[side] as JsonValue, keyword, name));
      if (values.new === false && this.isReported(pair, `field ${name}`)) return;
      this.descend(pair, keyword, parts, label);
    } else if (!isField || pair.isTest) {
      if (isDefinition || !this.isTold(pair, keyword, values.new))
        this.note(pair, `${keyword}/${name}`, values);
    } else if (pair.told !== "whole" && !this.isReported(pair, `field ${name}`)) {
      if (values.new !== undefined && !this.hadField(pair, name)) {
        this.noteField(pair, name, partOf(pair.new, values.new, keyword, name));
      } else this.note(pair, "", values, { path: below(pair.path, label) });
    }
  }

  private noteField(pair: Pair, name: string, field: Subschema): void {
    // In a map, a new field gives another type to a key that peers could already send.
    if (this.reported.hasAny("new", field)) return;
    const values = { old: undefined, new: field.raw };
    const path = below(pair.path, labelOf(name));
    this.note(pair, "", values, { path, place: field, adds: { kind: "field", name } });
  }

  /** A field may have moved here from a base, a variant or the object around a variant. */
  private hadField(pair: Pair, name: string): boolean {
    if (member(member(pair.old.raw, "properties"), name) !== undefined) return true;
    pair.oldFields ??= this.fieldsAround(pair);
    return pair.oldFields.some((fields) => fields.has(name));
  }

  private fieldsAround(pair: Pair): Array<ReadonlyMap<string, unknown>> {
    const keywords = Object.keys(pair.old.raw as JsonObject);
    const isComposed = keywords.some((key) => key === "$ref" || IN_PLACE.test(key));
    const node = isComposed ? this.nodeOf("old", pair.old) : undefined;
    const own = node ? [...directFieldsOf([node])].filter(([, { nodes }]) => nodes.length > 0) : [];
    const around: Array<ReadonlyMap<string, unknown>> = [new Map(own)];
    for (let { outer } = pair; outer; outer = outer.outer) {
      const holder = this.nodeOf("old", outer.old);
      if (holder) around.push(fieldsOf(withConjuncts([holder])));
    }
    return around;
  }

  private compareSets(pair: Pair, keyword: string, values: Values): void {
    const isRequired = keyword === "required" && !pair.isTest;
    if (isRequired ? pair.told === "whole" : pair.told) return;
    const sets = both((side) => {
      const items = [values[side] ?? []]
        .flat()
        .filter((item) => !isRequired || !this.isReported(pair, `field ${item}`));
      return new Map(items.map((item) => [canonical(item), item]));
    });
    const gained = [...sets.new.keys()].filter((key) => !sets.old.has(key));
    const hasLost = sets.old.size + gained.length > sets.new.size;
    if (keyword === "enum" && values.old && !hasLost && !pair.isTest) {
      for (const name of gained) {
        this.note(
          pair,
          keyword,
          { old: undefined, new: sets.new.get(name) },
          { adds: { kind: "value", name } },
        );
      }
    } else if (
      hasLost ||
      gained.length > 0 ||
      (keyword === "enum" && !values.old !== !values.new)
    ) {
      this.note(pair, keyword, values);
    }
  }

  /** A tuple's items go by position. Other subschemas go by their text, their tag, and then their order. */
  private compareLists(pair: Pair, keyword: string, lists: Both<JsonValue[]>): void {
    const isTuple = !IN_PLACE.test(keyword);
    const left = both(
      (side) => new Set(lists[side].map((raw, at) => partOf(pair[side], raw, keyword, at))),
    );
    const pairBy = (keyOf: (raw: JsonValue) => unknown) => {
      if (left.old.size === 0 || left.new.size === 0) return;
      const older = groupBy([...left.old].reverse(), ({ raw }) => keyOf(raw));
      for (const now of left.new) {
        const key = keyOf(now.raw);
        const old = key === undefined ? undefined : older.get(key)?.pop();
        if (!old) continue;
        left.old.delete(old);
        left.new.delete(now);
        if (isSameJson(old.raw, now.raw)) continue;
        const label = isTuple ? `[${splitPointer(now.pointer).at(-1)}]` : "";
        this.descend(pair, keyword, { old, new: now }, label);
      }
    };
    if (!isTuple) {
      // The first is much quicker, and leaves little for the second.
      pairBy(JSON.stringify);
      if (left.old.size + left.new.size > 2) pairBy(canonical);
      if (pair.told) for (const side of SIDES) this.dropReportedVariants(side, left[side]);
      pairBy(tagOf);
      pairBy((raw) => member(raw, "type"));
    }
    if (isTuple || left.old.size === left.new.size) pairBy(() => "");
    if (left.old.size + left.new.size > 0) this.noteUnpaired(pair, keyword, lists, left);
  }

  private dropReportedVariants(side: Side, variants: Set<Subschema>): void {
    for (const variant of variants) {
      const node = this.nodeOf(side, variant);
      const parts = node ? withConjuncts([node]) : [variant];
      if (parts.some((part) => this.reported.has(side, part, "variant"))) variants.delete(variant);
    }
  }

  private noteUnpaired(
    pair: Pair,
    keyword: string,
    lists: Both<JsonValue[]>,
    left: Both<Set<Subschema>>,
  ): void {
    if (keyword === "allOf" && !pair.isTest && pair.told !== "whole")
      this.noteInheritedFields(pair, left.new);
    if (this.isTold(pair, keyword, lists.new)) return;
    if (
      !/^(?:any|one)Of$/.test(keyword) ||
      pair.isTest ||
      lists.old.length === 0 ||
      left.old.size > 0
    ) {
      this.note(
        pair,
        keyword,
        both((side) => (lists[side].length > 0 ? lists[side] : undefined)),
      );
      return;
    }
    for (const variant of left.new) {
      const name =
        tagOf(variant.raw) ??
        String(member(variant.raw, "type") ?? splitPointer(variant.pointer).at(-1));
      this.note(
        pair,
        keyword,
        { old: undefined, new: variant.raw },
        { place: variant, adds: { kind: "variant", name } },
      );
    }
  }

  private noteInheritedFields(pair: Pair, bases: Iterable<Subschema>): void {
    const nodes = [...bases].flatMap((base) => this.nodeOf("new", base) ?? []);
    for (const part of withConjuncts(nodes)) {
      for (const [name, field] of part.sub.properties ?? []) {
        const isTold = this.reported.has("new", part, `field ${name}`);
        if (!isTold && !this.hadField(pair, name)) this.noteField(pair, name, field);
      }
    }
  }
}
