import type { Source } from "../../base/source.js";
import { requirementsAmong } from "../../extension/requirements/requirements.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { SpecFile } from "../../extension/spec.js";
import { type FindingData, type Report, wordReport } from "../../report/finding.js";
import { type DigestOption, withDigests } from "../change-text.js";
import { compareCodeBlocks } from "../code-blocks/diff.js";
import { compareDeclarations } from "../declarations.js";
import { failsOnLossOf, groupByCause } from "./causes.js";
import { quoteCause } from "./changed-text.js";
import { findChanges } from "./changes.js";
import { findShiftedCitations } from "./cited-numbers.js";
import { SpecEdition } from "./edition.js";
import { describeCause, describeRename } from "./findings.js";
import { findLostNames } from "./lost-names.js";
import type { Rewordings } from "./match.js";
import { Outlines } from "./outlines.js";
import { placeFinder } from "./places.js";
import { judgeRemainder } from "./remainder-findings.js";
import { compareRequiredExtensions } from "./required-extensions.js";

export interface SpecDiffOptions {
  /** The name of the new spec, for the findings' `file`. */
  file?: string;
  /** Leaves the fields in generated tables to a comparison of the schemas that they come from. */
  schemaIsCompared?: boolean;
}

/** @internal */
export interface CompareSpecsOptions extends Pick<SpecDiffOptions, "schemaIsCompared"> {
  /** The schemas beside the specs, which say what is new. They are asked for only if that matters. */
  schemas?: Record<"old" | "now", () => ExtensionSchema | undefined>;
  digests?: DigestOption;
  rewordings?: Rewordings;
  /** Is told if `rewordings` could change which requirements are paired. */
  onDoubt?(): void;
}

/** Compares two specs in Markdown or MDX. Positions are in the new one. */
export function diffSpecs(oldText: string, newText: string, options: SpecDiffOptions = {}): Report {
  const old = { name: "The old spec", text: oldText };
  const now = { name: options.file ?? "The new spec", text: newText };
  const report = diffSpecSources([old], [now], options);
  if (options.file !== undefined) return report;
  for (const finding of report.findings) {
    for (const place of [finding, ...(finding.also ?? [])]) delete place.file;
  }
  return report;
}

/** @internal */
export function diffSpecSources(
  old: readonly Source[],
  now: readonly Source[],
  options: CompareSpecsOptions = {},
): Report {
  const read = (sources: readonly Source[]) => sources.map((source) => new SpecFile(source));
  return wordReport(compareSpecs(read(old), read(now), options));
}

/** @internal */
export function compareSpecs(
  oldFiles: readonly SpecFile[],
  newFiles: readonly SpecFile[],
  { schemaIsCompared = false, schemas, digests, rewordings, onDoubt }: CompareSpecsOptions = {},
): Report<FindingData> {
  const old = new SpecEdition(oldFiles, schemas?.old);
  const now = new SpecEdition(newFiles, schemas?.now);
  const found = findChanges(old, now, schemaIsCompared, rewordings);
  if (found.isInDoubt) onDoubt?.();
  const placeOf = placeFinder(found.successors, old, now);
  const outlines = new Outlines(old, now);
  const causes = groupByCause(found, findLostNames(old, now, schemaIsCompared), old, now);
  const declared = compareDeclarations(
    oldFiles,
    newFiles,
    (method) => !now.mentions.has(method) && causes.some((cause) => failsOnLossOf(method, cause)),
  );
  const sourceOf = ([main]: readonly SpecFile[]) =>
    main && { name: main.name, text: main.document.text };
  const sources = { old: sourceOf(oldFiles), new: sourceOf(newFiles) };
  const findings: FindingData[] = [
    ...declared.findings,
    ...compareRequiredExtensions(oldFiles, newFiles),
    ...found.renames.map((rename) => describeRename(rename, placeOf)),
    ...causes.map((cause) => ({
      ...describeCause(cause, found.words, placeOf),
      readChange: () => ({ ...quoteCause(cause), sources }),
    })),
    ...judgeRemainder(old, now, { ...found, causes, schemaIsCompared, outlines }, placeOf),
    ...findShiftedCitations(found.successors, outlines.counterparts, placeOf),
  ];
  const others = { causes, declared: declared.findings, findings, outlines };
  for (const each of compareCodeBlocks(old, now, { ...others, schemaIsCompared, placeOf })) {
    findings.push(each);
  }
  const order = new Map(
    [...newFiles, ...oldFiles].map(({ name }, at) => [name, at] as const).reverse(),
  );
  const rankOf = ({ file = "" }: FindingData) => order.get(file) ?? 0;
  findings.sort(
    (a, b) =>
      rankOf(a) - rankOf(b) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
  );
  const counts = [old, now].map(({ statements }) => requirementsAmong(statements).length);
  return {
    compared: {
      ...declared.compared,
      requirements: Math.max(...counts),
      files: Math.max(oldFiles.length, newFiles.length),
    },
    findings: withDigests(findings, digests),
  };
}
