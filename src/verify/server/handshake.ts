import { InputError } from "../../base/errors.js";
import { MISSING_CAPABILITY } from "../../mcp/error-codes.js";
import {
  describeAnswer,
  type Exchange,
  errorCodeOf,
  memberOf,
  resultOf,
} from "../wire/exchange.js";
import { implementationIn } from "../wire/message.js";
import type { Survey } from "./survey.js";

export type Handshake =
  | { isSpoken: true; implementation?: string }
  /** `reason` is a sentence. `isMute` is for a server that hung or died instead of refusing. */
  | { isSpoken: false; reason: string; isMute: boolean; output: string };

/** Finds out whether the server speaks the revision, to a client with the extension or without. */
export async function shakeHands(survey: Survey): Promise<Handshake> {
  const { driver, plan } = survey;
  const { date, hasHandshake, envelope } = driver.revision;
  await driver.declare(survey.declaring());
  const first = await driver.greet();
  const notSpoken = (reason: string): Handshake => ({
    isSpoken: false,
    reason,
    isMute: first.isBroken === true,
    output: driver.lastOutput,
  });
  if (first.isBroken) return notSpoken(`The server ${first.silence}.`);

  let greeting = first;
  if (!resultOf(first)) {
    await driver.declare(survey.declaring(plan.settings.client));
    greeting = await driver.greet();
  }
  const result = resultOf(greeting);
  if (!result) {
    refuseUnauthorized(greeting);
    if (errorCodeOf(greeting) === MISSING_CAPABILITY) return { isSpoken: true };
    if (!hasHandshake && greeting.response) {
      // A server of this revision may lack only `server/discover`, which is then a finding.
      const listing = Object.assign(await driver.request("tools/list"), { isAuxiliary: true });
      if (resultOf(listing)?.resultType !== undefined) return { isSpoken: true };
    }
    const message = memberOf(greeting.response, "error", "message");
    const said = typeof message === "string" ? ` (${message})` : "";
    return notSpoken(`\`${greeting.method}\` got ${describeAnswer(greeting)}${said}.`);
  }

  const offered = hasHandshake ? [result.protocolVersion ?? null] : result.supportedVersions;
  if (Array.isArray(offered) && !offered.includes(date)) {
    return notSpoken(`It offers \`${JSON.stringify(offered)}\`.`);
  }
  const info = (envelope && memberOf(result, "_meta", envelope.serverInfo)) ?? result.serverInfo;
  return { isSpoken: true, implementation: implementationIn(info) };
}

function refuseUnauthorized({ status, method }: Exchange): void {
  if (status !== 401 && status !== 403) return;
  throw new InputError(
    `The server answered \`${method}\` with HTTP status ${status}. Pass a valid token: --header "Authorization: Bearer TOKEN".`,
  );
}
