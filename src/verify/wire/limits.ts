/** docs/verify-implementation.md states these. */

export const MAX_MESSAGE_BYTES = 8 * 2 ** 20;
/** All that a server sends in one run is kept until it is judged. */
export const MAX_RUN_BYTES = 32 * 2 ** 20;
export const MAX_MESSAGES_PER_REQUEST = 1000;
/** Checking and printing a message recurse into it. */
export const MAX_MESSAGE_DEPTH = 200;

export const MESSAGE_TOO_LARGE = `sent a message of more than ${MAX_MESSAGE_BYTES / 2 ** 20} MiB`;
