import {
  type ClientCapabilities,
  type InputRequest,
  type InputRequiredResult,
  type McpServer,
  MissingRequiredClientCapabilityError,
  ProtocolError,
  ProtocolErrorCode,
  type Result,
  type ServerContext,
  specTypeSchemas,
} from "@modelcontextprotocol/server";
import { clientCapabilitiesOf, type Middleware } from "./client-declaration.js";
import { isModern } from "./revision.js";
import { keepingUnknownMembers } from "./unknown-members.js";

/** A person may need longer than the SDK's minute. */
const ANSWER_TIMEOUT_MS = 3_600_000;
const MAX_ROUNDS = 8;
const ANSWER_TYPES = {
  "elicitation/create": "ElicitResult",
  "sampling/createMessage": "CreateMessageResultWithTools",
  "roots/list": "ListRootsResult",
} as const;

/**
 * The legacy protocol versions have no `input_required`, so there the server asks and runs the request again.
 * The SDK does that, and checks the client's capabilities, for a tool but not for middleware.
 */
export function withInputRounds(mcp: McpServer, middleware: Middleware): Middleware {
  return async (request, first, next) => {
    const { mcpReq } = first;
    let context = first;
    for (let round = 0; ; round++) {
      const result: Result = await middleware(request, context, next);
      if (result.resultType !== "input_required") return result;
      const { inputRequests = {}, requestState } = result as InputRequiredResult;
      for (const question of Object.values(inputRequests)) refuseUnanswerable(mcp, first, question);
      if (isModern(mcp)) return result;
      if (round === MAX_ROUNDS) {
        throw new ProtocolError(ProtocolErrorCode.InternalError, "Too many rounds of input");
      }
      const inputResponses: Record<string, unknown> = {};
      for (const [key, question] of Object.entries(inputRequests)) {
        inputResponses[key] = await sendQuestion(first, question, mcpReq.signal);
      }
      const state = (() => requestState) as typeof mcpReq.requestState;
      context = { ...first, mcpReq: { ...mcpReq, inputResponses, requestState: state } };
    }
  };
}

/** In a legacy protocol version, a server sends its own request on the stream of the call. */
export function sendQuestion(
  { mcpReq }: ServerContext,
  question: InputRequest,
  signal: AbortSignal,
): Promise<Result> {
  const answer = keepingUnknownMembers(specTypeSchemas[ANSWER_TYPES[question.method]]);
  return mcpReq.send(withElicitationId(question), answer, { signal, timeout: ANSWER_TIMEOUT_MS });
}

/** A legacy URL elicitation must have an id. A modern one has none, so `elicitUrl` gives none. */
function withElicitationId(question: InputRequest): InputRequest {
  if (question.method !== "elicitation/create" || question.params.mode !== "url") return question;
  const elicitationId = question.params.elicitationId ?? crypto.randomUUID();
  return { ...question, params: { ...question.params, elicitationId } };
}

/** Throws -32021 unless the client has declared that it can answer. */
export function refuseUnanswerable(
  mcp: McpServer,
  context: ServerContext,
  request: InputRequest,
): void {
  const declared = (clientCapabilitiesOf(mcp, context) ?? {}) as ClientCapabilities;
  const requiredCapabilities = missingFor(request, declared);
  if (!requiredCapabilities) return;
  throw new MissingRequiredClientCapabilityError(
    { requiredCapabilities },
    `This tool needs a client that answers ${request.method}`,
  );
}

function missingFor(
  request: InputRequest,
  { elicitation, sampling, roots }: ClientCapabilities,
): ClientCapabilities | undefined {
  switch (request.method) {
    case "roots/list":
      return roots ? undefined : { roots: {} };
    case "sampling/createMessage":
      if (!request.params.tools && !request.params.toolChoice) {
        return sampling ? undefined : { sampling: {} };
      }
      return sampling?.tools ? undefined : { sampling: { tools: {} } };
    case "elicitation/create": {
      const mode = request.params.mode ?? "form";
      // A declaration that names no mode means forms.
      const modes = elicitation && !elicitation.url ? { form: {}, url: undefined } : elicitation;
      return modes?.[mode] ? undefined : { elicitation: { [mode]: {} } };
    }
  }
}
