/**
 * The MUSTs without a condition that `add` wrote into a feature's section up to version 0.2.0. They
 * bind only its users, and projects that passed with them have them stored.
 */
const SENTENCES = [
  "A peer MUST accept a declaration without NAME, because peers that implement an earlier revision of this extension do not know it.",
  ...["request", "result", "notification"].map(
    (part) =>
      `A peer MUST accept a ${part} without a NAME, because peers that implement an earlier revision of this extension do not know it.`,
  ),
  "As an exception, a peer MUST answer NAME whether or not the peer has declared the extension.",
  "The peer MUST send NAME on the stream of that request, before the result.",
  "The `data` of NAME MUST match the table below.",
];

export function wasWrittenByAdd(sentence: string, feature: string): boolean {
  return SENTENCES.includes(
    sentence.replace(`\`${feature}\``, "NAME").replace(/\b(?:client|server)/g, "peer"),
  );
}
