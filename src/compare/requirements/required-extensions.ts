import { locateIn } from "../../base/positions.js";
import type { SpecFile } from "../../extension/spec.js";
import type { FindingData } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";

const say = defineMessages({
  required: (id: string) => ({
    message: `Both peers now need \`${id}\`. A new peer turns away an old one that lacks it.`,
    hint: (versionAdvice = "move to a new extension identifier") =>
      `Use it only where both have declared it, or ${versionAdvice}.`,
  }),
});

/** The runtime turns away a peer that lacks a required extension, so a new one is a break. */
export function compareRequiredExtensions(
  old: readonly SpecFile[],
  now: readonly SpecFile[],
): FindingData[] {
  if (old.length === 0) return [];
  const ofBothPeers = ({ required }: SpecFile) => required.filter(({ serverOnly }) => !serverOnly);
  const known = new Set(old.flatMap(ofBothPeers).map(({ id }) => id));
  return now.flatMap((file) =>
    ofBothPeers(file)
      .filter(({ id }) => !known.has(id))
      .map(
        ({ id, at }): FindingData => ({
          rule: "requirement-added",
          severity: "error",
          message: say.required(id),
          file: file.name,
          ...locateIn(file.document.text)(at),
          readChange: () => ({
            kind: "required extension",
            old: [],
            new: [{ at: "requires", text: id }],
          }),
        }),
      ),
  );
}
