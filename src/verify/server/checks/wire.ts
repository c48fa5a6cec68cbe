import { ownMessageOf } from "../../features.js";
import type { WireLine } from "../../results.js";
import {
  describeAnswer,
  type Exchange,
  memberOf,
  resultOf,
  wireLinesOf,
} from "../../wire/exchange.js";
import type { Recording } from "../recording.js";
import { type CheckFunction, failIf } from "./observation.js";

export const cleanWire: CheckFunction = function* ({ driver }) {
  for (const sent of driver.log) {
    const [fault] = sent.faults;
    if (fault?.content !== undefined) {
      const exchange: WireLine[] = [
        { direction: "sent", content: sent.request },
        { direction: "received", content: fault.content },
      ];
      yield { outcome: "failed", message: fault.message, exchange };
    } else if (fault || sent.response) {
      yield failIf(fault?.message, [sent]);
    }
  }
};

/**
 * Go's SDK refuses a method that it lacks with an HTTP error alone. Whether the server has to have
 * it is for `serves-methods` to say.
 */
function isRefusedAsUnknown({ plan, unknownMethod }: Recording, sent: Exchange): boolean {
  const isRefused = ({ response, isBroken, status = 0 }: Exchange) =>
    !response && !isBroken && status >= 400 && status < 500;
  if (!unknownMethod || !isRefused(unknownMethod) || !isRefused(sent)) return false;
  const mayBeLacking = sent === unknownMethod || ownMessageOf(plan, sent.method) !== undefined;
  return mayBeLacking && sent.status === unknownMethod.status;
}

export const answersRequests: CheckFunction = function* (recording) {
  const { driver } = recording;
  for (const sent of driver.log) {
    if (isRefusedAsUnknown(recording, sent)) continue;
    if ((sent.response || sent.isAcknowledged) && !sent.isBroken) {
      yield failIf(undefined, []);
    } else if (sent.isBroken || !(sent.testsHttp || sent.stream)) {
      const output = driver.lastOutputs.get(sent)?.split("\n").filter(Boolean).slice(-5) ?? [];
      const exchange = wireLinesOf(sent).concat(
        output.map((content) => ({ direction: "received", content, note: "last output" })),
      );
      const when = sent.response || sent.isAcknowledged ? "After its answer to" : "In answer to";
      const message = `${when} \`${sent.method}\`, the server ${sent.noResponseReason}.`;
      yield { outcome: "failed", message, exchange };
    }
  }
};

export const servesResourceMetadata: CheckFunction = function* ({ withoutToken }) {
  if (!withoutToken) return;
  const { challenge, metadataUrl, metadata } = withoutToken;
  if (challenge.status !== 401) {
    const answer = resultOf(challenge) ? describeAnswer(challenge) : `status ${challenge.status}`;
    yield failIf(`A request without a token got ${answer}, not HTTP status 401.`, [challenge]);
  } else if (!metadataUrl) {
    yield failIf("The challenge has no URL in `resource_metadata`.", [challenge]);
  } else if (!metadata) {
    const message = `The metadata is on ${metadataUrl.origin}, another origin, which was not contacted.`;
    yield { outcome: "blocked", message };
  } else {
    const hasResource = typeof memberOf(metadata.response, "resource") === "string";
    const problem = "Without a token, `resource_metadata` gives no document with a `resource`.";
    yield failIf((metadata.status !== 200 || !hasResource) && problem, [metadata]);
  }
};
