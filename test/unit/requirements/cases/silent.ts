import {
  CHECK,
  DISCOVER,
  IGNORE,
  inCreate,
  KEEP,
  OVERWRITE,
  PUBLISH,
  SETTING_ROW,
  STORE,
  within,
} from "./edits.js";

/** None gives an error or a warning. */
export const silent = [
  ["SHALL for MUST", ...within(IGNORE, "MUST", "SHALL")],
  ["SHALL NOT for MUST NOT", ...within(OVERWRITE, "MUST NOT", "SHALL NOT")],
  ["other emphasis", ...within(OVERWRITE, "**MUST NOT** overwrite", "_MUST_ _NOT_ **overwrite**")],
  ["a link", ...within(IGNORE, "settings", "[settings](#settings)")],
  ["backticks dropped", ...within(DISCOVER, "`server/discover`", "server/discover")],
  ["backticks added", ...within(OVERWRITE, "label", "`label`")],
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
  ["a numbered heading", "## Security Considerations", "## 7. Security considerations"],
  ["a rule moved", `${IGNORE}\n\n`, "", PUBLISH, `${PUBLISH}\n\n${IGNORE}`],
  ["a rule repeated", PUBLISH, `${PUBLISH} ${IGNORE}`],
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

/** Each changes the words of no requirement, and gives one warning. */
export const prose = [
  ["a rule moved under a method", `${CHECK} `, "", ...inCreate(CHECK)],
  ["a bold label", IGNORE, `**Forward compatibility:** ${IGNORE}`],
  ["a renamed heading", "## Security Considerations", "## 7. Security"],
  ["a method's heading in words", "### `bookmarks/create`", "### Creating a bookmark"],
  ["the sentence before a lead-in", "both strings. The server:", "which are strings. The server:"],
  ["a keyword talked about", ...inCreate('The word "MUST" is never used lightly.')],
  ["must in lower case", ...inCreate("Authors must read this first.")],
];
