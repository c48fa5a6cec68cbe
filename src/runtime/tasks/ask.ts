import {
  type ElicitResult,
  type InputRequest,
  type JsonSchemaType,
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ResultTypeMap,
  type ServerContext,
} from "@modelcontextprotocol/server";
import {
  declaresTasksExtension,
  TASKS_EXTENSION_ID,
  type TaskHandle,
} from "@modelcontextprotocol/server/ext/tasks";
import { missingExtension } from "../core/client-declaration.js";
import { refuseUnanswerable, sendQuestion } from "../core/input-requests.js";

export type Ask = <Request extends InputRequest>(
  request: Request,
) => Promise<ResultTypeMap[Request["method"]]>;

export function askOnStream(context: ServerContext, signal: AbortSignal): Ask {
  return ((request) => sendQuestion(context, request, signal)) as Ask;
}

/** A store holds one round of questions at a time, so further ones wait their turn. */
export function askThroughTask(task: TaskHandle, signal: AbortSignal): Ask {
  let asked = 0;
  let turn: Promise<unknown> = Promise.resolve();
  return ((request) => {
    // A key must never be used twice in one task.
    const key = `input-${++asked}`;
    const answer = turn.then(async () => {
      signal.throwIfAborted();
      return (await untilAborted(task.requireInput({ [key]: request }), signal))[key];
    });
    turn = answer.catch(() => {});
    return answer;
  }) as Ask;
}

/** `Promise.race` with one promise for the signal would keep each answer until the task expires. */
function untilAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    signal.addEventListener("abort", stop);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
  });
}

/** In a modern protocol version a server sends no requests, so work that is under way can ask only through a task. */
export function refuseToAsk(context: ServerContext): Ask {
  return async () => {
    throw declaresTasksExtension(context)
      ? new ProtocolError(ProtocolErrorCode.InternalError, "Too many tasks. Try again later")
      : missingExtension(
          TASKS_EXTENSION_ID,
          `This tool needs ${TASKS_EXTENSION_ID} to ask for input`,
        );
  };
}

/** Asks only what the client has declared that it can answer, and holds a form's answer to the form. */
export function checkedAsk(mcp: McpServer, context: ServerContext, ask: Ask): Ask {
  return async (request) => {
    refuseUnanswerable(mcp, context, request);
    const answer = await ask(request);
    if (request.method === "elicitation/create" && request.params.mode !== "url") {
      await checkForm(request.params.requestedSchema as JsonSchemaType, answer as ElicitResult);
    }
    return answer;
  };
}

async function checkForm(form: JsonSchemaType, { action, content = {} }: ElicitResult) {
  if (action !== "accept") return;
  // A validator of its own, because the shared one would keep each form for good.
  const { AjvJsonSchemaValidator } = await import("@modelcontextprotocol/server/validators/ajv");
  const { valid, errorMessage } = new AjvJsonSchemaValidator().getValidator(form)(content);
  if (valid) return;
  const message = `The answer does not fit the form: ${errorMessage}`;
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}
