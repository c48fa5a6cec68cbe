import { quoteStatement, type Statement } from "../../extension/requirements/statement.js";
import type { Section } from "../../markdown/model.js";
import { listOf } from "../../schema/values.js";

/** What a heading can limit its requirements to, beside a method. */
const LIMITS = {
  revision: /\b\d{4}-\d\d-\d\d\b/g,
  transport: /\b(?:stdio|HTTP|SSE|WebSocket)(?=s?\b)/gi,
  side: /\b(?:client|server|host|view|sender|receiver|requestor)(?=s?\b)/gi,
} as const;
const KINDS = ["revision", "transport", "side"] as const;
/** `server/discover` is a method, and names no side. */
const WIRE_NAME = /[\w.-]*[a-z]\/(?!(?:client|server)s?\b)[a-z][\w./-]*/g;

type Kind = (typeof KINDS)[number];
type Limits = Record<Kind, string[]>;

const limitsBySection = new WeakMap<Section, Limits>();

/** Of each kind, what the nearest heading names that names any. The document's title is no heading. */
function limitsOf(section: Section): Limits {
  let limits = limitsBySection.get(section);
  if (!limits) {
    const { parent, level, title } = section;
    limits = parent ? { ...limitsOf(parent) } : { revision: [], transport: [], side: [] };
    for (const kind of level > 1 ? KINDS : []) {
      const own = namedIn(title, kind);
      if (own.length > 0) limits[kind] = own;
    }
    limitsBySection.set(section, limits);
  }
  return limits;
}

function namedIn(text: string, kind: Kind): string[] {
  const names = text.replace(WIRE_NAME, "").match(LIMITS[kind]) ?? [];
  return [...new Set(names.map((name) => name.toLowerCase()))].sort();
}

/** The same for sections whose headings name the same revisions, transports and sides. */
export function keyOfLimits(section: Section): string {
  return KINDS.map((kind) => limitsOf(section)[kind].join()).join(" ");
}

/** Whether what is said in `outer` holds wherever what is said in `inner` does. */
export function appliesWherever(outer: Section, inner: Section): boolean {
  return KINDS.every((kind) => {
    const [wide, narrow] = [limitsOf(outer)[kind], limitsOf(inner)[kind]];
    return wide.length === 0 || (narrow.length > 0 && narrow.every((name) => wide.includes(name)));
  });
}

/** Says how the headings above `now` limit it otherwise than those above `old` did. */
export function describeOtherLimit(
  old: Statement,
  now: Statement,
  isNewRevision: (revision: string) => boolean,
): string | undefined {
  for (const kind of KINDS) {
    const [from, to] = [limitsUnder(old, now, kind), limitsUnder(now, old, kind)];
    if (from.join() === to.join()) continue;
    // No peer of today speaks a revision that has only now joined the heading.
    const known = kind === "revision" ? to.filter((each) => !isNewRevision(each)) : to;
    if (from.length > 0 && from.join() === known.join()) continue;
    if (from.length === 0 || to.length === 0) {
      // Where one place has no such heading, a sentence that names its own limit still has it.
      const own = namedIn(quoteStatement(old), kind);
      if (own.length > 0 && (kind === "side" || own.join() === [...from, ...to].join())) continue;
    }
    const spell = (names: string[]) => (names.length > 0 ? listOf(names, "and") : `any ${kind}`);
    return `by its heading it now applies to ${spell(to)} instead of ${spell(from)}`;
  }
  return undefined;
}

/** The titles of the two documents count as headings where both name such a thing, and differ. */
function limitsUnder({ section, file }: Statement, other: Statement, kind: Kind): string[] {
  const own = limitsOf(section)[kind];
  if (own.length > 0) return own;
  const titleOf = ({ document }: Statement["file"]) =>
    document.sections.find(({ level }) => level === 1)?.title ?? "";
  const [here, there] = [file, other.file].map((each) => namedIn(titleOf(each), kind));
  return here && there?.length && here.join() !== there.join() ? here : [];
}
