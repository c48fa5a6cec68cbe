/** What MCP's SEP guidelines, template and site renderer expect of a proposal. */

export const SEP_STATUSES = [
  "Draft",
  "In-Review",
  "Accepted",
  "Rejected",
  "Withdrawn",
  "Final",
  "Superseded",
  "Dormant",
];

export const EXTENSIONS_TRACK = "Extensions Track";

export const SEP_TYPES = ["Standards Track", EXTENSIONS_TRACK, "Informational", "Process"];

/** The number that a SEP has until its pull request gives it one. */
export const DRAFT_SEP_NUMBER = "0000";

/** `spellings` matches what authors write for the label. The renderer has a default for some. */
export const SEP_HEADER = [
  { label: "Status", spellings: /^status$/i, sample: "Draft" },
  { label: "Type", spellings: /^(?:sep )?(?:type|track)$/i, sample: EXTENSIONS_TRACK },
  { label: "Created", spellings: /^(?:created(?: on)?|date)$/i, sample: "YYYY-MM-DD" },
  { label: "Author(s)", spellings: /^author(?:s| ?\(s\))?$/i, sample: "Name (@handle)" },
  { label: "Sponsor", spellings: /^sponsor(?:s| ?\(s\))?$/i, sample: "None", hasDefault: true },
  {
    label: "PR",
    spellings: /^(?:pr|pull request)$/i,
    sample: "https://github.com/…/pull/NUMBER",
    hasDefault: true,
  },
];

export const SEP_SECTIONS = [
  { title: "Abstract", spellings: /abstract/i, isEssential: true },
  { title: "Motivation", spellings: /motivation/i, isEssential: true },
  { title: "Specification", spellings: /specification/i, isEssential: true },
  { title: "Rationale", spellings: /rationale/i },
  { title: "Backward Compatibility", spellings: /compatibility/i, isTechnical: true },
  { title: "Security Implications", spellings: /security/i },
  {
    title: "Reference Implementation",
    spellings: /(?:reference|prototype) implementation/i,
    isTechnical: true,
  },
];
