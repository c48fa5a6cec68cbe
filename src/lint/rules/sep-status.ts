import { isNearMiss } from "../../base/near-miss.js";
import { severityFor } from "../../extension/document/sep.js";
import { EXTENSIONS_TRACK, SEP_STATUSES, SEP_TYPES } from "../../mcp/sep.js";
import { defineMessages, quote } from "../../report/message.js";
import { reword } from "../rewording.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withStatus = (status: string) =>
  `# SEP-0000: Shelves\n\n- **Status**: ${status}\n- **Type**: Extensions Track`;

const say = defineMessages({
  unknown: (
    label: string,
    value: string,
    { meant, choices }: { meant?: string; choices: readonly string[] },
  ) => ({
    message: `${quote(value)} is not a SEP ${label.toLowerCase()}.`,
    hint: meant ? `Write ${quote(meant)}.` : `Write one of ${choices.join(", ")}.`,
  }),
  wrongTrack: (value: string, { hasIdentifier }: { hasIdentifier: boolean }) => ({
    message: `The SEP declares an extension, but its type is ${quote(value)}.`,
    // A change to the core may be called an extension in the word's everyday sense.
    hint: hasIdentifier
      ? `Write ${quote(EXTENSIONS_TRACK)}.`
      : `If it leaves the core protocol as it is, write ${quote(EXTENSIONS_TRACK)}. Otherwise do not call it an extension.`,
  }),
});

export const sepStatus: SpecRule = {
  id: "sep-status",
  severity: "error",
  summary: "A SEP's status or type is not one that MCP defines.",
  reason:
    "MCP's site groups SEPs by status, and the type decides how one is reviewed. A SEP that proposes an extension is on the Extensions Track.",
  source: SOURCES.sepTemplate,
  example: { language: "markdown", bad: withStatus("Proposed"), good: withStatus("Draft") },
  *check({ sep, identifier, specifiesExtension, document }) {
    if (!sep) return;
    for (const [label, choices] of [
      ["Status", SEP_STATUSES],
      ["Type", SEP_TYPES],
    ] as const) {
      const field = sep.header.get(label);
      if (!field?.value || /^(?:TODO|TBD)\b/.test(field.value)) continue;
      const { value, block, span } = field;
      const at = block.offsetAt(span.start);
      const choice = choices.find((choice) => choice.toLowerCase() === value.toLowerCase());
      if (!choice) {
        const meant = choices.find(
          (choice) => isNearMiss(value, choice) || `${value} Track` === choice,
        );
        yield {
          at,
          message: say.unknown(label, value, { meant, choices }),
          fix: meant ? reword(document.text, block, span, meant) : undefined,
          severity: severityFor(sep),
        };
      } else if (
        label === "Type" &&
        choice !== EXTENSIONS_TRACK &&
        (identifier || specifiesExtension)
      ) {
        const message = say.wrongTrack(value, { hasIdentifier: identifier !== undefined });
        yield { at, message, severity: "warning" };
      }
    }
  },
};
