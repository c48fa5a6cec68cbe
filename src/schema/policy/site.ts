import type { JsonValue } from "../../base/json.js";
import type { FindingMessage } from "../../report/message.js";
import type { SchemaNode, SchemaPlace } from "../load/node.js";
import type { Term } from "../terms/term.js";

export type Side = "old" | "new";
export type Both<T> = Record<Side, T>;

export const SIDES = ["old", "new"] as const;

export function both<T>(make: (side: Side) => T): Both<T> {
  return { old: make("old"), new: make("new") };
}

export function opposite(side: Side): Side {
  return side === "old" ? "new" : "old";
}

/** The old and the new schemas for one and the same part of a value. */
export interface Site {
  nodes: Both<readonly SchemaNode[]>;
  terms: Both<Term>;
  /** A node of the new schema at or above this site, for changes that have no better place. */
  anchor: SchemaNode;
  /** The schemas of a `then` or the like. They add to what the site above says of the same value. */
  conditional: boolean;
  parents: ParentLink[];
  /** The definitions that begin here. */
  roots: Root[];
}

export interface Root {
  name: string;
  nodes: Both<SchemaNode>;
}

/** The way from a value to one of its parts. */
export interface PathStep {
  /** As it stands in a path: `.name`, `[]`. */
  label: string;
  /** The name of the property, if the part is one. */
  field?: string;
  /** The values that have such a part in `part`. */
  around(part: Term): Term;
}

export interface ParentLink {
  from: Site;
  variants: VariantPair;
  step: PathStep;
  /** The new schema's nodes as the site above names them, before any `$ref` is followed. */
  nodes: readonly SchemaNode[];
}

/** A site's schemas with one branch of each union chosen. */
export interface Variant {
  /** The nodes that all apply, without those that only refer to others. */
  parts: SchemaNode[];
  branches: SchemaNode[];
  /** The unions that were decided, as `id keyword`. */
  decided: ReadonlySet<string>;
  /** The nodes among them whose union is a `oneOf`. */
  exclusive: SchemaNode[];
  readonly term: Term;
  /** Tells it from its siblings in a message, by its definition or its tag. */
  label?: string;
}

/** An old variant and what became of it. */
export interface VariantPair extends Both<Variant> {
  /** Where siblings may accept the same values, and so hide an edit from plain validation. */
  siblings?: Siblings;
}

export interface Siblings {
  /** The values from this side that a sibling on the other side accepts and also understands. */
  understood(sender: Side): Term;
  /** Whether a new sibling declares the field. */
  declare(name: string): boolean;
}

/** Why a change does no harm in a message that is sent by itself. */
export interface Exemption {
  reason: "new-message" | "envelope";
  /** Nodes, each with what it would be without the exempt change. */
  undone: [SchemaNode, SchemaNode][];
}

/** Asks for a value at a site that one side accepts and the other rejects. */
export interface WitnessQuery {
  validUnder: Side;
  goal: Term;
  /** Also take values with properties that their sender does not declare. */
  undeclared?: boolean;
}

/** A difference in the text. It becomes a finding only if it is shown to matter. */
export interface SchemaChange {
  site: Site;
  variants?: VariantPair;
  /** Without one, the direction of the witness decides between narrowed and widened. */
  rule?: string;
  /** The node of the new schema that holds the edit. */
  node: SchemaNode;
  /** The keyword there, for the line and column. */
  keyword?: string;
  /** The property that the change is about, and its place if that is not `node`. */
  field?: { name: string; place?: SchemaPlace; successor?: string };
  /** For a variant that came or went: its own schemas, without the rest of the union. */
  subject?: { side: Side; nodes: readonly SchemaNode[] };
  /** Completes "`Settings.mode` …". */
  summary: FindingMessage;
  /** Tells this edit from another at the same place. */
  content: JsonValue;
  /** Makes it a copy of every equal change with the same mark, even under another name. */
  mark?: string;
  probes: WitnessQuery[];
  /** For a change of meaning, which needs no witness: it matters if old peers can send such a value. */
  mattersFor?: Term;
  /** Without a witness, it does not matter if new peers send such values too: the field has only moved. */
  isSafeIfStillSent?: boolean;
  exemption?: Exemption;
}
