import fc from "fast-check";

// A file is a list of `{ text, isAuthors }`, so that a line keeps its owner through every damage.

const MARKER = /^\[\/\/\]: # "mcp-extension:(begin|end)/;

/** Every line is the author's, but for the markers and what lies between them. */
export function linesOf(text) {
  let depth = 0;
  return text.split("\n").map((line) => {
    const marker = MARKER.exec(line)?.[1];
    if (marker) depth += marker === "begin" ? 1 : -1;
    return { text: line, isAuthors: !marker && depth === 0, isMarker: Boolean(marker) };
  });
}

const PROSE = [
  "A plain remark about TOKEN.",
  "A server **MUST** keep TOKEN.",
  "A client must not drop TOKEN.",
  "## Heading TOKEN",
  "- An item on TOKEN",
  "| TOKEN | a cell | typed | by hand |",
  "| `TOKEN` | `string` | No | Typed by hand. |",
  "> Größe TOKEN",
  "<!-- TOKEN -->",
  "<!-- TOKEN",
  "```json TOKEN",
  "    indented TOKEN",
  "[TOKEN]: https://example.com",
  '"TOKEN": {},',
];

const ODD_VALUES = [null, true, false, 0, -1.5, "", "text", [], [null], [[]], {}, { a: null }];

const REFERENCES = [
  "#",
  "#/$defs/Nowhere",
  "#/$defs",
  "#/%",
  "#nowhere",
  "absent.json",
  "schema.json",
  "../draft",
  "",
];

const ENCODINGS = {
  plain: (text) => Buffer.from(text),
  crlf: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  cr: (text) => Buffer.from(text.replaceAll("\n", "\r")),
  mixed: (text) => Buffer.from(text.replace(/\n/g, (_, at) => ["\n", "\r\n"][at % 2])),
  bom: (text) => Buffer.from(`\uFEFF${text}`),
  utf16le: (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  utf16be: (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "utf16 without a mark": (text) => Buffer.from(text, "utf16le"),
  latin1: (text) => Buffer.from(text.replace("the ", "thé "), "latin1"),
};

const position = fc.noBias(fc.nat(9999));
const damageOf = (kinds, more = {}) =>
  fc.record(
    { kind: fc.constantFrom(...kinds), at: position, other: position, ...more },
    { noNullPrototype: true },
  );

const lineDamage = damageOf([
  "delete",
  "deleteBlock",
  "duplicate",
  "duplicateBlock",
  "swap",
  "truncateLine",
  "truncateFile",
]);
const markerDamage = damageOf(["loseMarker", "swapMarkers", "copyMarker"]);
const typing = damageOf(["type", "typeAtMarker"], { prose: fc.constantFrom(...PROSE) });
const jsonDamage = fc.oneof(
  damageOf(["replaceValue"], { value: fc.constantFrom(...ODD_VALUES) }),
  damageOf(["replaceValue"], { value: fc.constantFrom(...REFERENCES).map(($ref) => ({ $ref })) }),
  damageOf(["deleteValue", "referUpwards", "referInCircle"]),
);

const encoding = fc.oneof(fc.constant("plain"), fc.constantFrom(...Object.keys(ENCODINGS)));
const fileDamage = (damage) =>
  fc.record({ damages: fc.array(damage, { maxLength: 3 }), encoding }, { noNullPrototype: true });

export const anyMarkdownDamage = fileDamage(fc.oneof(lineDamage, markerDamage, typing));

// Most damage to lines only stops the parser, and so reaches little else.
export const anyJsonDamage = fileDamage(
  fc.oneof({ arbitrary: jsonDamage, weight: 8 }, lineDamage, typing),
);

/** The bytes of the damaged file, and those of its lines that are the author's. */
export function damage(text, { damages, encoding }) {
  const lines = damages.reduce(applyDamage, linesOf(text));
  const bytes = ENCODINGS[encoding](lines.map((line) => line.text).join("\n"));
  return { bytes, authorsLines: lines.filter((line) => line.isAuthors).map((line) => line.text) };
}

function applyDamage(lines, damage, round) {
  if (lines.length === 0) return lines;
  const [at, other] = [damage.at % lines.length, damage.other % lines.length];
  const markers = lines.flatMap((line, index) => (line.isMarker ? index : []));
  const markerAt = (choice) => markers[choice % markers.length] ?? at;
  const swap = (a, b) => lines.with(a, lines[b]).with(b, lines[a]);
  const typed = { text: damage.prose?.replace("TOKEN", `typed${round}`), isAuthors: true };
  const block = 1 + (damage.other % 20);
  switch (damage.kind) {
    case "delete":
      return lines.toSpliced(at, 1);
    case "deleteBlock":
      return lines.toSpliced(at, block);
    case "duplicate":
      return lines.toSpliced(other, 0, lines[at]);
    case "duplicateBlock":
      return lines.toSpliced(at, 0, ...lines.slice(at, at + block));
    case "swap":
      return swap(at, other);
    case "truncateLine": {
      const { text } = lines[at];
      return lines.with(at, {
        ...lines[at],
        text: text.slice(0, damage.other % (text.length + 1)),
      });
    }
    case "truncateFile":
      return lines.slice(0, at);
    case "loseMarker":
      return lines.toSpliced(markerAt(damage.at), 1);
    case "swapMarkers":
      return swap(markerAt(damage.at), markerAt(damage.other));
    case "copyMarker":
      return lines.toSpliced(other, 0, lines[markerAt(damage.at)]);
    case "type":
      return lines.toSpliced(at, 0, typed);
    case "typeAtMarker":
      return lines.toSpliced(Math.max(0, markerAt(damage.at) + (damage.other % 9) - 3), 0, typed);
    default:
      return damageJson(lines, damage);
  }
}

function damageJson(lines, { kind, at, other, value }) {
  const holder = {};
  try {
    holder.root = JSON.parse(lines.map((line) => line.text).join("\n"));
  } catch {
    return lines;
  }
  const places = placesIn(holder, "root", "#");
  const [place, second] = [places[at % places.length], places[other % places.length]];
  const put = ({ parent, key }, replacement) => {
    parent[key] = replacement;
  };
  if (kind === "replaceValue") put(place, value);
  if (kind === "deleteValue") put(place, undefined);
  if (kind === "referUpwards")
    put(place, {
      $ref: place.pointer
        .split("/")
        .slice(0, 1 + (other % 6))
        .join("/"),
    });
  if (kind === "referInCircle") {
    put(place, { allOf: [{ $ref: second.pointer }] });
    put(second, { $ref: place.pointer });
  }
  return linesOf(JSON.stringify(holder.root, null, 2) ?? "");
}

function placesIn(parent, key, pointer) {
  const value = parent[key];
  const children = value && typeof value === "object" ? Object.keys(value) : [];
  return [
    { parent, key, pointer },
    ...children.flatMap((child) =>
      placesIn(value, child, `${pointer}/${child.replaceAll("/", "~1")}`),
    ),
  ];
}
