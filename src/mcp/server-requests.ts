import { revisionSince } from "./revisions/index.js";

/** What an author of a server's own request has to know. */
export function explainServerRequests(): string {
  const { date } = revisionSince(({ hasServerRequests }) => !hasServerRequests);
  return `From protocol version ${date} on, a server sends no requests. It can answer with an \`input_required\` result, whose elicitation, sampling or roots request can carry a \`_meta\` entry of yours. Or it can send a notification during a request, to which the client reacts with a request of its own.`;
}
