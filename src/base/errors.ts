/** The command could not run on what it was given. The message says why and what to do next. */
export class InputError extends Error {
  override name = "InputError";
}

/** Rewriting a marked region would lose something that `generate` did not write. */
export class EditedRegionError extends InputError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's name for the error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/**
 * A signal or a key stopped the command. The message says what became of the files.
 * @internal
 */
export class Interrupted extends Error {
  constructor(
    message: string,
    readonly signal: NodeJS.Signals = "SIGINT",
  ) {
    super(message);
  }
}

/** Runs `work`, and puts the name of the file that it is about before an `InputError`'s message. */
export function inFile<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) error.message = `${name}: ${error.message}`;
    throw error;
  }
}

/** What `read` gives, as a list that is empty if that is undefined or an `InputError`. */
export function ifReadable<Value>(read: () => Value | undefined): Value[] {
  try {
    const value = read();
    return value === undefined ? [] : [value];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Why `attempt` is refused. Undefined if it is not. */
export function refusalOf(attempt: () => unknown): string | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
