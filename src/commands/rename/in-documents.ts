import type { TextEdit } from "../../base/text-edits.js";
import {
  findInCodeSpans,
  findUnique,
  findWords,
  isCompound,
  type Renaming,
} from "../../emit/renaming.js";
import { errorsMatching, positionOf } from "../../extension/declarations.js";
import { findShownPlaces } from "../../extension/document/holders.js";
import { memberAt, stringOf } from "../../extension/document/json-node.js";
import type { Extension } from "../../extension/extension.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { bindByPlace } from "../../lint/examples/bindings.js";
import { bindUnplaced } from "../../lint/examples/unplaced.js";
import { Spec } from "../../lint/spec.js";
import { spanAround } from "../../markdown/offset-map.js";
import { type Bearers, inOwnSection } from "./own-sections.js";
import { findKeys, renameKey } from "./value-keys.js";

/** The edits of one Markdown file. They leave what a region holds to `generate`. */
export function findInDocument(
  text: string,
  { validSchema: schema, identifier }: Extension,
  renaming: Renaming,
  bearers: Bearers,
): TextEdit[] {
  const { name, wire, definitions, unique } = renaming;
  const certain = findUnique(text, unique);
  const words = [name, ...(wire ? [wire] : []), ...definitions];
  const mayHave = words.some(({ from }) => text.includes(from.replace(/^annotations\./, "")));
  if (certain.length === 0 && !mayHave) return [];

  const spec = new Spec(text, { schema, expectedIdentifier: identifier });
  const { document } = spec;
  const isOwn = inOwnSection(document, bearers);
  const isProse = ({ start }: TextEdit) => !spanAround(document.literals, start);
  // In a JSON example, the name of a definition is a value on the wire.
  const json = spec.examples.filter(({ isJson }) => isJson).map(({ fence }) => fence);
  const markers = document.regions.map(({ beginMarker }) => beginMarker);
  return [
    ...certain,
    ...findInExamples(spec, schema, renaming),
    ...definitions.flatMap((change) =>
      findWords(text, [change]).filter(({ start }) =>
        isCompound(change.from) ? !spanAround(json, start) : spanAround(markers, start),
      ),
    ),
    ...definitions.flatMap((change) => findInCodeSpans(text, change)).filter(isProse),
    ...findWireSpans(text, renaming).filter(
      (edit) =>
        isProse(edit) && (isOwn(edit.start) || (bearers.isClear && isNamedAsOnWire(renaming))),
    ),
    ...findInCodeSpans(text, name).filter(
      (edit) => isProse(edit) && (bearers.isClear || isOwn(edit.start)),
    ),
  ].filter(({ start }) => !spanAround(document.regions, start));
}

function isNamedAsOnWire({ feature, name, wire }: Renaming): boolean {
  return feature?.kind === "member" && positionOf("member", wire?.from ?? "").name === name.from;
}

/** A member's name, or a key that is also the identifier. */
function findWireSpans(text: string, { wire }: Renaming): TextEdit[] {
  return wire ? findWords(text, [{ from: `\`${wire.from}\``, to: `\`${wire.to}\`` }]) : [];
}

/** What `lint` holds to the renamed thing's definition. */
function findInExamples(spec: Spec, schema: ExtensionSchema, renaming: Renaming): TextEdit[] {
  const { feature, wire } = renaming;
  const bindings = [...bindByPlace(spec, schema), ...bindUnplaced(spec, schema)];
  if (!wire) {
    return bindings.flatMap(({ node, candidates }) =>
      findKeys(
        node,
        candidates.map((each) => each.node),
        renaming,
      ),
    );
  }
  if (feature?.kind === "meta" || feature?.kind === "member") {
    const shown = findShownPlaces(spec, [feature], spec.identifier);
    return [
      ...shown.filter(({ rest }) => rest.length === 0),
      ...bindings.filter(({ candidates }) => candidates.includes(feature.definition)),
    ].flatMap(({ node }) => renameKey(node, positionOf(feature.kind, wire.to).name));
  }
  if (feature?.kind !== "error") return [];
  return spec.messages.flatMap(({ error }) => {
    const message = memberAt(error, "message");
    const matching = errorsMatching(schema.errors, memberAt(error, "code")?.value, wire.from);
    return message && stringOf(message) === wire.from && matching.includes(feature)
      ? { start: message.start, end: message.end, text: JSON.stringify(wire.to) }
      : [];
  });
}
