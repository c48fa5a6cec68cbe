import { readdirSync } from "node:fs";
import { readSourceIfPresent } from "../../base/disk.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import type { FileWrite, PlannedFile } from "../../base/write-files.js";
import { GUIDE, SECOND_GUIDE, SECOND_README } from "../../project/project.js";
import { type Answers, LICENSES, type License } from "./answers.js";
import { isExistingFolder } from "./collisions.js";

const AGENTS = "AGENTS.md";

export const LINE_LISTS = [".gitignore", ".prettierignore", ".gitattributes", ".npmrc"];

const LICENSE_FILE = /^(?:(?:un)?licen[cs]e|copying)(?:-(?:mit|apache|bsd)[\w.-]*|\.\w+)?$/i;

/** The titles of these licences, as GitHub and GitLab write them into a new repository. */
const LICENSE_TITLES: Record<License, RegExp> = {
  "Apache-2.0": /^\s*Apache License\b/,
  MIT: /^\s*(?:The )?MIT License\b/,
  "BSD-3-Clause": /^\s*BSD 3-Clause License\b/,
};

/** The licence file that a folder has, and what package.json says of it. */
export function findLicense(root: string): { file: string; id: Answers["license"] } | undefined {
  const names = isExistingFolder(root) ? readdirSync(root, { withFileTypes: true }) : [];
  const [file, another] = names
    .filter((entry) => !entry.isDirectory() && LICENSE_FILE.test(entry.name))
    .map(({ name }) => name)
    .sort();
  if (!file) return undefined;
  const text = another ? "" : (readSourceIfPresent(file, root)?.text.replace(/^#+/, "") ?? "");
  const id = LICENSES.find((each) => LICENSE_TITLES[each].test(text));
  return { file, id: id ?? `SEE LICENSE IN ${file}` };
}

/** Fits a new project around the files that a new repository is given. Other files collide. */
export function fitAroundExisting(
  root: string,
  planned: PlannedFile[],
): { files: FileWrite[]; notes: string[] } {
  const names = isExistingFolder(root) ? readdirSync(root).sort() : [];
  const readme = names.find((name) => /^readme(\.\w+)?$/i.test(name));
  const notes: string[] = [];

  const hasGuide = names.includes(GUIDE);

  const files = planned.flatMap((file): FileWrite | [] => {
    const { path } = file;
    const linksToGuide = hasGuide && (path === "README.md" || path === AGENTS);
    const content = linksToGuide
      ? String(file.content).replaceAll(GUIDE, SECOND_GUIDE)
      : file.content;
    if (path === AGENTS && names.includes(path)) {
      notes.push(`Kept ${path}.`);
      return [];
    }
    if (path === GUIDE && hasGuide) {
      notes.push(`Kept ${path}. The project's own is ${SECOND_GUIDE}.`);
      return { path: SECOND_GUIDE, content, expected: null };
    }
    if (path === "README.md" && readme) {
      notes.push(`Kept ${readme}. The project's own is ${SECOND_README}.`);
      return { path: SECOND_README, content, expected: null };
    }
    const existing =
      LINE_LISTS.includes(path) && names.includes(path) && readSourceIfPresent(path, root);
    if (!existing) return { ...file, content, expected: null };
    notes.push(`Kept ${path}, and added the lines that it lacked.`);
    const { text } = existing;
    return { path, content: mergeLines(path, text, String(content)), expected: text };
  });
  return { files, notes };
}

export function mergeLines(path: string, existing: string, ours: string): string {
  const present = new Set(existing.split(/\r?\n/).map((line) => line.trim()));
  const missing = ours.split("\n").filter((line) => line && !present.has(line));
  if (missing.length === 0) return existing;
  const added = withLineBreaksOf(existing, `${missing.join("\n")}\n`);
  // The last matching line wins. Our `*` must not override an attribute, and vendor/ must be kept.
  if (path === ".gitattributes") return added + existing;
  return existing + (/(^|\n)$/.test(existing) ? "" : withLineBreaksOf(existing, "\n")) + added;
}
