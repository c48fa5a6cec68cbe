import { InputError } from "../base/errors.js";
import { groupBy } from "../base/group-by.js";
import { appendPointer } from "../base/json-pointer.js";
import { type JsonText, LocatedError } from "../base/json-text.js";
import { fold, NearMisses } from "../base/near-miss.js";
import type { Position } from "../base/positions.js";
import type { Source } from "../base/source.js";
import {
  type ExampleFile,
  type ExampleFolder,
  exampleDefinitionsOf,
  readExample,
} from "../extension/example-files.js";
import type { ExtensionSchema } from "../extension/schema.js";
import type { FindingData } from "../report/finding.js";
import type { FindingMessage } from "../report/message.js";
import type { RuleInfo } from "../report/rule.js";
import { fails } from "../schema/evaluate.js";
import { createFormatValidator } from "../schema/formats.js";
import type { SchemaNode } from "../schema/load/node.js";
import { type RuleSettings, toFindings } from "./check.js";
import { exampleFileInvalid, exampleFileMessages } from "./rules/example-file-invalid.js";
import { exampleFileUnread, exampleUnreadMessages } from "./rules/example-file-unread.js";
import { exampleFolderMessages, exampleFolderUnknown } from "./rules/example-folder-unknown.js";

export interface ExampleCheckOptions {
  /** The file that the folder lies beside. */
  source: Source;
  schema: ExtensionSchema;
  rules?: RuleSettings;
  /** Whether another extension, whose schema lies beside the same folder, has this definition. */
  isDefinedElsewhere?(name: string): boolean;
}

interface FileProblem {
  rule: RuleInfo;
  message: FindingMessage;
  file: string;
  position?: Position;
}

/** Holds each example file to the definition that its folder names. */
export function checkExampleFiles(
  folder: ExampleFolder,
  { source, schema, rules, isDefinedElsewhere }: ExampleCheckOptions,
): FindingData[] {
  const definitions = exampleDefinitionsOf(schema);
  const nearMisses = new NearMisses(definitions.keys());
  const validate = createFormatValidator();
  const unread = (name: string, file = name): FileProblem => ({
    rule: exampleFileUnread,
    message: exampleUnreadMessages.unread(name),
    file: `${folder.path}/${file}`,
  });

  const byDefinition = groupBy(folder.files, ({ definition }) => definition);
  const others = groupBy(folder.others, (name) => name.split("/")[0] ?? "");
  const problems = [...new Set([...byDefinition.keys(), ...others.keys()])].flatMap((name) => {
    const [files = [], rest = []] = [byDefinition.get(name), others.get(name)];
    const node = definitions.get(name);
    if (node) {
      return [
        ...files.flatMap((file) => checkFile(source, file, node, validate)),
        ...rest.map((other) => unread(other)),
      ];
    }
    if (isDefinedElsewhere?.(name)) return [];
    const [first] = files;
    const [nearMiss] = nearMisses.of(name);
    const isSorted = files.some((file) => file.name.split("/").length > 2);
    // Repositories keep example programs here too, each with its package.json.
    if (!first || (rest.length > 0 && !isSorted && !nearMiss)) {
      return unread(rest[0] === name ? name : `${name}/`, rest[0]);
    }
    const nearest = nearMiss ?? findNearest(name, [...definitions.keys()]);
    const message = exampleFolderMessages.unknown(name, { nearest });
    return { rule: exampleFolderUnknown, message, file: first.path };
  });
  return problems.flatMap(({ rule, message, file, position }: FileProblem) =>
    toFindings(rule, { message }, { file, line: 1, column: 1, ...position }, rules),
  );
}

function checkFile(
  source: Source,
  example: ExampleFile,
  node: SchemaNode,
  validate: ReturnType<typeof createFormatValidator>,
): FileProblem[] {
  const { path: file, name, definition, isValid } = example;
  const rule = exampleFileInvalid;
  let json: JsonText;
  try {
    json = readExample(source, example);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { reason, position } = error instanceof LocatedError ? error : { reason: error.message };
    return [{ rule, message: exampleFileMessages.unreadable(name, { reason }), file, position }];
  }
  const outcome = validate(node, json.value);
  if (fails(outcome)) {
    const problems = (isValid ? outcome.failures : []).map(({ path, reason }) => {
      const pointer = path.reduce<string>(appendPointer, "");
      const message = exampleFileMessages.fails(name, pointer, reason, { definition });
      return { rule, message, file, position: json.locate(pointer) };
    });
    // A definition and its base may say the same.
    return [...new Map(problems.map((each) => [each.message.key, each])).values()];
  }
  const { doubt } = outcome;
  if (doubt !== undefined) {
    const message = exampleUnreadMessages.undecided(name, { doubt });
    return [{ rule: exampleFileUnread, message, file }];
  }
  return isValid ? [] : [{ rule, message: exampleFileMessages.passes(name, { definition }), file }];
}

/** The name that holds this one or is held by it, and is closest to it in length. */
function findNearest(name: string, known: string[]): string | undefined {
  const distance = (other: string) => Math.abs(other.length - name.length);
  return known
    .filter((other) => fold(other).includes(fold(name)) || fold(name).includes(fold(other)))
    .sort((a, b) => distance(a) - distance(b))[0];
}
