/**
 * Edits to the bookmarks spec, model-labelled: `[name, find, replace]`, where further pairs of find
 * and replace may follow.
 */

export const STORE = "- **MUST** store the bookmark before it answers.";
export const OVERWRITE = "- **MUST NOT** overwrite a bookmark that has the same label.";
export const KEEP = "- **SHOULD** keep the bookmark for at least thirty days.";
export const IGNORE = "Receivers **MUST** ignore settings that they do not know.";
export const CHECK =
  "A server **MUST** check that the caller can read a resource before it stores a bookmark for it.";
export const NAME =
  "A client **MUST** name the extension in the capabilities it sends with each request:";
export const DISCOVER = "A server **MUST** name it in its `server/discover` result:";
export const CORE =
  "A server **MUST** give core protocol behavior to a client that has not declared it.";
export const FALLBACK =
  "If the server does not advertise the extension, the client **MUST NOT** call its method and **MAY** keep labels locally.";
export const PUBLISH = "A breaking change **MUST** be published under a new identifier.";
export const SETTING_ROW =
  "| `maxLabels` | integer | No       | Most bookmarks that one caller can store. |";

export const inCreate = (text) => [
  "Failures are listed under",
  `${text}\n\nFailures are listed under`,
];
export const newSection = (text) => ["## Errors", `${text}\n\n## Errors`];
export const withSort = (text) => [
  SETTING_ROW,
  `${SETTING_ROW}\n| \`sortOrder\` | string | No | How bookmarks are ordered. |`,
  IGNORE,
  `${IGNORE}\n\n${text}`,
];
export const within = (sentence, find, replace) => [sentence, sentence.replace(find, replace)];
