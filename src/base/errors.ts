/** The command could not run on what it was given. The message says why and what to do next. */
export class InputError extends Error {
  override name = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's name for the error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** A signal or a key stopped the command. The message says what became of the files. */
export class Interrupted extends Error {
  constructor(
    message: string,
    readonly signal: NodeJS.Signals = "SIGINT",
  ) {
    super(message);
  }
}
