import type { IncomingHttpHeaders } from "node:http";
import { count } from "../../base/count.js";
import { isJsonObject, type JsonValue } from "../../base/json.js";
import { redact } from "../report/redact.js";
import { Secrets } from "../report/secrets.js";
import type { MockExchange } from "./exchange.js";

/** The names of headers and members whose values the log hides. */
const SECRET_NAME =
  /authorization|cookie|credential|passw(?:or)?d|passphrase|secret|(?:api|access|private)[-_]?key|(?<!progress)token/i;

/** The message, what is wrong with it, and what the mock sent. Each is one line. */
export function logLinesOf({ message, faults, sent, status, headers }: MockExchange): string[] {
  // In text that is no message, nothing tells which parts are secret.
  const received =
    typeof message === "string"
      ? `(${count(message.length, "character")})`
      : JSON.stringify(hideSecrets(message));
  const note = headers.host && status >= 400 ? `(HTTP ${status}) ` : "";
  return redactLines(headers, [
    ...(message === "" ? [] : [`< ${received}`]),
    ...faults.map(({ text }) => `! ${text}`),
    ...sent.map((each) => `> ${note}${JSON.stringify(each)}`),
  ]);
}

/** Shortens the lines, and hides the request's credentials in them. */
export function redactLines(headers: IncomingHttpHeaders, lines: string[]): string[] {
  const secret = Object.entries(headers).filter(([name]) => SECRET_NAME.test(name));
  const secrets = new Secrets(Object.fromEntries(secret.map(([name, own]) => [name, String(own)])));
  return lines.map((line) => redact(line, secrets));
}

/** Only strings are hidden: a number, such as `maxTokens`, is no credential. */
function hideSecrets(value: JsonValue, isSecret = false): JsonValue {
  if (Array.isArray(value)) return value.map((item) => hideSecrets(item, isSecret));
  if (!isJsonObject(value)) return isSecret && typeof value === "string" ? "[hidden]" : value;
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [
      name,
      hideSecrets(member, isSecret || SECRET_NAME.test(name)),
    ]),
  );
}
