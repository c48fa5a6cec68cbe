/** What a typed answer means. */
export type AnswerReading =
  | { value: string }
  | { problem: string }
  /** It can be read in two ways, and only the user knows which is meant. */
  | { problem: string; choices: [string, string] };
