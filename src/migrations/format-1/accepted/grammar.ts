/** The small words that give a requirement its logic, each with the ways to spell it. */

const SPELLINGS = {
  if: "if, when, whenever, where, wherever, while, whether, provided that, providing that, as long as, so long as, in case, in the event that, in the event of, in the event, on condition that, assuming, each time, every time, any time",
  unless: "unless, except if, except when, except where",
  except: "except, except for, other than, apart from, excluding, but not",
  before: "before, prior to, ahead of, until, till, no later than, and then, and only then",
  after: "after, once, upon, as soon as",
  only: "only, solely, exclusively, nothing but",
  not: "not, no, never, nothing, neither, cannot, without, fails to, fail to, failed to, refrain from, avoid, no longer, lack, lacks, lacking",
  min: "at least, no fewer than, not fewer than, no less than, not less than, a minimum of, or more, or longer, or later, or greater, or higher, greater than or equal to, ≥, >=",
  max: "at most, no more than, not more than, no longer than, no greater than, a maximum of, up to, or fewer, or less, or earlier, or lower, less than or equal to, ≤, <=",
  over: "more than, greater than, longer than, larger than, higher than, exceed, exceeds, exceeding, >",
  under: "less than, fewer than, shorter than, smaller than, lower than, <",
  exactly: "exactly, precisely",
  and: "and, as well as, along with, together with, plus, but",
  or: "or, nor",
  that: "that, which, who, whom, whose",
  by: "by",
  preposition:
    "of, to, for, from, in, into, on, onto, at, with, within, under, over, through, via, during, per, as, about, against, across, between, among, inside, outside, than, because of, based on, on the basis of, regardless of, according to, instead of, rather than",
  consequence: "then",
  /** Opens a reason or an example, which binds nobody. */
  aside:
    "because, so that, so as to, in order to, in order that, to avoid, to prevent, to ensure, e.g, i.e, for example, for instance, such as, as described, as defined, as specified, as shown, as explained, defined by, defined in, thereby",
  /** Says nothing, or only why. */
  filler:
    "as follows, in addition, at all times, at all, in all cases, in turn, of course, for compatibility, for forward compatibility, for backward compatibility, for backwards compatibility, for interoperability, for safety, for security reasons, for privacy reasons",
} as const;

export type Marker = keyof typeof SPELLINGS;

export const MARKERS: ReadonlyMap<string, Marker> = new Map(
  Object.entries(SPELLINGS).flatMap(([marker, spellings]) =>
    spellings.split(", ").map((spelling) => [spelling, marker as Marker] as const),
  ),
);

/** Every start of a spelling, such as "at" and "no more". */
export const MARKER_STARTS: ReadonlySet<string> = new Set(
  [...MARKERS.keys()].flatMap((spelling) =>
    spelling.split(" ").map((_, index, words) => words.slice(0, index + 1).join(" ")),
  ),
);

/** The markers that open a clause on when a requirement applies. */
export const CONDITIONS: ReadonlySet<Marker | undefined> = new Set<Marker>([
  "if",
  "unless",
  "except",
  "before",
  "after",
]);

export const BOUNDS: ReadonlySet<Marker | undefined> = new Set<Marker>([
  "min",
  "max",
  "over",
  "under",
  "exactly",
]);

export const FILLERS: ReadonlySet<string> = new Set(
  `a an the be is are was were been being am do does did done has have had having will would can could
shall should must may might its their his her own itself themselves also always still already just
simply both either there here so too very actually really further additionally moreover furthermore
however therefore thus hence likewise instead again ever even yet rather well able mcp
compliant conformant following follows below above respectively accordingly backward backwards`.split(
    /\s/,
  ),
);

/** Who a requirement can bind. */
export const ROLES =
  /^(?:(?:client|server|host|view|app|iframe|sandbox|receiver|recipient|sender|peer|implementation|endpoint|side|participant|implement[eo]r)s?|(?:prox|gatewa|intermediar|part)(?:y|ies))$/;

/** The unit for each of its spellings. */
export const UNITS: ReadonlyMap<string, string> = new Map(
  "millisecond ms,second sec,minute min,hour,day,week,month,year,bit,byte octet,kilobyte kb,megabyte mb,kibibyte kib,mebibyte mib,character char,percent"
    .split(",")
    .flatMap((line) =>
      line.split(" ").map((spelling, _, [unit = ""]) => [spelling, unit] as const),
    ),
);

export const NUMBER_WORDS: ReadonlyMap<string, number> = new Map(
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
    .split(" ")
    .map((word, index) => [word, index <= 20 ? index : (index - 18) * 10]),
);
