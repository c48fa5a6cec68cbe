import { domainToASCII } from "node:url";
import topLevelDomains from "tlds" with { type: "json" };
import { isReservedPrefix, prefixProblem } from "../../mcp/identifier.js";
import type { AnswerReading } from "./answers.js";

const MAX_LENGTH = 253;
/** Above every rank of `rankAsTopLevel`. */
const DECISIVE = 3;
const OWN_DOMAIN = "Use a domain of your own, such as com.example, or io.github.<your account>.";

/** Reads a vendor prefix that was typed as a prefix, a domain or a web address. */
export function readVendor(input: string): AnswerReading {
  const typed = input.trim().toLowerCase();
  if (typed.length > MAX_LENGTH) {
    return { problem: `A vendor prefix has at most ${MAX_LENGTH} characters.` };
  }
  const [, scheme, host = "", path = ""] =
    typed.match(/^(https?:\/\/)?([^/]*?)\.?(?:\/+(.*?)\/*)?$/s) ?? [];
  if (host === "") return { problem: `A vendor prefix is needed. ${OWN_DOMAIN}` };

  const account = path.match(/^[^/]+/)?.[0];
  if (account && /^(www\.)?git(hub|lab)\.com$/.test(host)) {
    const pages = `io.${host.includes("gitlab") ? "gitlab" : "github"}.${account}`;
    return { problem: `${host} is not your domain. Try ${repair(pages)}.` };
  }
  const isAddress = Boolean(scheme) || host.startsWith("www.");
  if (path && !isAddress) {
    return { problem: `The prefix ends before the slash. Try ${host}, and ${path} as the name.` };
  }
  if (isAddress) return check(labelsOf(host.replace(/^www\.|:\d+$/g, "")).reverse());
  return orient(labelsOf(host), typed.endsWith("/"));
}

function labelsOf(host: string): string[] {
  return host
    .split(".")
    .map((label) => (/\P{ASCII}/u.test(label) && domainToASCII(label)) || label);
}

/** Decides which end is the top-level domain. A closing slash settles a tie: prefixes have one. */
function orient(labels: string[], endsWithSlash: boolean): AnswerReading {
  if (labels.length === 1) {
    const example = repair(`com.${labels[0]}`);
    return {
      problem: `A prefix is a domain in reverse, with at least two labels. Try ${example}.`,
    };
  }
  const reversed = labels.toReversed();
  const [first = "", last = ""] = [labels[0], reversed[0]];
  const startsAsPrefix = /^(com|org|net|edu|gov)$/.test(first);
  if (startsAsPrefix && last !== "com") return check(labels);
  const asPrefix = startsAsPrefix ? DECISIVE : rankAsTopLevel(first);
  const asDomain = last === "com" ? DECISIVE : rankAsTopLevel(last);
  if (asDomain > asPrefix) return check(reversed);
  if (asDomain < asPrefix || asPrefix === 0 || endsWithSlash) return check(labels);

  const [kept, turned] = [check(labels), check(reversed)];
  if (!("value" in kept)) return kept;
  if (!("value" in turned)) return turned;
  if (kept.value === turned.value) return kept;
  return {
    problem: `${kept.value} can be a prefix or a domain. Write ${kept.value}/ for the prefix, or https://${kept.value} for the domain, whose prefix is ${turned.value}.`,
    choices: [kept.value, turned.value],
  };
}

/** Many ordinary words are top-level domains too, so the common ones weigh more. */
function rankAsTopLevel(label: string): number {
  if (!topLevelDomains.includes(label)) return 0;
  return /^([a-z]{2}|org|net|edu|gov|dev|app)$/.test(label) ? 2 : 1;
}

function check(labels: string[]): AnswerReading {
  const prefix = labels.join(".");
  const rule = prefixProblem(prefix);
  if (rule) return { problem: `${prefix} is not valid: ${rule}. Try ${repair(prefix)}.` };
  if (isReservedPrefix(prefix)) {
    return {
      problem: `${prefix} is reserved: MCP keeps every prefix whose second label is mcp or modelcontextprotocol. ${OWN_DOMAIN}`,
    };
  }
  return { value: prefix };
}

function repair(prefix: string): string {
  const labels = prefix
    .split(".")
    .map((label) => label.replace(/^.*@/, "").replace(/[^a-z0-9]+/g, "-"))
    .map((label) => label.replace(/^-|-$/g, "").replace(/^\d/, "x$&"))
    .filter(Boolean);
  const repaired = labels.join(".");
  return labels.length < 2 || isReservedPrefix(repaired) ? "com.example" : repaired;
}
