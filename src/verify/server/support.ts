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
import type { Recording } from "./recording.js";

export type RevisionSupport =
  | { isSupported: true; implementation?: string }
  /** `reason` is a sentence. `isUnresponsive` is for a server that hung or died instead of refusing. */
  | { isSupported: false; reason: string; isUnresponsive: boolean; output: string };

/** Finds out whether the server speaks the revision, to a client with the extension or without. */
export async function findSupport(recording: Recording): Promise<RevisionSupport> {
  const { driver, plan } = recording;
  const { date, hasHandshake, envelope } = driver.revision;
  await driver.declare(recording.declaring());
  const first = await driver.negotiate();
  const unsupported = (reason: string): RevisionSupport => ({
    isSupported: false,
    reason,
    isUnresponsive: first.isBroken === true,
    output: driver.lastOutput,
  });
  if (first.isBroken) return unsupported(`The server ${first.noResponseReason}.`);

  let negotiation = first;
  if (!resultOf(first)) {
    await driver.declare(recording.declaring(plan.settings.client));
    negotiation = await driver.negotiate();
  }
  const result = resultOf(negotiation);
  if (!result) {
    refuseUnauthorized(negotiation);
    if (errorCodeOf(negotiation) === MISSING_CAPABILITY) return { isSupported: true };
    if (!hasHandshake && negotiation.response) {
      // A server of this revision may lack only `server/discover`, which is then a finding.
      const listing = Object.assign(await driver.request("tools/list"), { isAuxiliary: true });
      if (resultOf(listing)?.resultType !== undefined) return { isSupported: true };
    }
    const message = memberOf(negotiation.response, "error", "message");
    const said = typeof message === "string" ? ` (${message})` : "";
    return unsupported(`\`${negotiation.method}\` got ${describeAnswer(negotiation)}${said}.`);
  }

  const offered = hasHandshake ? [result.protocolVersion ?? null] : result.supportedVersions;
  if (Array.isArray(offered) && !offered.includes(date)) {
    return unsupported(`It offers \`${JSON.stringify(offered)}\`.`);
  }
  const info = (envelope && memberOf(result, "_meta", envelope.serverInfo)) ?? result.serverInfo;
  return { isSupported: true, implementation: implementationIn(info) };
}

function refuseUnauthorized({ status, method }: Exchange): void {
  if (status !== 401 && status !== 403) return;
  throw new InputError(
    `The server answered \`${method}\` with HTTP status ${status}. Pass a valid token: --header "Authorization: Bearer TOKEN".`,
  );
}
