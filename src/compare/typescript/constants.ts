import type { FindingData } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";
import { reachableFrom } from "../../schema/load/node.js";
import type { TypeScriptSchema } from "../../schema/typescript/load.js";
import { spell } from "../../schema/typescript/spell.js";
import { placeOf, type TypeSyntax } from "../../schema/typescript/syntax.js";

const hint = "If peers send or expect the old value, keep it, and add a constant for the new one.";

const say = defineMessages({
  removed: (name: string) => ({ message: `The constant \`${name}\` was removed.`, hint }),
  codeChanged: (name: string) => ({
    message: `The constant \`${name}\` changed, and is code that cannot be judged.`,
    hint,
  }),
  changed: (name: string, { before, after }: { before: string; after: string }) => ({
    message: `The constant \`${name}\` changed from \`${before}\` to \`${after}\`.`,
    hint,
  }),
});

/** Exported constants that no type uses, which a generated JSON Schema would leave out. */
export function compareConstants(old: TypeScriptSchema, now: TypeScriptSchema): FindingData[] {
  const successors = new Map(now.constants.map((constant) => [constant.name, constant]));
  const kept = new Set(now.constants.map(({ type }) => contentOf(type)));
  const suspects = old.constants.filter(({ name, type }) => {
    const successor = successors.get(name);
    return successor ? contentOf(successor.type) !== contentOf(type) : !kept.has(contentOf(type));
  });
  if (suspects.length === 0) return [];
  const [wereInTypes, areInTypes] = [valuesIn(old), valuesIn(now)];
  return suspects.flatMap(({ name, type }): FindingData[] => {
    const value = type.kind === "literal" ? type.value : undefined;
    // The types that lost the value have a finding already.
    if (wereInTypes.has(value) && !areInTypes.has(value)) return [];
    const successor = successors.get(name);
    const [before, after] = [contentOf(type), successor && contentOf(successor.type)];
    const quote = (content?: string) =>
      content === undefined ? [] : [{ at: `#${name}`, content }];
    const isWireName = typeof value === "number" ? value < 0 : /^[\w.-]+\/\S+$/.test(`${value}`);
    const message = !after
      ? say.removed(name)
      : value === undefined || successor?.type.kind !== "literal"
        ? say.codeChanged(name)
        : say.changed(name, { before, after });
    return [
      {
        rule: "constant-changed",
        severity: isWireName ? "error" : "warning",
        message,
        ...(successor
          ? placeOf(successor.at)
          : { file: now.root.file.source.name, ...now.root.file.json.locate("") }),
        definition: name,
        readChange: () => ({ kind: "constant", old: quote(before), new: quote(after) }),
      },
    ];
  });
}

export function contentOf(type: TypeSyntax): string {
  return type.kind === "literal" ? JSON.stringify(type.value) : spell(type);
}

function valuesIn({ definitions }: TypeScriptSchema): Set<unknown> {
  return new Set(
    [...reachableFrom(definitions.values())].flatMap(({ own, sub }) => [
      own.const ?? null,
      ...(own.enum ?? []),
      ...(sub.properties?.keys() ?? []),
    ]),
  );
}
