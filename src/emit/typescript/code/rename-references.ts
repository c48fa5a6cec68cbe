import { Project, ts } from "ts-morph";
import type { TextEdit } from "../../../base/text-edits.js";
import type { NameChange } from "../../renaming.js";
import { isIdentifier } from "../names.js";
import { GENERATED_FOLDER } from "../runtime/files.js";
import { propertyKey, quote } from "../types/print-type.js";
import { allowedValuesOf, holdersOf, isPropertyName, type Word } from "./word-types.js";

/** A project's code by path, with the generated files of one moment. */
export type Sources = ReadonlyMap<string, string>;

export interface CodeNames {
  /** Keys and string values that the generated types have. */
  keys: NameChange[];
  /** Types that the generated code exports. */
  types: NameChange[];
  /** What the author's `create…Extension` functions return, and take as options. */
  members: NameChange[];
}

export interface References {
  edits: TextEdit[];
  /** The offsets of names whose type does not tell what they mean. */
  unknown: number[];
}

const CREATORS = ["createClientExtension", "createServerExtension"];

/**
 * Finds the references in `paths`. The generated types reach the author's code through mapped
 * types and string arguments, which a symbol's own references miss. So the code is typed twice,
 * with the old and the new generated files: a name means the feature where its type gains the new one.
 */
export function findReferences(
  before: Sources,
  after: Sources,
  paths: readonly string[],
  names: CodeNames,
): Map<string, References> {
  const creatorPaths = [...before].flatMap(([path, text]) =>
    CREATORS.some((name) => new RegExp(`(?:function|const) ${name}\\b`).test(text)) ? path : [],
  );
  const program = compile({ before, after }, [...new Set([...paths, ...creatorPaths])]);
  const checker = program.getTypeChecker();
  const open = (moment: string, path: string) =>
    program.getSourceFile(`/${moment}/${path}`) as ts.SourceFile;
  const changes = [...names.keys, ...names.types, ...names.members];
  const wanted = new Set(changes.map(({ from }) => from));

  /** The declarations of the properties that get a new name. */
  const renamed = new Map<ts.Node, string>();
  const declarationsOf = (word: Word) =>
    holdersOf(word, checker).flatMap((type) => type.getProperty(word.text)?.declarations ?? []);
  for (const type of creatorPaths.flatMap((path) =>
    creatorTypesOf(open("before", path), checker),
  )) {
    for (const { from, to } of names.members) {
      for (const each of type.getProperty(from)?.declarations ?? []) renamed.set(each, to);
    }
  }

  const gains = (old: Word, now: Word, to: string) => {
    const has = (word: Word, name: string) =>
      isPropertyName(word)
        ? holdersOf(word, checker).some((type) => type.getProperty(name))
        : allowedValuesOf(word, checker).includes(name);
    return has(now, to) && !has(old, to) && has(old, old.text);
  };
  const found = paths.map((path) => {
    const twins = listWords(open("after", path), wanted);
    const words = listWords(open("before", path), wanted).map((word, index) => {
      const to = names.keys.find(
        ({ from, to }) => from === word.text && gains(word, twins[index] as Word, to),
      )?.to;
      if (to) for (const each of declarationsOf(word)) renamed.set(each, to);
      return { word, to };
    });
    return { path, words };
  });

  return new Map(
    found.map(({ path, words }) => {
      const references: References = { edits: [], unknown: [] };
      for (const { word, to } of words) {
        const key = to ?? declarationsOf(word).flatMap((each) => renamed.get(each) ?? [])[0];
        const type = names.types.find(({ from }) => from === word.text);
        if (key) references.edits.push(renameKey(word, key));
        else if (type && isGeneratedType(word, checker))
          references.edits.push(...renameType(word, type.to));
        else if (isUntyped(word, checker)) references.unknown.push(word.getStart());
      }
      return [path, references];
    }),
  );
}

/** Packages are left out, so that the result is the same whether or not they are installed. */
function compile(moments: Record<string, Sources>, roots: readonly string[]): ts.Program {
  const project = new Project({
    useInMemoryFileSystem: true,
    compilerOptions: {
      strict: true,
      allowJs: true,
      types: [],
      lib: ["lib.es2023.d.ts"],
      target: ts.ScriptTarget.ES2023,
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
    },
  });
  for (const [moment, sources] of Object.entries(moments)) {
    for (const [path, text] of sources) {
      // ts-morph drops a byte order mark, which would move every offset.
      project.getFileSystem().writeFileSync(`/${moment}/${path}`, text.replace(/^\uFEFF/, " "));
    }
    for (const path of roots) project.addSourceFileAtPath(`/${moment}/${path}`);
  }
  return project.getProgram().compilerObject;
}

function listWords(file: ts.SourceFile, wanted: ReadonlySet<string>): Word[] {
  const words: Word[] = [];
  const visit = (node: ts.Node): void => {
    if ((ts.isIdentifier(node) || ts.isStringLiteralLike(node)) && wanted.has(node.text)) {
      words.push(node);
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return words;
}

function creatorTypesOf(file: ts.SourceFile, checker: ts.TypeChecker): ts.Type[] {
  const module = checker.getSymbolAtLocation(file);
  return (module ? checker.getExportsOfModule(module) : [])
    .filter(({ name }) => CREATORS.includes(name))
    .flatMap((symbol) => checker.getTypeOfSymbol(symbol).getCallSignatures())
    .flatMap((signature) => [
      signature.getReturnType(),
      ...signature.parameters.map((each) => checker.getTypeOfSymbol(each).getNonNullableType()),
    ]);
}

function isGeneratedType(word: Word, checker: ts.TypeChecker): boolean {
  const symbol = ts.isIdentifier(word) ? checker.getSymbolAtLocation(word) : undefined;
  const target =
    symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  return (
    target?.name === word.text &&
    (target.declarations ?? []).some((each) =>
      each.getSourceFile().fileName.startsWith(`/before/${GENERATED_FOLDER}/`),
    )
  );
}

/** A string that nothing constrains, or a key of a value that has no declared type. */
function isUntyped(word: Word, checker: ts.TypeChecker): boolean {
  if (!isPropertyName(word)) {
    return !ts.isIdentifier(word) && allowedValuesOf(word, checker).length === 0;
  }
  return holdersOf(word, checker)
    .flatMap((type) => type.getProperty(word.text)?.declarations ?? [])
    .every(({ parent }) => ts.isObjectLiteralExpression(parent) && parent === word.parent.parent);
}

function replace(node: ts.Node, text: string): TextEdit {
  return { start: node.getStart(), end: node.getEnd(), text };
}

/** A variable keeps its name, so a shorthand is spelled out, or comes back. */
function renameKey(word: Word, to: string): TextEdit {
  const { parent } = word;
  const key = propertyKey(to);
  const isShorthand =
    ts.isShorthandPropertyAssignment(parent) ||
    (ts.isBindingElement(parent) && !parent.propertyName);
  if (isShorthand) return replace(word, `${key}: ${word.text}`);
  const value = ts.isPropertyAssignment(parent)
    ? parent.initializer
    : ts.isBindingElement(parent) && parent.name;
  if (value && value !== word && ts.isIdentifier(value) && value.text === to) {
    return { start: word.getStart(), end: value.getEnd(), text: to };
  }
  if (ts.isPropertyAccessExpression(parent) && !isIdentifier(to)) {
    const access = `${parent.questionDotToken ? "?." : ""}[${quote(to)}]`;
    return { start: parent.expression.getEnd(), end: word.getEnd(), text: access };
  }
  if (ts.isIdentifier(word)) return replace(word, key);
  // Quotes that only the old name needed go with it.
  if (!isIdentifier(word.text) && isIdentifier(to)) {
    if (ts.isElementAccessExpression(parent)) {
      const access = `${parent.questionDotToken ? "?." : "."}${to}`;
      return { start: parent.expression.getEnd(), end: parent.getEnd(), text: access };
    }
    if (isPropertyName(word) && !ts.isLiteralTypeNode(parent)) return replace(word, to);
  }
  return { start: word.getStart() + 1, end: word.getEnd() - 1, text: to };
}

/** A file that has the new name for something else imports the type under its old one. */
function renameType(word: Word, to: string): TextEdit[] {
  const { parent } = word;
  const isSpecifier = ts.isImportSpecifier(parent) || ts.isExportSpecifier(parent);
  if (isSpecifier && parent.propertyName) {
    if (parent.name === word) return [];
    const end = parent.name.text === to ? parent.getEnd() : word.getEnd();
    return [{ start: word.getStart(), end, text: to }];
  }
  const isQualified = ts.isQualifiedName(parent) || ts.isImportTypeNode(parent);
  const isTaken = listWords(word.getSourceFile(), new Set([to])).some(ts.isIdentifier);
  if (isQualified || !isTaken) return [replace(word, to)];
  return ts.isImportSpecifier(parent) ||
    (ts.isExportSpecifier(parent) && parent.parent.parent.moduleSpecifier)
    ? [replace(word, `${to} as ${word.text}`)]
    : [];
}
