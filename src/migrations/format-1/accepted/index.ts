import { digestOf } from "../../../base/digest.js";
import { append } from "../../../base/group-by.js";
import { isJsonObject, type JsonValue } from "../../../base/json.js";
import { type Acceptable, type Candidate, fileOf } from "../../../compare/accepted.js";
import type { ChangeText } from "../../../report/change-text.js";
import type { ChangeLocation } from "../../../schema/policy/routes.js";
import { canonical } from "../../../schema/values.js";
import { digestInputOf } from "../../format-2/digest.js";
import { coverWith } from "./cover.js";

/** The findings that each entry of version 0.1.0 covers. An entry without any is left out. */
export function findByFormat1Digest<Entry extends Acceptable>(
  entries: readonly Entry[],
  candidates: readonly Candidate[],
): Map<Entry, Candidate[]> {
  const ofSpecs = entries.filter(({ rule }) => rule.startsWith("requirement-"));
  const covers = new Map<ChangeText["sources"], (text: ChangeText) => Entry[]>();
  const entriesFor = ({ finding, entry: own, text }: Candidate): Entry[] => {
    if (!text) return [];
    if (text.kind !== "spec") {
      const digest = digestOf(
        canonical([
          own.rule,
          text.normalForm ? digestedFormOf(text.normalForm) : digestInputOf(finding, text),
        ]),
      );
      return entries.filter(({ place, change }) => place === own.place && change === digest);
    }
    const { sources } = text;
    if (!sources?.old || !sources.new || ofSpecs.length === 0) return [];
    const cover = covers.get(sources) ?? coverWith(ofSpecs, sources.old, sources.new);
    covers.set(sources, cover);
    const covering = cover(text);
    return covering.every((entry) => fileOf(entry) === fileOf(own)) ? covering : [];
  };
  const found = new Map<Entry, Candidate[]>();
  for (const candidate of candidates) {
    for (const entry of entriesFor(candidate)) append(found, entry, candidate);
  }
  return found;
}

type EditForm = {
  edit: JsonValue;
  copies: number;
  location: ChangeLocation;
  others: ChangeLocation[];
};

/** The digest of an edit took in the places of its copies, as the message of 0.1.0 named them. */
function digestedFormOf(normalForm: JsonValue): JsonValue {
  if (!isJsonObject(normalForm)) return normalForm;
  const { edit, copies, location, others } = normalForm as EditForm;
  const names = others.map(({ path, variant, isConditional }) => {
    const notes = [variant && `in the variant ${variant}`, isConditional && "under a condition"];
    const detail = notes.filter(Boolean).join(", ");
    const root = location.path === "" ? "The root" : "the root";
    return `${path ? `\`${path}\`` : root}${detail && ` (${detail})`}`;
  });
  return [edit, copies, names.sort()];
}
