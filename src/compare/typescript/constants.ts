import type { Finding } from "../../report/finding.js";
import { reachableFrom, type Schema } from "../../schema/load/node.js";
import { isFromTypeScript, type TypeScriptSchema } from "../../schema/typescript/load.js";
import { spell } from "../../schema/typescript/spell.js";
import { placeOf, type TypeSyntax } from "../../schema/typescript/syntax.js";

/** Exported constants that no type uses, which a generated JSON Schema would leave out. */
export function compareConstants(old: Schema, now: Schema): Finding[] {
  if (!isFromTypeScript(old) || !isFromTypeScript(now)) return [];
  const successors = new Map(now.constants.map((constant) => [constant.name, constant]));
  const kept = new Set(now.constants.map(({ type }) => contentOf(type)));
  const suspects = old.constants.filter(({ name, type }) => {
    const successor = successors.get(name);
    return successor ? contentOf(successor.type) !== contentOf(type) : !kept.has(contentOf(type));
  });
  if (suspects.length === 0) return [];
  const [wereInTypes, areInTypes] = [valuesIn(old), valuesIn(now)];
  return suspects.flatMap(({ name, type }): Finding[] => {
    const value = type.kind === "literal" ? type.value : undefined;
    // The types that lost the value have a finding already.
    if (wereInTypes.has(value) && !areInTypes.has(value)) return [];
    const successor = successors.get(name);
    const [before, after] = [contentOf(type), successor && contentOf(successor.type)];
    const quote = (content?: string) =>
      content === undefined ? [] : [{ at: `#${name}`, content }];
    const isWireName = typeof value === "number" ? value < 0 : /^[\w.-]+\/\S+$/.test(`${value}`);
    const what = !successor
      ? "was removed"
      : value === undefined || successor.type.kind !== "literal"
        ? "changed, and is code that cannot be judged"
        : `changed from \`${before}\` to \`${after}\``;
    return [
      {
        rule: "constant-changed",
        severity: isWireName ? "error" : "warning",
        message: `The constant \`${name}\` ${what}.`,
        hint: "If peers send or expect the old value, keep it, and add a constant for the new one.",
        ...(successor
          ? placeOf(successor.at)
          : { file: now.root.file.source.name, ...now.root.file.json.locate("") }),
        definition: name,
        readChange: () => ({ kind: "constant", old: quote(before), new: quote(after) }),
      },
    ];
  });
}

function contentOf(type: TypeSyntax): string {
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
