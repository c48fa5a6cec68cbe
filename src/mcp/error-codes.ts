export interface CoreError {
  code: number;
  name: string;
  /** Matches the name as authors write it. */
  named: RegExp;
  /** Matches any description that fits the code's meaning. */
  fits: RegExp;
  /** Whether it covers so many failures that authors rightly describe their own case with it. */
  isGeneral?: boolean;
  /** Its number in drafts of 2026-07-28. */
  draftCode?: number;
}

export const MISSING_CAPABILITY: CoreError = {
  code: -32021,
  name: "Missing required client capability",
  named: /missing ?(?:required ?)?(?:client ?)?capabilit|required ?capabilities/i,
  fits: /capabilit|extension|declar|negotiat|advertis|support/i,
  draftCode: -32003,
};

export const CORE_ERRORS: readonly CoreError[] = [
  {
    code: -32700,
    name: "Parse error",
    named: /^parse ?error$/i,
    fits: /pars|json|malform|syntax/i,
  },
  {
    code: -32600,
    name: "Invalid request",
    named: /^invalid ?request(?: ?error)?$/i,
    fits: /valid|malform|bad request/i,
    isGeneral: true,
  },
  {
    code: -32601,
    name: "Method not found",
    named: /^method ?not ?found(?: ?error)?$/i,
    fits: /method|(?<!\w )not ?found|unknown|support|implement|availab|enabled|extension|capabilit/i,
  },
  {
    code: -32602,
    name: "Invalid params",
    named: /^invalid ?param(?:eter)?s(?: ?error)?$/i,
    fits: /valid|param|argument|unknown|unsupported|\bno\b|not|missing|malform|expired|already|bad|exceed/i,
    isGeneral: true,
  },
  {
    code: -32603,
    name: "Internal error",
    named: /^internal ?(?:server ?)?error$/i,
    fits: /internal|fail|error|unavailable|unexpected|time|could not|cannot/i,
    isGeneral: true,
  },
  {
    code: -32020,
    name: "Header mismatch",
    named: /header ?mismatch/i,
    fits: /header/i,
    draftCode: -32001,
  },
  MISSING_CAPABILITY,
  {
    code: -32022,
    name: "Unsupported protocol version",
    named: /unsupported ?protocol ?version/i,
    fits: /protocol|revision|support/i,
    draftCode: -32004,
  },
];

/** A code of earlier revisions, which 2026-07-28 forbids. */
export interface RetiredError extends Pick<CoreError, "code" | "name" | "fits"> {
  instead: string;
}

export const RETIRED_ERRORS: readonly RetiredError[] = [
  { code: -32002, name: "Resource not found", fits: /resource/i, instead: "`-32602`" },
  {
    code: -32042,
    name: "URL elicitation required",
    fits: /elicit/i,
    instead: "an `input_required` result",
  },
];

export function findCoreError(code: number): CoreError | undefined {
  return CORE_ERRORS.find((error) => error.code === code);
}

/** Who may define a code. */
export function rangeOf(code: number): "closed" | "mcp" | "json-rpc" | "free" {
  if (code > -32000 || code < -32768) return "free";
  if (code >= -32019) return "closed";
  return code >= -32099 ? "mcp" : "json-rpc";
}
