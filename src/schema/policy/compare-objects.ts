import { isJsonObject, type JsonValue } from "../../base/json.js";
import type { SchemaNode } from "../load/node.js";
import { fieldsOf } from "../structure.js";
import type { Term } from "../terms/term.js";
import { compareKeywords } from "./compare-keywords.js";
import { compareOtherKeys, limitsKeys } from "./compare-other-keys.js";
import { exemptEnvelope } from "./exemptions.js";
import { type FieldPlace, placeField, placeRequirement } from "./field-place.js";
import { Fields } from "./fields.js";
import { normalFormOf } from "./normal-form.js";
import { findRenames } from "./renames.js";
import { stepInto } from "./routes.js";
import {
  type Both,
  both,
  opposite,
  type SchemaChange,
  SIDES,
  type Side,
  type Site,
  type Variant,
  type WitnessQuery,
} from "./site.js";
import { conditionalPartsOf, negatedTwiceIn } from "./variants.js";
import type { Walk } from "./walk.js";
import { summaries } from "./wording.js";

const PLAIN_KEYWORDS = new Set([
  "type",
  "nullable",
  "properties",
  "required",
  "additionalProperties",
  "allOf",
  "$ref",
]);

/** Whether the node declares fields in no other place than its `properties`. */
function isPlain({ own, sub }: SchemaNode): boolean {
  return Object.keys({ ...own, ...sub }).every((keyword) => PLAIN_KEYWORDS.has(keyword));
}

/** `heirs` gives the other new variants that took over some of the old one's values. */
export function compareObjects(
  walk: Walk,
  site: Site,
  variants: Both<Variant>,
  heirs: () => Variant[],
): void {
  new FieldComparison(walk, site, variants, heirs).run();
  compareKeywords(walk, site, variants, "object", compareOtherKeys(walk, site, variants));
}

class FieldComparison {
  private readonly fields: Both<Fields>;
  /** The names whose change has been reported in full. */
  private readonly reported = new Set<string>();

  constructor(
    private readonly walk: Walk,
    private readonly site: Site,
    private readonly variants: Both<Variant>,
    private readonly heirs: () => Variant[],
  ) {
    this.fields = both((side) => new Fields(variants[side]));
  }

  run(): void {
    const names = [...new Set(this.fields.old.names().concat(this.fields.new.names()))];
    const edited = names.filter((name) => this.isEdited(name));
    const added = edited.filter((name) => !this.fields.old.schemasOf(name));
    const removed = this.site.conditional ? [] : this.removedAmong(edited);
    const termOf = (side: Side, name: string) =>
      this.walk.terms.and(this.walk.compiler.termsOf(this.fields[side].schemasOf(name)));
    const renames = findRenames({ old: removed, new: added }, termOf, this.walk.compiler);

    for (const name of removed) this.noteRemoval(name, renames.get(name));
    for (const name of this.requiredOnlyBy("old")) this.noteOptional(name);
    for (const name of this.requiredOnlyBy("new")) this.noteRequired(name);
    for (const name of added) this.noteAddition(name);
    // A pattern or a sibling's `additionalProperties` can change what an unchanged field allows.
    const shadowed = SIDES.some((side) => {
      const { parts } = this.variants[side];
      return parts.some(
        ({ sub }) => sub.patternProperties || (sub.additionalProperties && parts.length > 1),
      );
    });
    const onlyRequired = SIDES.flatMap((side) => [...this.fields[side].required.keys()]).filter(
      (name) => !SIDES.some((side) => this.fields[side].hasDirect(name)),
    );
    for (const name of new Set([...(shadowed ? names : edited), ...onlyRequired])) {
      if (!this.reported.has(name)) this.descend(name);
    }
  }

  private isEdited(name: string): boolean {
    const old = this.fields.old.direct(name);
    return old.length === 0 || !this.walk.areTwins({ old, new: this.fields.new.direct(name) });
  }

  private removedAmong(names: string[]): string[] {
    const { walk, variants } = this;
    const { parts } = variants.new;
    const unread = both((side) =>
      variants[side].parts.flatMap(({ own }) => own.opaque?.map(({ key }) => key) ?? []).join(),
    );
    // A constant, or a new reference that cannot be read, may declare any field.
    const isConstant = parts.some(({ own }) => own.enum || own.const !== undefined);
    if (isConstant || (unread.new && unread.new !== unread.old)) return [];
    const isDeclared = (name: string, schemas: SchemaNode[] | undefined) =>
      schemas
        ? schemas.some((node) => walk.isPossible(walk.compiler.termOf(node)))
        : parts.some(({ sub }) =>
            [...(sub.patternProperties?.keys() ?? [])].some((pattern) =>
              walk.solver.patterns.matches(pattern, name),
            ),
          );
    const gone = names.filter(
      (name) =>
        this.fields.old.schemasOf(name) &&
        !isDeclared(name, this.fields.new.schemasOf(name)) &&
        isDeclared(name, this.fields.old.schemasOf(name)),
    );
    if (gone.length === 0) return gone;
    const inherited = fieldsOf([
      ...negatedTwiceIn([...parts, ...conditionalPartsOf(variants.new)]),
      ...this.heirs().flatMap((heir) =>
        heir === variants.new ? [] : [...heir.parts, ...conditionalPartsOf(heir)],
      ),
    ]);
    return gone.filter((name) => !inherited.has(name) && this.oldAllows(name, "present"));
  }

  /** The smallest old value answers this for most names, which spares each a search of its own. */
  private oldAllows(name: string, state: "present" | "absent"): boolean {
    const { walk, variants } = this;
    const smallest = walk.solver.ask(variants.old.term);
    if (smallest.is === "found" && isJsonObject(smallest.value)) {
      if (Object.hasOwn(smallest.value, name) === (state === "present")) return true;
    }
    return walk.isPossible(walk.terms.and([variants.old.term, this[state](name)]));
  }

  private noteRemoval(name: string, successor: string | undefined): void {
    const { terms: t, compiler } = this.walk;
    const misfit = t.of(
      "object",
      t.has(name, t.not(t.and(compiler.termsOf(this.fields.old.schemasOf(name))))),
    );
    const probes: WitnessQuery[] = [{ validUnder: "old", goal: this.present(name) }];
    if (successor !== undefined && this.fields.new.required.has(successor)) {
      probes.push({ validUnder: "old", goal: this.absent(successor) });
    }
    if (this.fields.old.required.has(name)) {
      probes.push({ validUnder: "new", goal: this.absent(name) });
    }
    probes.push({ validUnder: "new", goal: misfit, undeclared: true });
    // A map or a `required` still carries the name, but no longer says what it means.
    const isCarried = this.walk.solver.declarations.carries(this.variants.new.parts, name);
    const change = { probes, mattersFor: this.present(name), isSafeIfStillSent: !isCarried };
    const place = placeField(this.fields, name, successor ?? name, this.site.anchor);
    if (successor === undefined) {
      this.note(name, place, {
        ...change,
        rule: "field-removed",
        summary: this.fields.new.schemasOf(name) ? summaries.forbidden() : summaries.removed(),
        content: [name],
      });
    } else {
      const content = [name, ...this.newField(successor), this.fields.new.required.has(successor)];
      this.note(
        name,
        place,
        {
          ...change,
          rule: "field-renamed",
          summary: summaries.renamed(successor),
          content,
        },
        successor,
      );
      this.reported.add(successor);
    }
    this.reported.add(name);
  }

  private noteRequired(name: string): void {
    const { site, fields } = this;
    const isNew = !fields.old.schemasOf(name);
    this.note(name, placeRequirement(fields, name, site.anchor), {
      rule: "required-added",
      summary: summaries.required({ isNew: isNew && !site.conditional }),
      content: isNew ? this.newField(name) : [name],
      probes: [{ validUnder: "old", goal: this.absent(name) }],
    });
    // Unless the old schema demanded it in other words, no more needs saying about a new field.
    if (isNew && this.oldAllows(name, "absent")) this.reported.add(name);
  }

  private noteOptional(name: string): void {
    this.note(name, placeRequirement(this.fields, name, this.site.anchor), {
      rule: "required-removed",
      summary: summaries.optional(),
      content: [name],
      probes: [{ validUnder: "new", goal: this.absent(name) }],
    });
  }

  private requiredOnlyBy(side: Side): string[] {
    const other = this.fields[opposite(side)].required;
    return [...this.fields[side].required.keys()].filter(
      (name) => !other.has(name) && !this.reported.has(name),
    );
  }

  private noteAddition(name: string): void {
    if (this.reported.has(name) || !limitsKeys(this.variants.old)) return;
    if (this.oldAllows(name, "present")) return;
    this.note(name, placeField(this.fields, name, name, this.site.anchor), {
      rule: "closed-object-extended",
      summary: summaries.addedToClosed(),
      content: this.newField(name),
      probes: [{ validUnder: "new", goal: this.present(name) }],
    });
    this.reported.add(name);
  }

  private descend(name: string): void {
    const { walk, site, variants } = this;
    const way = { from: site, variants, step: stepInto(name, walk.terms) };
    const nodes = both((side) =>
      walk.solver.declarations.schemasForKey(variants[side].parts, name),
    );
    const isUnsent =
      !nodes.old.some((node) => walk.solver.declarations.constrains(node)) &&
      !this.mayMention(name);
    const isOnlyConditional = SIDES.every(
      (side) => !this.fields[side].hasDirect(name) && this.fields[side].conditional.has(name),
    );
    if (this.fields.old.hasDirect(name) || !(isUnsent || isOnlyConditional)) {
      walk.descend(way, nodes);
    }
    // A field in a `then`, or one that moved into or out of one, must keep its meaning too.
    const moved = both((side) => this.fields[side].schemasOf(name) ?? []);
    if (
      !SIDES.every((side) => this.fields[side].hasDirect(name)) &&
      moved.old.length === 1 &&
      moved.new.length === 1
    ) {
      walk.descend(way, moved);
    }
  }

  /** Whether the old schema could declare the name in some other way than as a field. */
  private mayMention(name: string): boolean {
    return (
      this.site.conditional ||
      this.fields.old.required.has(name) ||
      !this.variants.old.parts.every(isPlain)
    );
  }

  private note(
    name: string,
    { holder, place }: FieldPlace,
    change: Omit<SchemaChange, "site" | "node">,
    successor?: string,
  ): void {
    const { site, variants } = this;
    this.walk.changes.push({
      ...change,
      site,
      variants,
      node: holder,
      field: { name, place, successor },
      exemption:
        successor === undefined ? exemptEnvelope(this.walk, site, variants, name) : undefined,
    });
  }

  /** A new field gets one finding, so accepting that must not cover a later edit of its schema. */
  private newField(name: string): JsonValue[] {
    return [name, ...(this.fields.new.schemasOf(name) ?? []).map(normalFormOf)];
  }

  private present(name: string): Term {
    return this.walk.terms.objectWith(name);
  }

  private absent(name: string): Term {
    const { terms: t } = this.walk;
    return t.of("object", t.not(t.required([name])));
  }
}
