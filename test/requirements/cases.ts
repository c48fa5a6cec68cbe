/**
 * Edits to the bookmarks spec, model-labelled: `[name, find, replace]`, where further pairs of find
 * and replace may follow.
 */

const STORE = "- **MUST** store the bookmark before it answers.";
const OVERWRITE = "- **MUST NOT** overwrite a bookmark that has the same label.";
const KEEP = "- **SHOULD** keep the bookmark for at least thirty days.";
const IGNORE = "Receivers **MUST** ignore settings that they do not know.";
const CHECK =
  "A server **MUST** check that the caller can read a resource before it stores a bookmark for it.";
const NAME = "A client **MUST** name the extension in the capabilities it sends with each request:";
const DISCOVER = "A server **MUST** name it in its `server/discover` result:";
const CORE = "A server **MUST** give core protocol behavior to a client that has not declared it.";
const FALLBACK =
  "If the server does not advertise the extension, the client **MUST NOT** call its method and **MAY** keep labels locally.";
const PUBLISH = "A breaking change **MUST** be published under a new identifier.";
const SETTING_ROW =
  "| `maxLabels` | integer | No       | Most bookmarks that one caller can store. |";

const inCreate = (text) => ["Failures are listed under", `${text}\n\nFailures are listed under`];
const newSection = (text) => ["## Errors", `${text}\n\n## Errors`];
const withSort = (text) => [
  SETTING_ROW,
  `${SETTING_ROW}\n| \`sortOrder\` | string | No | How bookmarks are ordered. |`,
  IGNORE,
  `${IGNORE}\n\n${text}`,
];
const within = (sentence, find, replace) => [sentence, sentence.replace(find, replace)];

/** Each gives exactly one error. */
export const breaking = [
  ["a keyword in lower case", ...within(IGNORE, "**MUST**", "must")],
  ["an item dropped", `${OVERWRITE}\n`, ""],
  ["a rule commented out", IGNORE, `<!-- ${IGNORE} -->`],
  ["a rule moved into a code block", IGNORE, `\`\`\`\n${IGNORE}\n\`\`\``],
  ["a clause dropped", "**MUST NOT** call its method and ", ""],
  ["SHOULD made MUST", ...within(KEEP, "SHOULD", "MUST")],
  ["SHOULD made SHALL", "Clients **SHOULD** treat", "Clients **SHALL** treat"],
  ["MUST made MAY", ...within(IGNORE, "MUST", "MAY")],
  ["MUST NOT made SHOULD NOT", ...within(OVERWRITE, "MUST NOT", "SHOULD NOT")],
  ["NOT added", ...within(IGNORE, "MUST", "MUST NOT")],
  ["never added", ...within(IGNORE, "ignore", "never ignore")],
  ["the subject of a lead-in", "both strings. The server:", "both strings. The client:"],
  ["the subject narrowed to one peer", ...within(IGNORE, "Receivers", "Servers")],
  ["the subject reversed", ...within(IGNORE, "Receivers", "Senders")],
  ["the subject widened", ...within(CHECK, "A server", "Clients and servers")],
  ["the subject qualified", ...within(CHECK, "A server", "A stateful server")],
  ["the subject restricted", ...within(CHECK, "A server", "A server that runs in production")],
  ["an unknown subject", ...within(CHECK, "A server", "A crawler")],
  ["a subject that is no party", ...within(PUBLISH, "breaking change", "security patch")],
  ["the subject's adjective negated", ...within(PUBLISH, "breaking", "non-breaking")],
  [
    "another agent in the passive",
    CHECK,
    "The caller's right to read a resource **MUST** be checked by the client before a bookmark is stored for it.",
  ],
  [
    "the roles of a condition swapped",
    FALLBACK,
    FALLBACK.replace("If the server", "If the client").replace(", the client", ", the server"),
  ],
  ["the role of an object", ...within(CORE, "to a client", "to a proxy")],
  ["a method name", ...within(DISCOVER, "server/discover", "server/describe")],
  ["a method name for another that exists", ...within(DISCOVER, "server/discover", "initialize")],
  [
    "a second method",
    ...within(DISCOVER, "`server/discover`", "`server/discover` and `initialize`"),
  ],
  [
    "a deadline added",
    ...within(STORE, "before it answers", "within 5 seconds, before it answers"),
  ],
  ["an error code added", ...within(OVERWRITE, "label.", "label, and answers with `4101`.")],
  ["a condition added in front", ...within(STORE, "**MUST**", "If the disk has room, **MUST**")],
  ["a condition added behind", ...within(IGNORE, "know.", "know, if the session is trusted.")],
  ["a condition of known words", ...within(STORE, "answers.", "answers, when the label is new.")],
  ["an exception added", ...within(OVERWRITE, "label.", "label, unless the caller asks for it.")],
  [
    "an exception with a new parameter",
    ...within(OVERWRITE, "label.", "label unless `force` is true."),
  ],
  ["where possible", ...within(CHECK, "for it.", "for it, where possible.")],
  ["if it can", ...within(STORE, "answers.", "answers, if it can.")],
  ["a condition on a lead-in", "The server:", "If the label is short, the server:"],
  [
    "a condition dropped",
    "If the server does not advertise the extension, the client",
    "The client",
  ],
  ["a condition negated", "If the server does not advertise", "If the server advertises"],
  ["if made unless", "If the server does not advertise", "Unless the server does not advertise"],
  ["a condition replaced", "does not advertise the extension", "does not encrypt the connection"],
  ["a relative clause negated", ...within(CORE, "has not declared", "has declared")],
  ["a relative clause dropped", ...within(OVERWRITE, " that has the same label", "")],
  ["a timing dropped", ...within(STORE, " before it answers", "")],
  ["before made after", ...within(STORE, "before", "after")],
  ["two steps swapped", STORE, "- **MUST** answer before it stores the bookmark."],
  ["only added", ...within(CORE, "give core", "give only core")],
  ["each made first", ...within(NAME, "each request", "its first request")],
  ["the opposite verb", ...within(IGNORE, "ignore", "reject")],
  ["another verb", ...within(STORE, "store", "encrypt")],
  ["an unlisted verb", ...within(IGNORE, "ignore", "quarantine")],
  ["another verb, reworded too", IGNORE, "Receivers **MUST** refuse any unknown setting."],
  ["a second action", ...within(STORE, "store", "store and replicate")],
  ["a second action behind", ...within(IGNORE, "know.", "know and log a warning.")],
  ["another permission", ...within(CHECK, "read", "write")],
  ["ownership for permission", ...within(CHECK, "can read", "owns")],
  ["another object", ...within(STORE, "bookmark", "label")],
  ["another attribute", ...within(OVERWRITE, "same label", "same owner")],
  ["same made different", ...within(OVERWRITE, "the same", "a different")],
  ["new made same", ...within(PUBLISH, "a new", "the same")],
  ["request made response", ...within(NAME, "each request", "each response")],
  ["a qualifier added", ...within(IGNORE, "settings", "optional settings")],
  ["a place added", ...within(STORE, "bookmark", "bookmark on disk")],
  [
    "a rule replaced by another",
    IGNORE,
    "Receivers **MUST** close the connection on a timeout.",
    { errors: 2 },
  ],
  ["a method renamed in its heading", "### `bookmarks/create`", "### `bookmarks/add`"],
  [
    "a rule moved to another method",
    `${STORE}\n`,
    "",
    ...newSection(`### \`bookmarks/copy\`\n\nThe server:\n\n${STORE}`),
  ],
  ["an item added", KEEP, `${KEEP}\n- **MUST** log every request.`],
  [
    "a prohibition added",
    ...inCreate("A client **MUST NOT** send more than ten requests a second."),
  ],
  ["REQUIRED added", ...inCreate("A signature is **REQUIRED** on every request.")],
  ["a rule in a block quote", ...inCreate("> Servers **MUST** trim labels.")],
  [
    "a rule in a table cell",
    "The caller has used that label.",
    "Servers **MUST** send it for a used label.",
  ],
  [
    "a rule on an existing setting",
    IGNORE,
    `${IGNORE} A server **MUST** set \`maxLabels\` to at least 10.`,
  ],
  ["a rule on a field of the examples", ...inCreate("The `bookmarkId` **MUST** be a UUID.")],
  ["a new required parameter", ...inCreate("A client **MUST** include a `nonce` in each request.")],
  [
    "a new required parameter in the passive",
    ...inCreate("A `nonce` **MUST** be sent with each request."),
  ],
  ["a new required header", ...inCreate("Clients **MUST** set the `X-Bookmark-Key` header.")],
  [
    "a new error code on an old method",
    ...inCreate("If the label is empty, the server **MUST** answer with `4102`."),
  ],
  [
    "a new reserved value",
    ...inCreate("If the `label` is `default`, the server **MUST** refuse it."),
  ],
  [
    "a new section about old things",
    ...newSection(
      "### Rate limits\n\nA server **MUST** limit each caller to 10 bookmarks a minute.",
    ),
  ],
  [
    "an old method bound from a new section",
    ...newSection(
      "### `bookmarks/count`\n\nA client **MUST** sign each `bookmarks/create` request.",
    ),
  ],
  [
    "a new method that all must offer",
    ...newSection("### `bookmarks/count`\n\nEvery server **MUST** implement this method."),
  ],
  [
    "a new method that must come first",
    ...inCreate("A client **MUST** call `bookmarks/prepare` before `bookmarks/create`."),
  ],
  ["a new setting that all must send", ...withSort("A server **MUST** declare `sortOrder`.")],
  [
    "a duty where a new setting is absent",
    ...withSort("Unless `sortOrder` is set, a server **MUST** sort labels by age."),
  ],
  [
    "a core method that the spec did not mention",
    ...inCreate("When handling `tools/call`, a server **MUST** log labels."),
  ],
  ["a media type", ...inCreate("Servers **MUST** return `application/json`.")],
  ["a setting made required", "| integer | No  ", "| integer | Yes "],
  [
    "a required setting added",
    SETTING_ROW,
    `${SETTING_ROW}\n| \`region\` | string | Yes | Where it is. |`,
  ],
];

/** None gives an error. */
export const compatible = [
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
  ["a SHOULD's number", ...within(KEEP, "thirty", "sixty")],
  ["a typo", ...within(STORE, "store", "stroe")],
  ["a lead-in that names its occasion", "The server:", "On receiving it, the server:"],
  ["a lead-in about its subject", "The server:", "These rules apply to the server:"],
  [
    "each request of a new method",
    ...newSection("### bookmarks/list\n\nEach request **MUST** have a `cursor`."),
  ],
  ["a SHOULD dropped", `${KEEP}\n`, ""],
  ["SHOULD made MAY", ...within(KEEP, "SHOULD", "MAY")],
  ["a SHOULD added", ...inCreate("Clients **SHOULD NOT** reuse labels.")],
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
  [
    "a new setting as a condition",
    ...withSort("When `sortOrder` is set, a server **MUST** sort labels by it."),
  ],
  [
    "a new setting in the subject",
    ...withSort("A server that advertises `sortOrder` **MUST** keep to that order."),
  ],
  ["a new setting as the subject", ...withSort("`sortOrder` **MUST** be `asc` or `desc`.")],
  ["a new setting as the object", ...withSort("A client **MUST** honor the `sortOrder` setting.")],
  [
    "a new setting as a limit",
    ...withSort("A client **MUST NOT** send labels that violate `sortOrder`."),
  ],
  [
    "a new optional parameter",
    ...inCreate("If the request has a `note`, the server **MUST** store it too."),
  ],
];

/** None gives an error or a warning. */
export const silent = [
  ["SHALL for MUST", ...within(IGNORE, "MUST", "SHALL")],
  ["SHALL NOT for MUST NOT", ...within(OVERWRITE, "MUST NOT", "SHALL NOT")],
  ["other emphasis", ...within(OVERWRITE, "**MUST NOT** overwrite", "_MUST_ _NOT_ **overwrite**")],
  ["a link", ...within(IGNORE, "settings", "[settings](#settings)")],
  ["backticks dropped", ...within(DISCOVER, "`server/discover`", "server/discover")],
  ["backticks added", ...within(OVERWRITE, "label", "`label`")],
  ["a bold label", IGNORE, `**Forward compatibility:** ${IGNORE}`],
  ["a block quote", IGNORE, `> ${IGNORE}`],
  ["a component", IGNORE, `<Note>\n  ${IGNORE}\n</Note>`],
  [
    "a numbered list",
    STORE,
    `1.${STORE.slice(1)}`,
    OVERWRITE,
    `2.${OVERWRITE.slice(1)}`,
    KEEP,
    `3.${KEEP.slice(1)}`,
  ],
  [
    "a list as sentences",
    `The server:\n\n${STORE}\n${OVERWRITE}\n${KEEP}`,
    [STORE, OVERWRITE, KEEP].map((item) => `The server${item.slice(1)}`).join(" "),
  ],
  ["a renamed heading", "## Security Considerations", "## 7. Security"],
  ["a method's heading in words", "### `bookmarks/create`", "### Creating a bookmark"],
  ["a rule moved", `${IGNORE}\n\n`, "", PUBLISH, `${PUBLISH}\n\n${IGNORE}`],
  ["a rule moved under a method", `${CHECK} `, "", ...inCreate(CHECK)],
  ["a rule repeated", PUBLISH, `${PUBLISH} ${IGNORE}`],
  ["the sentence before a lead-in", "both strings. The server:", "which are strings. The server:"],
  ["an example", '"bm-41"', '"bm-42"'],
  ["a keyword in an example", '"Label taken" }', '"Label MUST be new" }'],
  ["a keyword talked about", ...inCreate('The word "MUST" is never used lightly.')],
  ["must in lower case", ...inCreate("Authors must read this first.")],
  ["the BCP 14 paragraph", '"SHALL", "SHALL NOT", ', ""],
  ["a setting's description", "Most bookmarks", "The most bookmarks"],
  [
    "an optional setting",
    SETTING_ROW,
    `${SETTING_ROW}\n| \`region\` | string | No | Where it is. |`,
  ],
  ["a MAY dropped", " and **MAY** keep labels locally", ""],
  [
    "front matter",
    "# Bookmarks Extension",
    "---\ntitle: Servers MUST read this\n---\n\n# Bookmarks Extension",
  ],
];

const list = (leadIn, ...items) => `${leadIn}\n\n${items.map((item) => `- ${item}`).join("\n")}\n`;
const table = (leadIn, ...rows) =>
  `${leadIn}\n\n| ${rows[0]} |\n|${" - |".repeat(rows[0].split("|").length)}\n${rows
    .slice(1)
    .map((row) => `| ${row} |\n`)
    .join("")}`;
const FIELDS = "A request MUST include these fields:";
const CODES = "Servers MUST use the following codes:";
const STEPS = "The server MUST do the following, in this order:";
const ACK = "The server MUST acknowledge the request.";

/** Whole documents: `[name, errors, old, new]`. */
export const documents = [
  [
    "a lead-in weakened",
    1,
    list("The server MUST:", "store it", "sign it"),
    list("The server SHOULD:", "store it", "sign it"),
  ],
  [
    "a whole lead-in weakened",
    1,
    list(FIELDS, "`a`", "`b`"),
    list(FIELDS.replace("MUST", "MAY"), "`a`", "`b`"),
  ],
  [
    "a lead-in negated",
    1,
    list("The server MUST:", "store it", "sign it"),
    list("The server MUST NOT:", "store it", "sign it"),
  ],
  [
    "a lead-in's keyword dropped",
    1,
    list(FIELDS, "`a`", "`b`"),
    list("A request includes these fields:", "`a`", "`b`"),
  ],
  ["an item added under a MUST", 1, list(FIELDS, "`a`"), list(FIELDS, "`a`", "`b`")],
  ["an item dropped under a MUST", 1, list(FIELDS, "`a`", "`b`"), list(FIELDS, "`a`")],
  ["an item renamed under a MUST", 1, list(FIELDS, "`a`", "`b`"), list(FIELDS, "`a`", "`c`")],
  [
    "a nested item dropped",
    1,
    list(FIELDS, "`a`, with:\n  - `x`\n  - `y`"),
    list(FIELDS, "`a`, with:\n  - `x`"),
  ],
  [
    "an item moved from MUST to MAY",
    1,
    `${list(FIELDS, "`a`", "`b`")}\n${list("It MAY include:", "`c`")}`,
    `${list(FIELDS, "`a`")}\n${list("It MAY include:", "`b`", "`c`")}`,
  ],
  [
    "an item moved between two MUSTs",
    1,
    `${list(FIELDS, "`a`", "`b`")}\n${list("A result MUST carry:", "`c`")}`,
    `${list(FIELDS, "`a`")}\n${list("A result MUST carry:", "`b`", "`c`")}`,
  ],
  [
    "all made one of",
    1,
    list("A client MUST send all of:", "`a`", "`b`"),
    list("A client MUST send one of:", "`a`", "`b`"),
  ],
  ["items reordered", 0, list(FIELDS, "`a`, and", "`b`."), list(FIELDS, "`b`, and", "`a`.")],
  [
    "ordered steps reordered",
    1,
    `${STEPS}\n\n1. Check it.\n2. Store it.\n`,
    `${STEPS}\n\n1. Store it.\n2. Check it.\n`,
  ],
  [
    "a list after a full stop",
    0,
    list("Servers MUST be quick.", "one"),
    list("Servers MUST be quick.", "one", "two"),
  ],
  [
    "a keyword moved into the items",
    0,
    list("The server MUST:", "store it", "sign it"),
    list("The server:", "MUST store it", "MUST sign it"),
  ],
  [
    "a sentence made a list",
    0,
    "A request MUST include `a`, `b` and `c`.",
    list("A request MUST include:", "`a`", "`b`", "`c`"),
  ],
  [
    "a sentence made a longer list",
    1,
    "A request MUST include `a` and `b`.",
    list("A request MUST include:", "`a`", "`b`", "`c`"),
  ],
  [
    "a list made a sentence",
    0,
    list("The server MUST:", "check the label", "store the bookmark"),
    "The server MUST check the label and store the bookmark.",
  ],
  [
    "a list made a shorter sentence",
    1,
    list("The server MUST:", "check the label", "store the bookmark", "log the caller"),
    "The server MUST check the label and store the bookmark.",
  ],
  [
    "one keyword made two",
    0,
    "The server MUST check the label and store the bookmark.",
    "The server MUST check the label. It MUST also store the bookmark.",
  ],
  [
    "a split that weakens one half",
    1,
    "The server MUST check the label and store the bookmark.",
    "The server MUST check the label. It SHOULD store the bookmark.",
  ],
  [
    "a split that keeps its condition",
    0,
    "If it fails, the server MUST log it and MUST stop.",
    "If it fails, the server MUST log it. It MUST stop.",
  ],
  [
    "a subject split",
    0,
    "Clients and servers MUST ignore unknown fields.",
    "Clients MUST ignore unknown fields. Servers MUST ignore unknown fields.",
  ],
  [
    "a subject merged",
    0,
    "Clients MUST ignore unknown fields. Servers MUST ignore unknown fields.",
    "Clients and servers MUST ignore unknown fields.",
  ],
  [
    "a code in a row under a MUST",
    1,
    table(CODES, "Code | When", "`4101` | Label taken", "`4102` | Shelf full"),
    table(CODES, "Code | When", "`4101` | Label taken", "`4103` | Shelf full"),
  ],
  [
    "a row dropped under a MUST",
    1,
    table(CODES, "Code | When", "`4101` | Label taken", "`4102` | Shelf full"),
    table(CODES, "Code | When", "`4101` | Label taken"),
  ],
  [
    "rows reordered",
    0,
    table(CODES, "Code | When", "`4101` | Label taken", "`4102` | Shelf full"),
    table(CODES, "Code | When", "`4102` | Shelf full", "`4101` | Label taken"),
  ],
  [
    "a row's description",
    0,
    table("", "Name | Use | Description", "`a` | REQUIRED | A label."),
    table("", "Name | Use | Description", "`a` | REQUIRED | The `tag` to show."),
  ],
  [
    "a row made OPTIONAL",
    1,
    table("", "Name | Use", "`a` | REQUIRED", "`b` | REQUIRED"),
    table("", "Name | Use", "`a` | REQUIRED", "`b` | OPTIONAL"),
  ],
  [
    "a required row's type",
    1,
    table("", "Name | Type | Use", "`a` | string | REQUIRED"),
    table("", "Name | Type | Use", "`a` | integer | REQUIRED"),
  ],
  [
    "a cell of a matrix",
    1,
    table("", "Feature | Client | Server", "Paging | MUST | MAY"),
    table("", "Feature | Client | Server", "Paging | MUST | MUST"),
  ],
  [
    "the key of a row with a rule",
    1,
    table("", "Code | Rule", "`4101` | Servers MUST send it for a used label."),
    table("", "Code | Rule", "`4102` | Servers MUST send it for a used label."),
  ],
  [
    "a cell under a MUST header",
    1,
    table("", "Case | The server MUST", "Used label | refuse it"),
    table("", "Case | The server MUST", "Used label | accept it"),
  ],
  [
    "a duplicate dropped",
    0,
    `## A\n\nServers MUST use TLS.\n\n## B\n\nServers MUST use TLS.`,
    "## A\n\nServers MUST use TLS.\n\n## B",
  ],
  [
    "one method's copy dropped",
    1,
    `## \`x/a\`\n\n${ACK}\n\n## \`x/b\`\n\n${ACK}`,
    `## \`x/a\`\n\n${ACK}\n\n## \`x/b\``,
  ],
  [
    "one section's copy dropped",
    1,
    `## Update\n\n${ACK}\n\n## Cancel\n\n${ACK}`,
    `## Update\n\n## Cancel\n\n${ACK}`,
  ],
  [
    "one copy weakened",
    1,
    "## A\n\nServers MUST use TLS.\n\n## B\n\nServers MUST use TLS.",
    "## A\n\nServers MUST use TLS.\n\n## B\n\nServers SHOULD use TLS.",
  ],
  [
    "a copy for another old method",
    1,
    `## \`x/a\`\n\n${ACK}\n\n## \`x/b\``,
    `## \`x/a\`\n\n${ACK}\n\n## \`x/b\`\n\n${ACK}`,
  ],
  [
    "sections reordered",
    0,
    `## \`x/a\`\n\n${ACK}\n\n## \`x/b\`\n\n${ACK}`,
    `## \`x/b\`\n\n${ACK}\n\n## \`x/a\`\n\n${ACK}`,
  ],
  ["a number in words", 1, "It MUST last thirty days.", "It MUST last sixty days."],
  ["a number in digits", 0, "It MUST last twenty-five days.", "It MUST last 25 days."],
  ["a unit", 1, "It MUST last 30 days.", "It MUST last 30 hours."],
  ["one and two", 1, "Clients MUST send one request.", "Clients MUST send two requests."],
  ["a bound reversed", 1, "It MUST last at least 30 days.", "It MUST last at most 30 days."],
  ["a bound respelled", 0, "It MUST last at least 30 days.", "It MUST last no less than 30 days."],
  [
    "a bound behind its number",
    0,
    "It MUST last at least 30 days.",
    "It MUST last 30 days or more.",
  ],
  ["a version", 1, "Servers MUST use TLS 1.2.", "Servers MUST use TLS 1.3."],
  ["an acronym", 1, "Servers MUST use HTTPS.", "Servers MUST use HTTP."],
  ["a quoted value", 1, 'The state MUST be "done".', 'The state MUST be "finished".'],
  ["a name's case", 1, "It MUST carry `taskId`.", "It MUST carry `taskID`."],
  ["a boolean", 1, "`more` MUST be true.", "`more` MUST be false."],
  ["a type", 1, "`id` MUST be a string.", "`id` MUST be an integer."],
  ["a code's sign", 1, "It MUST fail with -32602.", "It MUST fail with 32602."],
  [
    "a code in parentheses",
    1,
    "It MUST fail with Invalid params (`-32602`).",
    "It MUST fail with Invalid params (`-32603`).",
  ],
  ["an allowed value added", 1, "`mode` MUST be `a` or `b`.", "`mode` MUST be `a`, `b` or `c`."],
  [
    "a field dropped from three",
    1,
    "It MUST carry `a`, `b` and `c`.",
    "It MUST carry `a` and `c`.",
  ],
  ["names reordered", 0, "It MUST carry `a`, `b` and `c`.", "It MUST carry `c`, `b` and `a`."],
  ["names swapped", 1, "It MUST copy `from` to `dest`.", "It MUST copy `dest` to `from`."],
  ["and made or", 1, "It MUST carry `a` and `b`.", "It MUST carry `a` or `b`."],
  [
    "a code block that is the rule",
    1,
    "The host MUST use:\n\n```\ndefault-src 'none'\n```",
    "The host MUST use:\n\n```\ndefault-src *\n```",
  ],
  [
    "a condition over a list",
    1,
    list("If the label is taken:", "The server MUST fail."),
    list("If the label is not taken:", "The server MUST fail."),
  ],
  [
    "a rule quoted in a SEP's rationale",
    0,
    "# SEP-1: X\n\n## Rationale\n\nServers MUST be quick.",
    "# X",
  ],
  [
    "a code in German prose",
    1,
    "Der Server MUST mit `4101` antworten.",
    "Der Server MUST mit `4102` antworten.",
  ],
  [
    "a number in Japanese prose",
    1,
    "サーバーは30日間保存する(MUST)。",
    "サーバーは60日間保存する(MUST)。",
  ],
];
