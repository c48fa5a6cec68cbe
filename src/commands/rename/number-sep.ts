import { posix } from "node:path";
import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { YamlEditor } from "../../emit/documents/checks/yaml-editor.js";
import { regenerate, regenerateDocuments } from "../../emit/regenerate.js";
import { findWords } from "../../emit/renaming.js";
import { checksPath } from "../../project/layout.js";
import { OwnFiles } from "../../project/own-files.js";
import { type Project, sepPaths } from "../../project/project.js";
import { readChecksFile } from "../../verify/file/read.js";
import { editFiles, listAuthorsFiles } from "../bump/rename-files.js";

const PULL_REQUESTS = "https://github.com/modelcontextprotocol/modelcontextprotocol/pull";

/** Gives the SEP the number of its pull request. */
export function planSepNumber(project: Project, typed: string) {
  const number = /^(?:SEP-|#)?0*([1-9]\d{0,8})$/i.exec(typed.trim())?.[1];
  if (!number) {
    throw new InputError(
      `"${typed}" is not the number of a pull request. Write, for example, rename sep 3456.`,
    );
  }
  const from = chooseSep(sepPaths(project));
  const [, old = "", rest] = /^(\d+)(.*)$/.exec(posix.basename(from)) ?? [];
  const to = posix.join(posix.dirname(from), number + rest);
  const edits = new Edits(project.root);
  regenerateDocuments(project, edits);

  const words = [
    { from: posix.basename(from), to: posix.basename(to) },
    { from: `SEP-${old}`, to: `SEP-${number}` },
  ];
  const checkIds = new RegExp(String.raw`\bsep-${old.padStart(4, "0")}-(?=\w)`, "g");
  editFiles(edits, [from, ...listAuthorsFiles(new OwnFiles(project.root), edits)], (text) => [
    ...findWords(text, words),
    ...[...text.matchAll(checkIds)].map(({ 0: prefix, index }) => ({
      start: index,
      end: index + prefix.length,
      text: `sep-${number.padStart(4, "0")}-`,
    })),
  ]);
  edits.update(from, (text) => withNumber(text, old, number));

  const name = checksPath(project.manifest);
  const text = edits.readIfPresent(name);
  if (text !== undefined) {
    const editor = new YamlEditor(readChecksFile({ name, text }));
    editor.set([], "sep", Number(number));
    edits.write(name, editor.result());
  }
  regenerate(project, edits, { force: true });
  updateChecks(project, edits);
  if (to !== from) edits.move(from, to);
  if (edits.changes().length === 0) throw new InputError("The SEP has that number already.");
  const notes = ["Next: run `npm run generate:seps` in MCP's repository, once the SEP is there."];
  return { edits, summary: `the SEP to SEP-${number}`, notes };
}

/** Of several, the one that still waits for its number. */
function chooseSep(paths: readonly string[]): string {
  const unnumbered = paths.filter((path) => /^0+-/.test(posix.basename(path)));
  const [only, ...others] = unnumbered.length > 0 ? unnumbered : paths;
  if (only && others.length === 0) return only;
  throw new InputError(
    only
      ? `It is not clear which SEP is meant: ${[only, ...others].join(", ")}. Number it by hand.`
      : "The project has no SEP: no file in seps/ is named NUMBER-title.md.",
  );
}

/** The title and the header. The author may have numbered either already. */
function withNumber(sep: string, old: string, number: string): string {
  return sep
    .replace(/^(# SEP-)\d+/m, `$1${number}`)
    .replace(/^([-*] \*\*PR\*\*: *)([^\r\n]*)/m, (_line, label: string, value: string) =>
      value.startsWith("TODO(author)") || !/\d/.test(value)
        ? `${label}${PULL_REQUESTS}/${number}`
        : label + value.replace(new RegExp(`(?<=#|/pull/)${old}\\b`, "g"), number),
    );
}
