import { readStatedRevisions } from "../../extension/document/stated-revisions.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { unknownRevision } from "../../report/unknown-revision.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const claiming = (date: string) => `- **Protocol revisions**: ${date}`;

export const revisionUnknown: SpecRule = {
  id: "revision-unknown",
  severity: "warning",
  summary: "A spec or a checks file names a protocol revision that this tool does not know.",
  reason:
    "It is read as the newest revision that the tool knows, so what it changes goes unchecked. A date counts as a protocol revision in a claim that calls it one, as the version of a core message in an example, and under `protocols` in a checks file. A SEP for the core protocol proposes a revision that is yet to come, so there it is only info.",
  source: SOURCES.versioning,
  example: {
    language: "markdown",
    bad: claiming("2099-01-01"),
    good: claiming(NEWEST_REVISION.date),
  },
  *check({ claims, messages, methodUses, sep, specifiesExtension }) {
    const severity = sep && !specifiesExtension ? "info" : undefined;
    const claimed = claims.map((revision) => ({ revision, offset: revision.offset }));
    for (const { revision, offset } of [...claimed, ...readStatedRevisions(messages, methodUses)]) {
      const { date, readAs } = revision;
      if (readAs)
        yield { at: offset, cause: date, message: unknownRevision(date, { readAs }), severity };
    }
  },
};
