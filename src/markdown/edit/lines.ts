/** Enough of Markdown's block structure to edit a file line by line, without loading a parser. */

export interface Line {
  text: string;
  /** The line break, which the last line may lack. */
  end: string;
  /** Whether the line belongs to a code fence or an HTML comment. */
  literal: boolean;
}

export interface Heading {
  /** The index of its first line. */
  start: number;
  /** The index of the line after it. */
  end: number;
  level: number;
  title: string;
}

export interface Section extends Heading {
  /** The index of the line after its last subsection. */
  bodyEnd: number;
}

const OPENING_FENCE = /^((?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*)(`{3,}(?!.*`)|~{3,})/;
const CLOSING_FENCE = /^([ \t>]*)(`{3,}|~{3,})[ \t]*$/;

export function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  let fence: { margin: string; marks: string } | undefined;
  let inComment = false;
  for (const [whole, line = "", end = ""] of text.matchAll(/([^\r\n]*)(\r\n?|\n|$)/g)) {
    if (!whole) break;
    if (fence?.margin.includes(">") && !line.trimStart().startsWith(">")) fence = undefined;
    let literal = true;
    if (fence) {
      const [, margin = "", marks = ""] = line.match(CLOSING_FENCE) ?? [];
      const isInside =
        margin.length > fence.margin.length + 3 || depth(margin) > depth(fence.margin);
      if (marks.startsWith(fence.marks) && !isInside) fence = undefined;
    } else if (inComment || /^ {0,3}<!--/.test(line)) {
      inComment = !line.includes("-->");
    } else {
      const [, margin = "", marks] = line.match(OPENING_FENCE) ?? [];
      if (marks) fence = { margin, marks };
      else literal = false;
    }
    lines.push({ text: line, end, literal });
  }
  return lines;
}

function depth(margin: string): number {
  return margin.split(">").length;
}

export function joinLines(lines: readonly Line[]): string {
  return lines.map(({ text, end }) => text + end).join("");
}

export function findHeadings(lines: readonly Line[]): Heading[] {
  return lines.flatMap(({ text, literal }, start): Heading[] => {
    if (literal) return [];
    const [, marks, title = ""] = text.match(/^ {0,3}(#{1,6})(?:[ \t]+(.*))?$/) ?? [];
    if (marks) {
      const bare = title.trimEnd().replace(/(^|[ \t])#+$/, "");
      return [{ start, end: start + 1, level: marks.length, title: bare.trimEnd() }];
    }
    const underline = lines[start + 1]?.text.match(/^ {0,3}(=+|-+)[ \t]*$/)?.[1];
    const isParagraph = /^ {0,3}(?![-+*][ \t]|\d+[.)][ \t]|[>|]|---)\S/.test(text);
    if (!underline || !isParagraph || lines[start - 1]?.text.trim()) return [];
    return [{ start, end: start + 2, level: underline[0] === "=" ? 1 : 2, title: text.trim() }];
  });
}

export function findSections(lines: readonly Line[], level: number): Section[] {
  const headings = findHeadings(lines).filter((heading) => heading.level <= level);
  return headings
    .map((heading, index) => ({ ...heading, bodyEnd: headings[index + 1]?.start ?? lines.length }))
    .filter((section) => section.level === level);
}

/** Compares as a reader would: without regard to case or a number in front. */
export function hasTitle({ title }: Heading, wanted: string): boolean {
  const plain = (text: string) => text.replace(/^\d+(\\?\.\d*)*[ \t]+/, "").toLowerCase();
  return plain(title) === plain(wanted);
}
