import { capitalize, splitWords } from "../../base/casing.js";

/**
 * Up to 0.2.0, `add` without `--description` wrote a sentence around the name. Gives that sentence
 * with the new name, or undefined for any other description.
 */
export function renameInDefaultDescription(
  description: string,
  { from, to }: { from: string; to: string },
): string | undefined {
  const wordsOf = (name: string) => splitWords(name).join(" ");
  const sentences: Array<(name: string) => string> = [
    (name) => `${capitalize(wordsOf(name))}.`,
    ...["request", "result", "notification"].flatMap((part) => [
      (name: string) => `The ${name} ${part}.`,
      (name: string) => `The ${wordsOf(name)} that a ${part} carries.`,
    ]),
  ];
  return sentences.find((sentence) => sentence(from) === description)?.(to);
}
