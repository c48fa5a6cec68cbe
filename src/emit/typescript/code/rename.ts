import { posix } from "node:path";
import { ts } from "ts-morph";
import type { Edits } from "../../../base/edits.js";
import { ifReadable } from "../../../base/errors.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import { locateIn } from "../../../base/positions.js";
import type { TextEdit } from "../../../base/text-edits.js";
import type { Span } from "../../../markdown/model.js";
import { OwnFiles } from "../../../project/own-files.js";
import type { ShownFeature } from "../../feature-examples.js";
import {
  type CodeToRename,
  findInCodeSpans,
  findUnique,
  findWords,
  isChange,
  isCompound,
  type Leftover,
  type NameChange,
  type Renaming,
  shift,
} from "../../renaming.js";
import { listenerOf, notifierOf } from "../names.js";
import { GENERATED_FOLDER } from "../runtime/files.js";
import { formerTestOf } from "./former-code.js";
import { changesFor } from "./handlers.js";
import { type CodeNames, findReferences, type Sources } from "./rename-references.js";
import { filesOf } from "./tests.js";

const CODE_FILE = /\.[cm]?[jt]sx?$/;
const OTHER_FOLDER = /^(?:vendor|dist|coverage)$|(?:^|\/)(?:node_modules|\.[^/]*)$/;

/** A test or example of the feature, as the tool writes it before and after. */
interface OwnFile {
  path: NameChange;
  text: NameChange;
}

export function prepareRename(edits: Edits): CodeToRename {
  const before = readSources(edits);
  return {
    has: (path) => CODE_FILE.test(path) || isGenerated(path),
    findFileNames: (shown) =>
      pairOwnFiles(before, shown)
        .map(({ path: { from, to } }) => ({ from: stemOf(from), to: stemOf(to) }))
        .filter(isChange),
    rename({ renaming, shown, isClear }, editFiles) {
      const own = shown ? pairOwnFiles(before, shown) : [];
      const names = codeNamesOf(renaming);
      const all = [...names.keys, ...names.members];
      const paths = [...before].flatMap(([path, text]) =>
        !isGenerated(path) && [...all, ...renaming.unique].some(({ from }) => text.includes(from))
          ? path
          : [],
      );
      const after = new Map([...before, ...readSources(edits, isGenerated)]);
      const references = findReferences(before, after, paths, names);
      const comments = shown ? pairComments(shown) : [];
      const leftovers: Leftover[] = [];
      editFiles(paths, (text, path) => {
        const file = own.find((each) => each.path.from === path);
        if (text === file?.text.from) return [{ start: 0, end: text.length, text: file.text.to }];
        const { edits: typed = [], unknown = [] } = references.get(path) ?? {};
        const { remarks, strings, titles } = scan(text, path);
        const found = [
          ...typed,
          ...findUnique(text, renaming.unique),
          ...findWords(text, [...comments, ...(file ? pairWords(file.text) : [])]),
          ...(file ? titles : []).flatMap(({ start, end }) =>
            findWords(text.slice(start, end), [renaming.name]).map((each) => shift(each, start)),
          ),
          ...remarks.flatMap(({ start, end }) =>
            findInComment(text.slice(start, end), renaming, isClear).map((each) =>
              shift(each, start),
            ),
          ),
        ];
        const inText = [...remarks, ...strings].flatMap(({ start, end }) =>
          findWords(text.slice(start, end), all)
            // A string that is only the name has been judged by its type.
            .filter((word) => word.start > 1 || start + word.end < end - 1)
            .map((word) => start + word.start),
        );
        const locate = locateIn(text);
        for (const offset of [...unknown, ...inText]) {
          if (found.some(({ start, end }) => start <= offset + 1 && offset < end)) continue;
          leftovers.push({ path: file?.path.to ?? path, line: locate(offset).line });
        }
        return found;
      });
      for (const { path } of own) if (isChange(path)) edits.move(path.from, path.to);
      return leftovers;
    },
  };
}

function isGenerated(path: string): boolean {
  return path.startsWith(`${GENERATED_FOLDER}/`);
}

function stemOf(path: string): string {
  return posix.basename(path).replace(CODE_FILE, "");
}

function readSources(edits: Edits, isWanted = (_path: string) => true): Sources {
  const onDisk = new OwnFiles(edits.root).list("", (folder) => !OTHER_FOLDER.test(folder));
  return new Map(
    [...onDisk, ...edits.writtenPaths()]
      .filter((path) => CODE_FILE.test(path) && isWanted(path))
      .flatMap((path) => ifReadable(() => [path, edits.read(path)] as const)),
  );
}

function codeNamesOf({ name, wire, feature, definitions }: Renaming): CodeNames {
  const derived = (nameOf: (name: string) => string) => ({
    from: nameOf(name.from),
    to: nameOf(name.to),
  });
  const members = {
    method: [name],
    notification: [derived(listenerOf), derived(notifierOf)],
  }[String(feature?.kind)];
  return {
    keys: [name, ...definitions, ...(wire ? [wire] : [])].filter(isChange),
    types: definitions,
    members: members?.filter(isChange) ?? [],
  };
}

/** Only those that the project has. */
function pairOwnFiles(sources: Sources, shown: readonly ShownFeature[]): OwnFile[] {
  const [old = [], now = []] = shown.map((feature) => [...filesOf(feature)]);
  return old.flatMap(([path, text], index) => {
    const [present, twin] = [sources.get(path), now[index]];
    if (!twin || present === undefined) return [];
    const inFile = (each = "") => withLineBreaksOf(present, each);
    const [was, is] = shown.map((feature) => inFile(formerTestOf(feature)));
    // A test of version 0.2.0 keeps its imports, and its form.
    const texts =
      was && present.endsWith(was)
        ? { from: present, to: present.slice(0, -was.length) + is }
        : { from: inFile(text), to: inFile(twin[1]) };
    return { path: { from: path, to: twin[0] }, text: texts };
  });
}

/** The strings and comment lines in which two renderings of one template differ. */
function pairWords({ from, to }: NameChange): NameChange[] {
  const [old = [], now = []] = [from, to].map(
    (text) => text.match(/"(?:[^"\\\n]|\\.)*"|(?:\/\/|\/\*\*) .*/g) ?? [],
  );
  if (old.length !== now.length) return [];
  const pairs = old.map((each, index) => ({ from: each, to: now[index] ?? each }));
  // One that the template also has for something else is left to its type.
  return pairs.filter(
    (pair) =>
      isChange(pair) && pairs.every((other) => other.from !== pair.from || other.to === pair.to),
  );
}

function pairComments(shown: readonly ShownFeature[]): NameChange[] {
  const [from = "", to = ""] = shown.map((feature) =>
    changesFor(feature)
      .flatMap(({ byHand }) => byHand.map(({ code }) => code))
      .join("\n"),
  );
  return pairWords({ from, to }).filter((pair) => pair.from.startsWith("/"));
}

function findInComment(comment: string, renaming: Renaming, isClear: boolean): TextEdit[] {
  const { name, definitions } = renaming;
  const inSpans = [...definitions, ...(isClear ? [name, ...codeNamesOf(renaming).members] : [])];
  return [
    ...findWords(
      comment,
      definitions.filter(({ from }) => isCompound(from)),
    ),
    ...inSpans.flatMap((change) => findInCodeSpans(comment, change)),
  ];
}

/** The comments, the strings other than the paths of imports, and those that name a test. */
function scan(text: string, path: string): Record<"remarks" | "strings" | "titles", Span[]> {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const remarks = new Map<number, Span>();
  const strings: Span[] = [];
  const titles: Span[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isJSDoc(node)) return;
    for (const { pos, end } of [
      ...(ts.getLeadingCommentRanges(text, node.pos) ?? []),
      ...(ts.getTrailingCommentRanges(text, node.end) ?? []),
    ]) {
      remarks.set(pos, { start: pos, end });
    }
    const isText = ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node);
    if (isText && !ts.isImportDeclaration(node.parent)) {
      const span = { start: node.getStart(), end: node.end };
      strings.push(span);
      const callee = ts.isCallExpression(node.parent) ? node.parent.expression.getText() : "";
      if (/^(?:test|it|describe)$/.test(callee)) titles.push(span);
    }
    node.getChildren().forEach(visit);
  };
  visit(file);
  return { remarks: [...remarks.values()], strings, titles };
}
