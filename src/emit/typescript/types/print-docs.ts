import type { TypeDocs } from "../../types/type-model.js";

type Fits = (line: string) => boolean;

/** A doc comment with its line break, or nothing. */
export function printDocs(
  { description = "", defaultValue, deprecated }: TypeDocs,
  indent: string,
  fits: Fits,
): string {
  const margin = `${indent} * `;
  const paragraphs = description.trim() ? description.trim().split(/\r\n|[\r\n\u2028\u2029]/) : [];
  const lines = [
    ...paragraphs.flatMap((text) =>
      wrap(commentText(text).trimEnd(), (line) => fits(margin + line)),
    ),
    ...(defaultValue ? [`@default ${commentText(defaultValue)}`] : []),
    ...(deprecated ? ["@deprecated"] : []),
  ];
  if (lines.length === 0) return "";
  const short = `${indent}/** ${lines[0]} */`;
  if (lines.length === 1 && fits(short)) return `${short}\n`;
  return `${indent}/**\n${lines.map((line) => `${(margin + line).trimEnd()}\n`).join("")}${indent} */\n`;
}

/** JSON allows these two in a string; to TypeScript's tools they are line breaks. */
export function escapeLineSeparators(json: string): string {
  return json.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

/** Text can neither end the comment nor act as a tag or compiler directive. */
function commentText(text: string): string {
  return (
    escapeLineSeparators(text)
      .replaceAll("*/", "*\\/")
      .replace(/(?<![\w`])@/g, "\\@")
      // biome-ignore lint/suspicious/noControlCharactersInRegex: \p{Cc} would load Unicode's tables.
      .replace(/(?!\t)[\0-\x1F\x7F-\x9F]/g, " ")
  );
}

function wrap(text: string, fits: Fits): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last === undefined || (word && !fits(`${last} ${word}`))) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines;
}
