import { cut } from "../../report/word-diff.js";
import type { Verification, WireLine } from "../results.js";
import type { Secrets } from "./secrets.js";

const MAX_TEXT_LENGTH = 1000;
/** Enough to fill what is shown, unless nearly all of it is hidden. */
const MAX_SEARCHED_LENGTH = 20 * MAX_TEXT_LENGTH;
const MAX_LINES = 12;

export function redact(text: string, secrets: Secrets): string {
  return cut(secrets.hideIn(cut(text, MAX_SEARCHED_LENGTH)), MAX_TEXT_LENGTH);
}

/** An error's message can quote the peer. */
export function redactError(error: unknown, secrets: Secrets): unknown {
  const show = (text: string) => text.replace(/.+/g, (line) => redact(line, secrets));
  if (error instanceof Error) {
    error.stack &&= show(error.stack);
    error.message = show(error.message);
  }
  return error;
}

/** Hides secrets in all that the peer wrote, and shortens it. */
export function forDisplay(verification: Verification, secrets: Secrets): Verification {
  const show = (text: string) => redact(text, secrets);
  const showLine = ({ direction, content, note }: WireLine): WireLine => {
    const text = typeof content === "string" ? content : JSON.stringify(content);
    return { direction, content: show(text), note: note && show(note) };
  };
  return {
    ...verification,
    runs: verification.runs.map((run) => ({
      ...run,
      implementation: run.implementation && cut(show(run.implementation), 100),
      obstacle: run.obstacle && show(run.obstacle),
    })),
    requirements: verification.requirements.map((requirement) => ({
      ...requirement,
      results: requirement.results.map((result) => ({
        ...result,
        reason: result.reason && show(result.reason),
        gaps: result.gaps?.map(show),
        exchange: result.exchange?.slice(-MAX_LINES).map(showLine),
      })),
    })),
  };
}
