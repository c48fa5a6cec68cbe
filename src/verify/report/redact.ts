import { cut } from "../../report/word-diff.js";
import type { Verification, WireLine } from "../results.js";

const HIDDEN = "[hidden]";
/** A shorter value is no secret, and hiding it wherever it occurs would leave nothing readable. */
const MIN_SECRET_LENGTH = 4;
const MAX_TEXT_LENGTH = 1000;
const MAX_LINES = 12;

/** Hides the values of `--header`, also where a server repeats them. */
export class Redactor {
  readonly #pattern: RegExp | undefined;

  constructor(headers: Record<string, string>) {
    const forms = Object.values(headers)
      .flatMap(secretsIn)
      .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
      .flatMap((secret) => [
        secret,
        JSON.stringify(secret).slice(1, -1),
        secret.replaceAll("/", "\\/"),
        secret.replaceAll("~", "~0").replaceAll("/", "~1"),
        encodeURIComponent(secret),
        Buffer.from(secret).toString("base64").replace(/=+$/, ""),
      ])
      .sort((a, b) => b.length - a.length)
      .map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.#pattern = forms.length > 0 ? new RegExp(forms.join("|"), "gi") : undefined;
  }

  text(text: string): string {
    return this.#pattern ? text.replace(this.#pattern, HIDDEN) : text;
  }

  error(error: unknown): unknown {
    if (error instanceof Error) {
      error.stack &&= this.text(error.stack);
      const lines = this.text(error.message).split("\n");
      error.message = lines.map((line) => cut(line, MAX_TEXT_LENGTH)).join("\n");
    }
    return error;
  }
}

/** The value, the token after its scheme, the values of cookies, and a password. */
function secretsIn(value: string): string[] {
  const [, scheme = "", token = ""] = /^(\w+) +(\S+)$/.exec(value) ?? [];
  const login = /^basic$/i.test(scheme) ? Buffer.from(token, "base64").toString() : "";
  const assigned = [...value.matchAll(/=\s*"?([^\s;,"]+)/g)].map(([, own = ""]) => own);
  return [value, token, login, login.slice(login.indexOf(":") + 1), ...assigned];
}

/** Hides secrets in all that the peer wrote, and only then shortens it: a cut could split one. */
export function forDisplay(verification: Verification, redactor: Redactor): Verification {
  const show = (text: string) => cut(redactor.text(text), MAX_TEXT_LENGTH);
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
