import { groupBy } from "../../base/group-by.js";
import type { FindingData } from "../../report/finding.js";
import { defineMessages, quote } from "../../report/message.js";
import { type Both, both, opposite, SIDES, type Side } from "../../schema/policy/site.js";
import type { TypeScriptSchema } from "../../schema/typescript/load.js";
import { type DeclarationSyntax, placeOf } from "../../schema/typescript/syntax.js";
import { listOf } from "../../schema/values.js";

const WORD = /[\p{L}\d_$]+/gu;

const say = defineMessages({
  words: ([name]: string[], { words }: { words: Both<string[]> }) => {
    const changes = SIDES.filter((side) => words[side].length > 0).map(
      (side) => `${side === "old" ? "lost" : "gained"} ${listOf(words[side].map(quote))}`,
    );
    const text = name ? `The text of \`${name}\`` : "The text between the declarations";
    return `${text} ${changes.join(", and ")}, which no schema shows.`;
  },
  constant: (name: string) => `The constant \`${name}\` is new.`,
});

/** The words of a declaration or, with an empty name, of all else in the files. */
interface Text {
  declaration?: DeclarationSyntax;
  code: string[];
  comment: string[];
}

/**
 * Lists the edits that leave no trace in the schema that TypeScript is read as: of a modifier, a
 * tag, a comment between declarations, an import or a constant.
 */
export function listOtherWords(
  schemas: Both<TypeScriptSchema>,
  findings: readonly FindingData[],
): FindingData[] {
  const texts = both((side) => textsOf(schemas[side]));
  const definitions = both((side) => schemas[side].json.$defs as Record<string, unknown>);
  const spelled = both(
    (side) =>
      new Map(
        Object.entries(definitions[side]).map(([name, schema]) => [name, JSON.stringify(schema)]),
      ),
  );
  const differs = (name: string) => spelled.old.get(name) !== spelled.new.get(name);
  const wordsOfChanged = (side: Side, names: Iterable<string>) =>
    new Set(
      [...names]
        .filter(differs)
        .flatMap((name) =>
          wordsOf(`${name} ${spelled[side].get(name) ?? ""}`.replace(/\\[nrt]/g, " ")),
        ),
    );
  // A constant or an import shows in the definitions that use it.
  const inAny = both((side) => wordsOfChanged(side, spelled[side].keys()));
  const told = new Set(findings.map(({ definition }) => definition));
  const { file } = schemas.new.root;

  return [...new Set([...texts.new.keys(), ...texts.old.keys()])].flatMap(
    (name): FindingData | [] => {
      const [old, now] = [texts.old.get(name), texts.new.get(name)];
      const declaration = now?.declaration;
      const place = declaration
        ? placeOf(declaration.at)
        : { file: file.source.name, line: 1, column: 1 };
      const isTold = told.has(name) || differs(name);
      if (isTold && !(old && now)) return [];
      if (!old && declaration?.kind === "value" && declaration.isExported) {
        const subject = { kind: "constant", name, label: `constant ${quote(name)}` };
        return {
          rule: "schema-added",
          severity: "info",
          message: say.constant(name),
          ...place,
          definition: name,
          subjects: [subject],
        };
      }
      const own = both((side) => {
        const { code = [], comment = [] } = texts[side].get(name) ?? {};
        return isTold ? comment : [...code, ...comment];
      });
      const inSchema = spelled.new.has(name) ? both((side) => wordsOfChanged(side, [name])) : inAny;
      const words = both((side) =>
        [...new Set(without(own[side], own[opposite(side)]))].filter(
          (word) => !inSchema[side].has(word),
        ),
      );
      if (words.old.length + words.new.length === 0) return [];
      const message = say.words([name], { words });
      return {
        rule: "schema-edited",
        severity: "info",
        message,
        ...place,
        ...(name && { definition: name }),
        isInformative: true,
      };
    },
  );
}

function textsOf({ modules }: TypeScriptSchema): Map<string, Text> {
  const texts = new Map<string, Text>();
  const rest: string[][] = [];
  for (const { source, statements } of modules) {
    const text = source?.text ?? "";
    const taken: string[][] = [];
    for (const [name, parts] of groupBy(statements.declarations, (one) => one.name)) {
      // The member of an enum is in the text of the enum.
      if (parts.every(({ isMember }) => isMember)) continue;
      const own = texts.get(name) ?? { declaration: parts[0], code: [], comment: [] };
      for (const { first, type, comment = "" } of parts) {
        const last = type.tokens[type.to - 1] ?? first;
        const all = wordsOf(`${comment} ${text.slice(first.start, last.start + last.text.length)}`);
        let from = type.from;
        while (from > 0 && type.tokens[from] !== first) from--;
        const code = type.tokens.slice(from, type.to).flatMap((token) => wordsOf(token.text));
        own.code = own.code.concat(code);
        own.comment = own.comment.concat(without(all, code));
        taken.push(all);
      }
      texts.set(name, own);
    }
    rest.push(without(wordsOf(text), taken.flat()));
  }
  return texts.set("", { code: rest.flat(), comment: [] });
}

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Takes out each word as often as `others` has it. */
function without(words: readonly string[], others: readonly string[]): string[] {
  const left = groupBy(others, (word) => word);
  return words.filter((word) => left.get(word)?.pop() === undefined);
}
