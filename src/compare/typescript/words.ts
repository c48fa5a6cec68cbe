import { groupBy } from "../../base/group-by.js";
import type { JsonObject, JsonValue } from "../../base/json.js";
import type { FindingData } from "../../report/finding.js";
import { defineMessages, quote } from "../../report/message.js";
import { type Both, both, opposite, SIDES, type Side } from "../../schema/policy/site.js";
import type { TypeScriptSchema } from "../../schema/typescript/load.js";
import {
  type DeclarationSyntax,
  placeOf,
  type Range,
  type Token,
  type TypeSyntax,
} from "../../schema/typescript/syntax.js";
import { listOf } from "../../schema/values.js";
import { isSameJson, member } from "../difference/text.js";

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
  const definitions = both((side) => schemas[side].json.$defs as JsonObject);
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
      const judged: Both<string[]> = { old: [], new: [] };
      if (isTold && old?.declaration && declaration) {
        const types = { old: old.declaration.type, new: declaration.type };
        collectJudgedWords(
          types,
          both((side) => definitions[side][name]),
          judged,
        );
      }
      const own = both((side) => {
        const { code = [], comment = [] } = texts[side].get(name) ?? {};
        return told.has(name) ? comment : [...without(code, judged[side]), ...comment];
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

/** The words of the members and types whose schema has changed, which have findings of their own. */
function collectJudgedWords(
  types: Both<TypeSyntax>,
  schemas: Both<JsonValue | undefined>,
  words: Both<string[]>,
): void {
  if (isSameJson(schemas.old, schemas.new)) return;
  const add = (side: Side, { tokens, from, to }: Range) => {
    for (const word of wordsIn(tokens.slice(from, to))) words[side].push(word);
  };
  const { old, new: now } = types;
  if (old.kind !== "object" || now.kind !== "object") {
    for (const side of SIDES) add(side, types[side]);
    return;
  }
  const objects = { old, new: now };
  const members = both((side) => groupBy(objects[side].members, ({ key }) => key));
  for (const side of SIDES) {
    for (const base of objects[side].bases) add(side, base);
    if (objects[side].bases.length > 0) words[side].push("extends");
    for (const { key, type, at } of objects[side].members) {
      const [other] = members[opposite(side)].get(key) ?? [];
      if (!other || typeof key !== "string") {
        add(side, { ...type, from: type.tokens.lastIndexOf(at, type.from) });
      } else if (side === "new") {
        const fields = both((each) => member(member(schemas[each], "properties"), key));
        collectJudgedWords({ old: other.type, new: type }, fields, words);
      }
    }
  }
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
        const code = wordsIn(type.tokens.slice(from, type.to));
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

function wordsIn(tokens: readonly Token[]): string[] {
  return tokens.flatMap(({ text }) => wordsOf(text));
}

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Takes out each word as often as `others` has it. */
function without(words: readonly string[], others: readonly string[]): string[] {
  const left = groupBy(others, (word) => word);
  return words.filter((word) => left.get(word)?.pop() === undefined);
}
