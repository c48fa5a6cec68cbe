import type { WireLine } from "../../results.js";
import { describeAnswer, linesOf, memberOf, resultOf } from "../../wire/exchange.js";
import { type Check, judge } from "./observation.js";

export const cleanWire: Check = function* ({ driver }) {
  for (const sent of driver.log) {
    const [flaw] = sent.flaws;
    if (flaw?.content !== undefined) {
      const exchange: WireLine[] = [
        { direction: "sent", content: sent.request },
        { direction: "received", content: flaw.content },
      ];
      yield { outcome: "failed", message: flaw.message, exchange };
    } else if (flaw || sent.response) {
      yield judge(flaw?.message, [sent]);
    }
  }
};

export const answersRequests: Check = function* ({ driver }) {
  for (const sent of driver.log) {
    if (sent.response && !sent.isBroken) {
      yield judge(undefined, []);
    } else if (sent.isBroken || !sent.testsHttp) {
      const output = driver.lastOutputs.get(sent)?.split("\n").filter(Boolean).slice(-5) ?? [];
      const exchange = linesOf(sent).concat(
        output.map((content) => ({ direction: "received", content, note: "last output" })),
      );
      const when = sent.response ? "After its answer to" : "In answer to";
      const message = `${when} \`${sent.method}\`, the server ${sent.silence}.`;
      yield { outcome: "failed", message, exchange };
    }
  }
};

export const servesResourceMetadata: Check = function* ({ withoutToken }) {
  if (!withoutToken) return;
  const { challenge, metadataUrl, metadata } = withoutToken;
  if (challenge.status !== 401) {
    const answer = resultOf(challenge) ? describeAnswer(challenge) : `status ${challenge.status}`;
    yield judge(`A request without a token got ${answer}, not HTTP status 401.`, [challenge]);
  } else if (!metadataUrl) {
    yield judge("The challenge has no URL in `resource_metadata`.", [challenge]);
  } else if (!metadata) {
    const message = `The metadata is on ${metadataUrl.origin}, another origin, which was not contacted.`;
    yield { outcome: "blocked", message };
  } else {
    const hasResource = typeof memberOf(metadata.response, "resource") === "string";
    const problem = "Without a token, `resource_metadata` gives no document with a `resource`.";
    yield judge((metadata.status !== 200 || !hasResource) && problem, [metadata]);
  }
};
