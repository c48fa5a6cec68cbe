import { locateIn } from "../../base/positions.js";
import type { SpecFile } from "../../extension/spec.js";
import type { Finding } from "../../report/finding.js";

/** The runtime turns away a peer that lacks a required extension, so a new one is a break. */
export function compareRequiredExtensions(
  old: readonly SpecFile[],
  now: readonly SpecFile[],
): Finding[] {
  if (old.length === 0) return [];
  const ofBothPeers = ({ required }: SpecFile) => required.filter(({ serverOnly }) => !serverOnly);
  const known = new Set(old.flatMap(ofBothPeers).map(({ id }) => id));
  return now.flatMap((file) =>
    ofBothPeers(file)
      .filter(({ id }) => !known.has(id))
      .map(
        ({ id, at }): Finding => ({
          rule: "requirement-added",
          severity: "error",
          message: `Both peers now need \`${id}\`. A new peer turns away an old one that lacks it.`,
          hint: "Use it only where both have declared it, or move to a new extension identifier.",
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
