import type { Section } from "../../markdown/model.js";
import { codeIn } from "../prose/blocks.js";
import { isDiscussion } from "../prose/sections.js";
import type { SpecFile } from "../spec.js";

const NAME = /(?:(?<![\w-])-(?=\d))?[\w$]+(?:[-./:][\w$]+)*/g;
/** What is a name even without backticks: tasks/get, maxLabels, -32602. */
const SHAPED_LIKE_A_NAME = /[/_\d]|[a-z][A-Z]/;
const NAME_IN_TITLE = /(?<![^\s(])[a-z][a-z\d.-]*[/_A-Z][\w./-]*\w/;

/** The names in a text. `params.taskId` has two, while the dots of `com.example/x` are part of one. */
export function namesIn(text: string): string[] {
  return (text.replace(/[−–‑](?=\d)/g, "-").match(NAME) ?? []).flatMap((name) => {
    if (name.includes("/")) return name.replace(/^.*_meta\./, "");
    return /[.:]/.test(name) ? [name, ...name.split(/[.:]/)] : name;
  });
}

/** The names in the keys and strings of a JSON value, such as a schema with its descriptions. */
export function namesInJson(value: unknown): Set<string> {
  return new Set(namesIn(JSON.stringify(value).replace(/\\./g, " ")));
}

/** Every name that a spec uses, in prose or code, but for those in its history and rationale. */
export function readMentions(files: readonly SpecFile[]): Set<string> {
  return mentionsIn(files.flatMap(({ document }) => document.sections));
}

export function mentionsIn(sections: readonly Section[]): Set<string> {
  const mentions = new Set<string>();
  const add = (names: string[]) => {
    for (const name of names) mentions.add(name);
  };
  for (const section of sections) {
    if (isDiscussion(section)) continue;
    for (const { text } of section.fences) add(namesIn(text));
    for (const block of section.heading ? [section.heading, ...section.prose] : section.prose) {
      const { text, masked, row } = block;
      for (const code of codeIn(block)) add(namesIn(code));
      if (row?.cells[0] === block) add(namesIn(text));
      else if (SHAPED_LIKE_A_NAME.test(masked)) {
        add(namesIn(masked).filter((name) => SHAPED_LIKE_A_NAME.test(name)));
      }
    }
  }
  return mentions;
}

/** The method, setting or other name in the section's own heading. */
export function nameInTitle({ heading, level }: Section): string | undefined {
  if (!heading || level <= 1) return undefined;
  const code = codeIn(heading);
  return code.find((name) => /^\d*[a-z_]/i.test(name)) ?? NAME_IN_TITLE.exec(heading.masked)?.[0];
}

/** The name that the section, or one around it, is headed by. */
export function scopeOf(section: Section | undefined): string | undefined {
  return section && (nameInTitle(section) ?? scopeOf(section.parent));
}
