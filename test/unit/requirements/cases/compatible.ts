import {
  CHECK,
  CORE,
  DISCOVER,
  FALLBACK,
  IGNORE,
  inCreate,
  KEEP,
  NAME,
  newSection,
  OVERWRITE,
  PUBLISH,
  STORE,
  within,
  withSort,
} from "./edits.js";

/** None gives an error. */
export const compatible = [
  ["a sentence split", ...within(FALLBACK, " and **MAY**", ". In that case it **MAY**")],
  [
    "two sentences merged",
    `${CHECK} Clients **SHOULD**`,
    `${CHECK.slice(0, -1)}, and clients **SHOULD**`,
  ],
  [
    "two items merged",
    `${STORE}\n${OVERWRITE}`,
    `${STORE.slice(0, -1)}, and ${OVERWRITE.slice(2)}`,
  ],
  ["a SHOULD's number", ...within(KEEP, "thirty", "sixty")],
  ["a SHOULD dropped", `${KEEP}\n`, ""],
  ["SHOULD made MAY", ...within(KEEP, "SHOULD", "MAY")],
  ["a SHOULD added", ...inCreate("Clients **SHOULD NOT** reuse labels.")],
  [
    "a new setting as a condition",
    ...withSort("When `sortOrder` is set, a server **MUST** sort labels by it."),
  ],
  [
    "a new setting in the subject",
    ...withSort("A server that advertises `sortOrder` **MUST** keep to that order."),
  ],
];

/** Each adds a MUST about something new, but with no condition that says so. Each is one error. */
export const unconditional = [
  [
    "each request of a new method",
    ...newSection("### bookmarks/list\n\nEach request **MUST** have a `cursor`."),
  ],
  [
    "a new notification",
    ...newSection(
      "### `notifications/bookmarks/changed`\n\nA server **MUST** send this notification when a bookmark changes. It **MUST NOT** include the `uri`.",
    ),
  ],
  [
    "a new method with a list and a table",
    ...newSection(
      "### `bookmarks/delete`\n\nThe server:\n\n- **MUST** delete the bookmark before it answers.\n- **MUST NOT** delete the resource.\n\n| Field | Required |\n| - | - |\n| `label` | Yes |",
    ),
  ],
  [
    "a new method under a plain heading",
    ...newSection(
      "### Counting\n\nThe client sends `bookmarks/count`.\n\nThe server **MUST** answer with a number.",
    ),
  ],
  [
    "a new method with subsections",
    ...newSection(
      "### `bookmarks/list`\n\n#### Result\n\nThe server **MUST** list each bookmark that `bookmarks/create` stored.",
    ),
  ],
  [
    "a new method without a section",
    ...inCreate("A server **MUST** answer `bookmarks/count` with the number of bookmarks."),
  ],
  [
    "a new method in the sentence before",
    ...inCreate(
      "A server **MAY** offer `bookmarks/count`. If it does, it **MUST** count only the caller's bookmarks.",
    ),
  ],
  ["a new setting as the subject", ...withSort("`sortOrder` **MUST** be `asc` or `desc`.")],
  ["a new setting as the object", ...withSort("A client **MUST** honor the `sortOrder` setting.")],
  [
    "a new setting as a limit",
    ...withSort("A client **MUST NOT** send labels that violate `sortOrder`."),
  ],
];

/** Each may mean the same, or bind nobody. Only a person can tell, so each fails. */
export const undecidable = [
  ["a synonym for the verb", ...within(STORE, "store", "persist")],
  ["two synonyms", STORE, "- **MUST** save the bookmark before it responds."],
  ["a gerund", STORE, "- **MUST** store the bookmark before answering."],
  ["prior to", STORE, "- **MUST** persist the bookmark prior to sending its response."],
  [
    "the steps told the other way round",
    STORE,
    "- **MUST** answer only after it has stored the bookmark.",
  ],
  ["first and then", STORE, "- **MUST** first store the bookmark and then answer."],
  ["an object spelled out", ...within(STORE, "answers", "answers the request")],
  ["a recipient spelled out", ...within(STORE, "answers", "replies to the client")],
  ["the perfect", STORE, "- **MUST** have stored the bookmark by the time it answers."],
  [
    "replace for overwrite",
    OVERWRITE,
    "- **MUST NOT** replace an existing bookmark with the same label.",
  ],
  ["whose", OVERWRITE, "- **MUST NOT** overwrite a bookmark whose label is identical."],
  ["already", OVERWRITE, "- **MUST NOT** overwrite any bookmark that already uses that label."],
  ["MUST never", ...within(OVERWRITE, "**MUST NOT**", "**MUST** never")],
  [
    "a relative clause as a condition",
    OVERWRITE,
    "- **MUST NOT** overwrite a bookmark if it has the same label.",
  ],
  ["unknown", IGNORE, "Receivers **MUST** ignore unknown settings."],
  ["unrecognized", IGNORE, "A receiver **MUST** disregard any unrecognized setting."],
  ["a contraction", IGNORE, "Receivers **MUST** ignore any settings they don't understand."],
  ["an adverb", ...within(IGNORE, "ignore", "silently ignore")],
  ["the passive", IGNORE, "Unknown settings **MUST** be ignored by receivers."],
  [
    "the passive without agent",
    IGNORE,
    "Settings that a receiver does not know **MUST** be ignored.",
  ],
  [
    "an occasion",
    IGNORE,
    "When a receiver encounters a setting that it does not know, it **MUST** ignore it.",
  ],
  ["both peers by name", ...within(IGNORE, "Receivers", "Clients and servers")],
  [
    "the receiving peer",
    IGNORE,
    "The receiving peer **MUST** ignore settings that it does not know.",
  ],
  ["a reason added", ...within(IGNORE, "know.", "know, so that later revisions can add more.")],
  ["an example added", ...within(IGNORE, "know.", "know (for example, `colour`).")],
  ["a citation added", ...within(IGNORE, "know.", "know (see RFC 6709, Section 4).")],
  ["is REQUIRED to", ...within(IGNORE, "**MUST**", "are **REQUIRED** to")],
  [
    "verify for check",
    CHECK,
    "Servers **MUST** verify that the caller is allowed to read a resource before storing a bookmark for it.",
  ],
  [
    "make sure",
    CHECK,
    "A server **MUST** make sure the caller has read access to a resource before it saves a bookmark for that resource.",
  ],
  [
    "permission",
    CHECK,
    "Before bookmarking a resource, the server **MUST** confirm that the caller has permission to read it.",
  ],
  ["whether", ...within(CHECK, "check that", "check whether")],
  [
    "declare for name",
    NAME,
    "Clients **MUST** declare the extension in the capabilities of every request:",
  ],
  [
    "the request first",
    NAME,
    "With each request, a client **MUST** list this extension among its capabilities:",
  ],
  ["the identifier spelled out", ...within(NAME, "the extension", "`com.example/bookmarks`")],
  [
    "a pronoun spelled out",
    DISCOVER,
    "A server **MUST** advertise the extension in its `server/discover` response:",
  ],
  ["the result of", DISCOVER, "Servers **MUST** include it in the result of `server/discover`:"],
  [
    "unless for if not",
    FALLBACK,
    "Unless the server advertises the extension, the client **MUST NOT** call its method and **MAY** keep labels locally.",
  ],
  [
    "the condition last",
    FALLBACK,
    "The client **MUST NOT** invoke the extension's method when the server has not advertised the extension. It **MAY** keep labels locally.",
  ],
  ["the method spelled out", ...within(FALLBACK, "its method", "`bookmarks/create`")],
  [
    "a relative clause in front",
    CORE,
    "If a client has not declared the extension, a server **MUST** give it core protocol behavior.",
  ],
  [
    "provide for give",
    CORE,
    "Servers **MUST** provide standard protocol behaviour to clients that did not declare the extension.",
  ],
  [
    "fall back",
    CORE,
    "A server **MUST** fall back to core protocol behavior for a client that has not declared it.",
  ],
  ["the plural", PUBLISH, "Breaking changes **MUST** be released under a new identifier."],
  ["the active", PUBLISH, "Any breaking change **MUST** use a new identifier."],
  ["a typo", ...within(STORE, "store", "stroe")],
  ["a lead-in that names its occasion", "The server:", "On receiving it, the server:"],
  ["a lead-in about its subject", "The server:", "These rules apply to the server:"],
  [
    "a new optional parameter",
    ...inCreate("If the request has a `note`, the server **MUST** store it too."),
  ],
];
